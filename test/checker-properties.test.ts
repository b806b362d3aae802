import * as fc from "fast-check";
import { expect, test } from "vitest";
import { certificateHolds, checkItem } from "../src/checker/index.js";

const SEED = 7;
const check = (...steps: string[]) => checkItem({ problem: "Check the working.", steps });
const forAll = (property, numRuns = 200) => fc.assert(property, { seed: SEED, numRuns });

const NOTATIONS = {
  plain: {
    times: " * ",
    minus: " - ",
    over: (a, b) => `(${a} / ${b})`,
    square: (a) => `${a}^2`,
    group: (a) => `(${a})`,
    wrap: (s) => s,
  },
  unicode: {
    times: " × ",
    minus: " − ",
    over: (a, b) => `(${a} ÷ ${b})`,
    square: (a) => `${a}²`,
    group: (a) => `(${a})`,
    wrap: (s) => s,
  },
  inline: {
    times: " \\cdot ",
    minus: "-",
    over: (a, b) => `\\frac{${a}}{${b}}`,
    square: (a) => `{${a}}^{2}`,
    group: (a) => `\\left(${a}\\right)`,
    wrap: (s) => `$${s}$`,
  },
  display: {
    times: " \\times ",
    minus: " - ",
    over: (a, b) => `\\dfrac{${a}}{${b}}`,
    square: (a) => `{${a}}^2`,
    group: (a) => `(${a})`,
    wrap: (s) => `\\[ ${s} \\]`,
  },
};
const notation = fc.constantFrom(...Object.values(NOTATIONS));

/** A whole-number expression, with its value worked out apart from the checker. */
const { expression } = fc.letrec((tie) => ({
  expression: fc.oneof(
    { maxDepth: 4 },
    fc
      .tuple(fc.bigInt(1n, 10n ** 7n), fc.boolean())
      .map(([value, grouped]) => ({ value, write: () => (grouped ? value.toLocaleString("en") : `${value}`) })),
    tie("operation"),
    tie("operation"),
  ),
  operation: fc
    .tuple(fc.constantFrom("+", "-", "*", "/", "^"), tie("expression"), tie("expression"), fc.bigInt(2n, 99n))
    .map(([kind, a, b, c]) => {
      if (kind === "+") return { value: a.value + b.value, write: (n) => n.group(`${a.write(n)} + ${b.write(n)}`) };
      if (kind === "-") return { value: a.value - b.value, write: (n) => n.group(a.write(n) + n.minus + b.write(n)) };
      if (kind === "*") return { value: a.value * b.value, write: (n) => n.group(a.write(n) + n.times + b.write(n)) };
      if (kind === "/") return { value: a.value, write: (n) => n.over(n.group(a.write(n) + n.times + c), c) };
      return { value: a.value ** 2n, write: (n) => n.group(n.square(a.write(n))) };
    }),
}));

test("a true sum is never refuted, and a false one always is, in any notation", async () => {
  await forAll(
    fc.property(expression, notation, fc.bigInt(1n, 9n), ({ value, write }, n, error) => {
      const claim = (result) => `So ${n.wrap(`1 + ${write(n)} = ${result}`)}.`;
      expect(check(claim(value + 1n))).toEqual({ claimsChecked: 1, certificates: [] });
      const [certificate] = check(claim(value + 1n + error)).certificates;
      expect(certificateHolds(JSON.parse(JSON.stringify(certificate)))).toBe(true);
      if (certificate.repair) expect(check(n.wrap(certificate.repair)).certificates).toEqual([]);
    }),
  );
});

const small = fc.integer({ min: -30, max: 30 }).filter(Boolean);
const signed = (value: number, unit = "") => `${value < 0 ? "-" : "+"} ${Math.abs(value)}${unit}`;

test("a true expansion is never refuted, and one with a wrong constant is repaired", async () => {
  await forAll(
    fc.property(small, small, small, notation, (p, q, error, n) => {
      const claim = (constant) => `(x ${signed(p)})(x ${signed(q)}) = x^2 ${signed(p + q, "x")} ${signed(constant)}`;
      expect(check(`Expanding, ${n.wrap(claim(p * q))}.`).certificates).toEqual([]);
      expect(check(`Expanding, ${n.wrap(claim(p * q + error))}.`).certificates[0].repair).toBe(claim(p * q));
    }),
  );
});

test("an equation that is solved rightly is never refuted, and a wrong root is", async () => {
  await forAll(
    fc.property(fc.integer({ min: 2, max: 40 }), small, small, notation, (a, b, x, n) => {
      const working = (root) => [
        `We have ${n.wrap(`${a}x ${signed(b)} = ${a * x + b}`)}.`,
        `Rearranging gives ${n.wrap(`${a}x = ${a * x}`)}.`,
        `So ${n.wrap(`x = ${root}`)}.`,
      ];
      expect(check(...working(x)).certificates).toEqual([]);
      expect(check(...working(x + 1)).certificates.map(({ step }) => step)).toEqual([3]);
    }),
  );
});

test("a statement in words is refuted just when it is false", async () => {
  const isPrime = (n) => n > 1 && Array.from({ length: n - 2 }, (_, at) => at + 2).every((d) => n % d);
  await forAll(
    fc.property(fc.integer({ min: 2, max: 400 }), fc.integer({ min: 2, max: 12 }), fc.boolean(), (n, d, negated) => {
      const facts = {
        prime: isPrime(n),
        even: n % 2 === 0,
        [`divisible by ${d}`]: n % d === 0,
        "a perfect square": Number.isInteger(Math.sqrt(n)),
      };
      for (const [words, truth] of Object.entries(facts)) {
        expect(check(`Note that ${n} is ${negated ? "not " : ""}${words}.`).certificates.length).toBe(
          truth === negated ? 1 : 0,
        );
      }
    }),
  );
});

const PIECES =
  String.raw`0 1 2 3 7 12 0.5 1,000 99999999999999999999 x x y a_1 i e f( P(x) AB + + - - * / ^ _ ! % = = = = < ≈ ≡ | ( ( ) ) [ ] { { } } $ $$ \( \) \[ \] \\ & , . : ?
\frac \sqrt \binom \sum_{k=1}^ \prod \sin \log \ln \pi \pm \cdots \pmod \mid \text{ \boxed{ \overline{3} \lfloor \rfloor \{ \} \implies ° ² ½ << >> ** __proto__ constructor
is are not prime divisible by Both and Let So Simplifying Solving gives remainder of The divisors answer hours 😀`.split(
    /\s+/,
  );

test("any text gives well-formed certificates that hold, and never throws", async () => {
  const piece = fc.oneof(
    { weight: 30, arbitrary: fc.constantFrom(...PIECES) },
    { weight: 1, arbitrary: fc.constantFrom("\ud83d", "\n", "\0") },
  );
  const text = fc
    .array(fc.tuple(piece, fc.constantFrom("", " ", " ")), { maxLength: 40, size: "max" })
    .map((parts) => parts.flat().join(""));
  await forAll(
    fc.property(text, fc.array(text, { maxLength: 4 }), (problem, steps) => {
      for (const certificate of checkItem({ problem, steps }).certificates) {
        expect(steps[certificate.step - 1].startsWith(certificate.claim, certificate.start)).toBe(true);
        expect(JSON.parse(JSON.stringify(certificate))).toStrictEqual(certificate);
        expect(certificate.claim + certificate.why).not.toMatch(/\p{Surrogate}/u);
        expect(certificateHolds(certificate)).toBe(true);
      }
    }),
    1500,
  );
});

test.each([
  ["a tower of powers", "9^9^9^9 = 1"],
  ["a huge factorial", "(10^9)! = 1"],
  ["a huge binomial", "$\\binom{10^{12}}{10^{11}} = 1$"],
  ["a huge sum", "$\\sum_{k=1}^{9999} \\sum_{j=1}^{9999} jk = 1$"],
  ["a huge prime", `${"7".repeat(300)} is prime.`],
  ["a huge numeral", `${"9".repeat(200_000)} + 1 = 2`],
  ["a huge power of a sum", "Expanding, $(a+b+c+d+x+y)^{10^9} = a + b + c + d + x + y$"],
  ["deep brackets", `${"(".repeat(50_000)}1${")".repeat(50_000)} + 1 = 3`],
  ["deep fractions", `$${"\\frac{1}{".repeat(150)}2${"}".repeat(150)} = 3$`],
  ["many signs", `${"-".repeat(1_500)}1 + 1 = 3`],
])("stays silent on %s", (_name, step) => {
  expect(check(step).certificates).toEqual([]);
});

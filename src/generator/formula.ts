/**
 * Formulas get their meaning by being read from the very text that is printed, so the two cannot differ.
 *
 *   formula    = relation { ("and" | "or") relation }            one connective a formula
 *   relation   = sum { ("=" | "≠" | "<" | "≤" | ">" | "≥" | "≡" | "→") sum } [ "(mod" number ")" ]
 *              | sum ("divides" | "is divisible by" | "is a multiple of" | "is not divisible by") sum
 *   sum        = the usual + − · / ² ³ ^ ! √, products by juxtaposition, gcd(a, b) and C(n, k)
 *   letter     = x, aₙ₊₁, P(A | B) or |A ∪ B|
 *
 * This reader is separate from the checker's on purpose: the checker is the independent test of the keys.
 */
import { factorial, gcd, power } from "./numbers.js";
import { type Statement, slotOf, type World } from "./statement.js";

type Term = (world: World) => number;
type Test = Statement["holds"];

const TOKEN =
  /\(mod \d+\)|\b(?:and|or|divides|is (?:not )?divisible by|is a multiple of)\b|gcd\(|C\(|P\([^)]*\)|\|[A-Z][^|]*\||[a-zA-Z][₀-₉ₙₖ₊]*|\d+|\S/g;
const LETTER = /^(?:[a-zA-Z][₀-₉ₙₖ₊]*$|P\(|\|[A-Z])/;

const same = (a: number, b: number): boolean => Math.abs(a - b) <= 1e-12 * (1 + Math.abs(a));
const multiple = (a: number, b: number): boolean => a % b === 0;

const RELATIONS: Record<string, (a: number, b: number, modulus: number) => boolean> = {
  "=": same,
  "≠": (a, b) => !same(a, b),
  "<": (a, b) => a < b,
  "≤": (a, b) => a <= b,
  ">": (a, b) => a > b,
  "≥": (a, b) => a >= b,
  "≡": (a, b, modulus) => multiple(a - b, modulus),
  // A sequence is read at one far-out index, where it lies this close to its limit.
  "→": (a, b) => Math.abs(a - b) < 1e-3,
  divides: (a, b) => multiple(b, a),
  "is divisible by": multiple,
  "is a multiple of": multiple,
  "is not divisible by": (a, b) => !multiple(a, b),
};

const FUNCTIONS: Record<string, (a: number, b: number) => number> = {
  "gcd(": gcd,
  "C(": (n, k) => factorial(n) / factorial(k) / factorial(n - k),
};

class Reader {
  readonly letters = new Set<string>();
  readonly numerals: number[] = [];
  defines: Statement["defines"];
  private readonly tokens: string[];
  private readonly modulus: number;
  private position = 0;

  constructor(private readonly text: string) {
    this.tokens = text.match(TOKEN) ?? [];
    this.modulus = Number(/\(mod (\d+)\)/.exec(text)?.[1] ?? 0);
    if (this.modulus) this.numerals.push(this.modulus);
  }

  formula(): Test {
    const first = this.relation();
    if (this.next === "") return first;
    const connective = this.take("and") ? "and" : this.expect("or");
    const rest = this.formula();
    this.defines = undefined;
    return connective === "and" ? (w) => first(w) && rest(w) : (w) => first(w) || rest(w);
  }

  private relation(): Test {
    const [subject = "", verb] = this.tokens;
    const { modulus } = this;
    const links: Test[] = [];
    let previous = this.sum();
    for (let compare = RELATIONS[this.next]; compare; compare = RELATIONS[this.next]) {
      this.position++;
      const [left, right, test] = [previous, this.sum(), compare];
      const isDefinition = verb === "=" && LETTER.test(subject) && this.tokens.lastIndexOf(subject) === 0;
      if (isDefinition) this.defines ??= { letter: subject, value: right };
      links.push((w) => test(left(w), right(w), modulus));
      previous = right;
    }
    this.take(`(mod ${modulus})`);
    return links.reduce((before, link) => (w) => before(w) && link(w));
  }

  sum(): Term {
    let total: Term = this.next === "−" ? () => 0 : this.product();
    while (this.next === "+" || this.next === "−") {
      const [left, sign, right] = [total, this.tokens[this.position++] === "+" ? 1 : -1, this.product()];
      total = (w) => left(w) + sign * right(w);
    }
    return total;
  }

  private product(): Term {
    let total = this.raised();
    while (this.take("·") || this.next === "/" || this.next === "(" || LETTER.test(this.next)) {
      const [left, divide, right] = [total, this.take("/"), this.raised()];
      total = divide ? (w) => left(w) / right(w) : (w) => left(w) * right(w);
    }
    return total;
  }

  private raised(): Term {
    const base = this.atom();
    const { modulus } = this;
    if (this.take("!")) return (w) => factorial(base(w));
    if (this.take("²")) return (w) => power(base(w), 2);
    if (this.take("³")) return (w) => power(base(w), 3);
    if (!this.take("^")) return base;
    const exponent = this.atom();
    return (w) => power(base(w), exponent(w), modulus);
  }

  private atom(): Term {
    const token = this.tokens[this.position++] ?? "";
    if (LETTER.test(token)) {
      const slot = slotOf(token);
      this.letters.add(token);
      return (w) => w[slot] as number;
    }
    if (/^\d/.test(token)) {
      const value = Number(token);
      this.numerals.push(value);
      return () => value;
    }
    if (token === "√") {
      const radicand = this.atom();
      return (w) => Math.sqrt(radicand(w));
    }
    const apply = FUNCTIONS[token];
    const first = this.sum();
    const second = apply && this.expect(",") && this.sum();
    this.expect(")");
    return apply && second ? (w) => apply(first(w), second(w)) : first;
  }

  private get next(): string {
    return this.tokens[this.position] ?? "";
  }

  private take(token: string): boolean {
    if (this.next !== token) return false;
    this.position++;
    return true;
  }

  private expect(token: string): string {
    if (!this.take(token)) throw new Error(`Expected "${token}" and found "${this.next}" in "${this.text}".`);
    return token;
  }
}

/** Writes what a template leaves behind as a mathematician would: `1x + -3` becomes `x − 3`. */
export function tidy(text: string): string {
  return text
    .replace(/([+−]) -/g, (_, sign) => (sign === "+" ? "− " : "+ "))
    .replace(/-(?=\d)/g, "−")
    .replace(/ [+−] 0(?![\d/])[a-z]?/g, "")
    .replace(/(?<![\d^])1(?=[a-z(])/g, "")
    .replace(/\(([a-z][ₙₖ]?|\d+(?=\)\/))\)/g, "$1")
    .replace(/\^([23])(?!\d)/g, (_, digit) => (digit === "2" ? "²" : "³"))
    .replace(/\^1(?!\d)/g, "")
    .replace(/(?<=[=≡→] )(\S+) [=≡] \1(?= \(mod|$)/, "$1");
}

/** The first term, first relation and last term of a calculation such as `y ≡ 3·4 + 2 ≡ 4 (mod 10)`. */
const CALCULATION = /^([^=≡→]+) [=≡→] [^<>≤≥]*([=≡→]) ([^=≡→]+)$/;

export function formula(template: string): Statement {
  const text = tidy(template);
  const reader = new Reader(text);
  const holds = reader.formula();
  const [, first, relation, last] = (!/ (and|or) /.test(text) && CALCULATION.exec(text)) || [];
  const upshot = first ? formula(`${first} ${text.includes("→") ? "→" : relation} ${last}`) : undefined;
  return { text, letters: [...reader.letters], numerals: reader.numerals, holds, defines: reader.defines, upshot };
}

/** The value of an expression without letters. */
export const evaluate = (expression: string): number => new Reader(tidy(expression)).sum()([]);

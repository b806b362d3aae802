import * as fc from "fast-check";
import { expect, test } from "vitest";
import { cutAtMarks, segmentsOf } from "./segments.js";

const formulas = (text: string) =>
  segmentsOf(text).flatMap(({ math }) => (math ? text.slice(math.start, math.end) : []));

test.each([
  ["It costs $5 and $10.", []],
  ["$5+$10=$15", []],
  ["Pay 5$ or 10$ now", []],
  ["3 * $2 = $<<3*2=6>>6", []],
  ["She has $.50, he has $.75", []],
  ["$20 - $x is left", []],
  ["It is $240, as $ is short for dollars", []],
  ["A price of \\$5 or \\$6", []],
  ["2*3*4 and a_1 + b_2", []],
  ["An unclosed \\( x", []],
  ["With $5 in hand, solve $x + 1 = 2$.", ["x + 1 = 2"]],
  ["So $2 + 3 = 5$ and $ y $.", ["2 + 3 = 5", " y "]],
  ["It is $\\$5$ each", ["\\$5"]],
  ["\\(a\\), \\[b\\] and $$c$$", ["a", "b", "c"]],
  ["\\begin{align*} a &= b \\\\[2pt] \\end{align*}", ["\\begin{align*} a &= b \\\\[2pt] \\end{align*}"]],
])("finds the maths in %s", (text, expected) => {
  expect(formulas(text)).toEqual(expected);
});

test("no character is lost or repeated, wherever the marks fall", async () => {
  const texts = fc
    .array(fc.constantFrom("$", "$$", "\\(", "\\)", "\\[", "\\]", "\\", "5", "x", " and ", "\n"))
    .map((parts) => parts.join(""));
  await fc.assert(
    fc.property(texts, fc.nat(9), fc.nat(9), (text, start, length) => {
      const pieces = segmentsOf(text).flatMap((segment) => cutAtMarks(segment, [{ start, end: start + length }]));
      const joined = (some: typeof pieces) => some.map((piece) => text.slice(piece.start, piece.end)).join("");
      expect([joined(pieces), joined(pieces.filter(({ marked }) => marked))]).toEqual([
        text,
        text.slice(start, start + length),
      ]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

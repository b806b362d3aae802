import * as fc from "fast-check";
import { expect, test } from "vitest";
import { sameAnswer } from "./answer-value.js";
import { choiceIndex, readAnswer } from "./answers.js";

const tex = String.raw;
const same = (left: string, right: string) => sameAnswer(readAnswer(left), readAnswer(right));

test.each([
  [
    "1000",
    "1,000",
    "1000.0",
    "1E+03",
    "1 000",
    "1\u202f000,0",
    "1.000,00",
    "１０００",
    tex`1{,}000`,
    tex`1,\!000`,
    tex`1\,000`,
  ],
  ["1000", "**1000**", "1000.", "#### 1000", "The answer is 1000.", "`1000`", tex`$\boxed{1000}$`, "1 thousand"],
  ["0.5", "1/2", ".50", "½", tex`\frac{1}{2}`, tex`\dfrac12`, tex`\boxed{\frac{1}{2}}`, tex`\(\tfrac{1}{2}\)`, "50%"],
  ["18", "$18", tex`\$18`, "$18.00", "18 dollars", "eighteen", tex`$\$18$`, tex`18\text{ dollars}`, "USD 18"],
  ["5", "5 cm", "5cm", "5 centimetres", tex`5\,\mathrm{cm}`, "$5$ cm", "x = 5", "005"],
  ["12", "12 cm²", "12 square centimeters", tex`12\text{ cm}^2`, "12 sq. cm"],
  ["60", "60 miles per hour", "60 mi/h"],
  ["true", "True", "Yes."],
  ["false", "No"],
  ["3.14", "≈ 3.14"],
  ["2*3^x", tex`2 \cdot 3^{x}`, "2 × 3^x"],
  ["3", "3 boxes", "3 Box"],
  ["130000", "Josh made a profit of $130,000."],
  ["3", "The robe takes 3 bolts."],
  ["42", "6 × 7 = 42"],
  ["90", "90°", tex`90^\circ`, tex`90^{\circ}`, "90 degrees"],
  ["25", "25%", tex`25\%`, "25 percent"],
  ["12.5", "12,5", "1.25E+01"],
  ["-3", "−3", "–3", "-$3", "$-3$"],
  ["1800000", "1.8 million", "$1.8 million", tex`1.8\times10^6`, "18,00,000"],
  [tex`2\sqrt{2}`, tex`\sqrt8`, "2√2"],
  ["(1, 2)", "(1,2)", tex`\left( 1,\ 2 \right)`, "(1.0, 4/2)", "$(1,2)$"],
  [tex`\left( 3, \frac{\pi}{2} \right)`, "(3, π/2)"],
  [tex`(-\infty, 2]`, "(-∞,2]", tex`x \in (-\infty,2]`],
  [tex`\{1,2\}`, "{2, 1}"],
  ["x^2 + 1", "x²+1", tex`$x^{2}+1$`],
  ["y = 2x + 3", "y=2x+3", "2 x+3"],
  [tex`\begin{pmatrix} 1 \\ 2 \end{pmatrix}`, tex`\begin{pmatrix}1\\2\end{pmatrix}`],
  ["Paris", "paris.", " PARIS ", tex`\text{Paris}`, '"Paris"'],
  ["café", "cafe\u0301"],
  ["B", "(B)", "b)", tex`\text{(B)}`],
  ["No", "no", "NO."],
])("%s is read the same however it is written", (...spellings) => {
  for (const left of spellings)
    expect(
      spellings.filter((right) => !same(left, right)),
      left,
    ).toEqual([]);
});

test.each([
  ["x²", "x2"],
  ["2²", "22"],
  ["5 cm", "5 m"],
  ["5 cm", "5 cm²"],
  ["5 mW", "5 MW"],
  ["$5", "5 cents"],
  ["$5", "€5"],
  ["5 am", "5 pm"],
  ["50%", "0.5%"],
  ["x = 5", "y = 5"],
  ["2", "2x"],
  ["2", "2 x"],
  ["2", "2i"],
  ["2", "2 pi"],
  ["2", "2 million"],
  ["2", "2 thirds"],
  ["5", "5 or more"],
  ["5", "5 squared"],
  ["5", "not 5"],
  ["5", "No side is 5"],
  ["2", "the square root of 2"],
  ["5", "She has 5 more"],
  ["5", "He has 5 cats and 2 dogs"],
  ["Tom has 5", "Ann has 5"],
  ["5", "-5"],
  ["0.33", "1/3"],
  ["12,5", "125"],
  ["1 2", "12"],
  ["9007199254740993", "9007199254740992"],
  ["2020-01-05", "2020-02-04"],
  ["2x3", "6"],
  ["3:30", "1:10"],
  ["(1, 2)", "(2, 1)"],
  ["(1, 2)", "[1, 2]"],
  ["(1,234)", "1234"],
  ["1, 2", "2, 1"],
  ["x^{2y}", "x^2y"],
  ["Co", "CO"],
  ["R + r", "r + r"],
  ["2**3**2", "232"],
  [tex`\boxed{1} + \boxed{2}`, "1"],
  ["52_8", "52"],
  ["52_8", "42"],
])("%s never equals %s", (left, right) => {
  expect(same(left, right)).toBe(false);
});

const CHOICES = ["Aa", "1,000 kg", "A. thaliana", "AA"];

test.each([
  ...["B", "b", "(B)", "B)", "B.", "**B**", "[B]", "Option B", tex`\boxed{\text{B}}`, "Answer: B"].map((text) => [
    text,
    1,
  ]),
  ...["B) 1,000 kg", "(B) 1000", "B. It is the heaviest", "B (1,000 kg)", "1,000 kg (B)", "1000"].map((text) => [
    text,
    1,
  ]),
  ["A. thaliana", 2],
  ["Aa", 0],
  ["AA", 3],
  ...["E", "aa", "B) AA", "B or C", "(B) or (C)", "B, C", "A plant", "1000 g", ""].map((text) => [text, -1]),
] as [string, number][])("among choices, %j names choice %i", (text, index) => {
  expect(choiceIndex(text, CHOICES)).toBe(index);
});

test("choices with one value are told apart by their text", () => {
  expect(["2/4", "1/2", "0.5"].map((text) => choiceIndex(text, ["1/2", "2/4"]))).toEqual([1, 0, -1]);
});

test("any text can be read, and equals itself", async () => {
  const pieces = fc.constantFrom(..."1 20 , . $ % ( ) [ { } \\ \\frac \\boxed{ x = cm - ^ * e \t".split(" "), " ");
  await fc.assert(
    fc.property(fc.array(pieces, { maxLength: 14 }), (parts) => same(parts.join(""), parts.join(""))),
    { seed: 1, numRuns: 1000 },
  );
});

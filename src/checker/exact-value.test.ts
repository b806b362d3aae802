import { expect, test } from "vitest";
import { exactValue } from "./exact-value.js";

const SAME = [
  ["1000", "1,000", "1000.0", "$1000", "\\$1{,}000", "1e3", "10^3", " 1000. ", "+1000", "\\boxed{1000}", "01000"],
  ["0.5", ".5", "1/2", "\\frac{1}{2}", "\\frac12", "$\\dfrac{2}{4}$", "50%", "½", "\\sin 30^\\circ"],
  ["-3", "−3", "-3.00", "\\(-3\\)", "-\\log_2 8"],
  ["0", "-0", "0.0"],
  ["1/3", "0.\\overline{3}"],
  ["0.333333333333"],
  ["5/2", "2 1/2", "2\\frac{1}{2}"],
  ["\\frac{\\sqrt2}{2}", "1/\\sqrt{2}", "sqrt(2)/2", "\\cos\\frac{\\pi}{4}"],
  ["0.707106781187"],
  ["2\\pi", "π * 2", "2pi"],
  ["90", "90^\\circ", "90°"],
  ["1 + 2i", "2i+1", "(1+i)^2 + 1"],
  ["1 - 2i"],
  ["18446744073709551617", "2^{64}+1"],
  ["18446744073709551616"],
];

test.each(SAME.map((texts) => [texts]))("gives one value to %j", (texts) => {
  expect(exactValue(texts[0])).toBeTypeOf("string");
  expect(texts.map(exactValue)).toEqual(texts.map(() => exactValue(texts[0])));
});

test("gives different values to different numbers", () => {
  expect(new Set(SAME.map(([text]) => exactValue(text))).size).toBe(SAME.length);
});

test.each([
  "",
  "B",
  "x + 1",
  "12 apples",
  "x = 3",
  "(1, 2)",
  "1, 2",
  "1,2",
  "3-4",
  "2:30",
  "1/0",
  "9^9^9",
  "2024-01-02",
  "1.2.3",
  "12/25/2020",
])("gives no value to %j", (text) => expect(exactValue(text)).toBeUndefined());

import { expect, test } from "vitest";
import { entails } from "./evaluator.js";
import { formula } from "./formula.js";
import { integerValues, realValues } from "./numbers.js";
import { tidy } from "./tidy.js";

test.each([
  ["1x + -3", "x − 3"],
  ["y = -1x − -4", "y = −x + 4"],
  ["11x + 0", "11x"],
  ["y ≡ x^2 ≡ 7^1 (mod 10)", "y ≡ x² ≡ 7 (mod 10)"],
  ["y ≡ 7^1 ≡ 7 (mod 10)", "y ≡ 7 (mod 10)"],
  ["x^21", "x^21"],
])("writes %s as %s", (template, text) => {
  expect(tidy(template)).toBe(text);
});

test.each([
  ["2 + 3·4 = 14", true],
  ["−3² = 9", false],
  ["(−3)² = 9", true],
  ["7^100 ≡ 1 (mod 10)", true],
  ["gcd(84, 30) = 6", true],
  ["84 is not divisible by 12", false],
  ["7!/12 = 420", true],
  ["1 < 2 < 2", false],
  ["1 = 2 or 3 divides 6", true],
])("reads %s as %s", (text, truth) => {
  expect(formula(text).holds([])).toBe(truth);
});

test("a formula that it cannot read is an error, and never a true statement", () => {
  expect(() => formula("x is prime")).toThrow();
});

const reals = (_letter, numerals) => realValues(numerals, 1 / 64);

test.each([
  [["6 divides n", "n is not divisible by 12"], "gcd(n, 36) = 6", integerValues, "faulty"],
  [["6 divides n", "n is not divisible by 12", "n is not divisible by 18"], "gcd(n, 36) = 6", integerValues, "sound"],
  [["6y ≡ 12 (mod 15)"], "y ≡ 2 (mod 15)", integerValues, "faulty"],
  [["7y ≡ 14 (mod 15)"], "y ≡ 2 (mod 15)", integerValues, "sound"],
  [["x(x − 3) = 5(x − 3)", "x ≥ 3"], "x = 5", reals, "faulty"],
  [["x(x − 3) = 5(x − 3)", "x > 3"], "x = 5", reals, "sound"],
  [["x < 4", "y ≤ x + 1"], "y < 4", reals, "faulty"],
  [["x < 4", "x > 5"], "x = 0", reals, "vacuous"],
])("from %j, the claim %s is judged", (premises, claim, values, judgment) => {
  expect(entails(premises.map(formula), formula(claim), values)).toBe(judgment);
});

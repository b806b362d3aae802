import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { certificateHolds, checkItem } from "../src/checker/index.js";

const lines = (name: string) =>
  readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8")
    .split("\n")
    .filter((line) => line && !line.startsWith("#"));

function itemOf(line: string) {
  const [steps, problem = "Check the working."] = line.split(" ?? ").reverse();
  return { problem, steps: steps.split(" || ") };
}

const firstOf = (line: string) => checkItem(itemOf(line)).certificates[0];

test.each(lines("checker.jsonl").map((line) => JSON.parse(line)))("gets the case $id right", (item) => {
  expect(checkItem(item).certificates[0]?.step ?? null).toBe(item.refutedStep);
});

test.each(lines("checker-false.txt"))("refutes the last step of: %s", (line) => {
  const { steps } = itemOf(line);
  const certificate = firstOf(line);
  expect(certificate?.step).toBe(steps.length);
  expect(steps.at(-1).startsWith(certificate.claim, certificate.start)).toBe(true);
  expect(certificateHolds(JSON.parse(JSON.stringify(certificate)))).toBe(true);
});

test.each(lines("checker-silent.txt"))("stays silent on: %s", (line) => {
  expect(firstOf(line)).toBeUndefined();
});

describe("a certificate", () => {
  test.each([
    ["So $32 - $20 = $300 is left.", "$32 - $20 = $300", "The left side is 12 and the right 300.", "$32 - $20 = $12"],
    ["So 17 − 25 = 8.", "17 − 25 = 8", "The left side is -8 and the right 8.", "17 − 25 = -8"],
    ["So 10/3 ≈ 3.5.", "10/3 ≈ 3.5", "The left side is about 3.3333333 and the right 3.5.", "10/3 ≈ 3.3"],
    [
      "$6 \\cdot 7 = \\boxed{48}$",
      "6 \\cdot 7 = \\boxed{48}",
      "The left side is 42 and the right 48.",
      "6 \\cdot 7 = \\boxed{42}",
    ],
    ["Since 91 is prime, we stop.", "91 is prime", "91 is 7 × 13.", undefined],
    [
      "The GCD of 24 and 36 is 6.",
      "The GCD of 24 and 36 is 6",
      "The greatest common divisor is 12, not 6.",
      "The GCD of 24 and 36 is 12",
    ],
    [
      "$(x+3)^2 = x^2 + 6x + 6$",
      "(x+3)^2 = x^2 + 6x + 6",
      "At x = 2 the left side is 25 and the right 22.",
      "(x+3)^2 = x^2 + 6x + 9",
    ],
    ["Let $a = 4$. || Then $3a = 21$.", "3a = 21", "With a = 4, the left side is 12 and the right 21.", "3a = 12"],
    [
      "We have $7x = 21$, so $x = 4$.",
      "x = 4",
      "x = 4 does not solve 7x = 21: the left side is 28 and the right 21.",
      "x = 3",
    ],
    [
      "We have $3x + 5 = 20$. || Subtracting 5 from both sides gives $3x = 25$.",
      "3x = 25",
      "It does not follow from 3x + 5 = 20, which holds at x = 5: there the left side is 15 and the right 25.",
      "3x = 15",
    ],
  ])("quotes, explains and repairs: %s", (line, claim, why, repair) => {
    const certificate = firstOf(line);
    expect([certificate.claim, certificate.why, certificate.repair]).toEqual([claim, why, repair]);
  });

  test.each([
    ["a wrong result that is used", "Let $a = 3 + 4 = 8$. || Then $2a = 16$."],
    ["a false claim that is repeated", "So 6 * 7 = 48. || As 6 * 7 = 48, we are done."],
    ["a wrong equation that is solved", "We have $3x + 5 = 20$, so $3x = 18$. || So $x = 6$."],
  ])("is not given again for %s", (_name, line) => {
    expect(checkItem(itemOf(line)).certificates.map(({ step }) => step)).toEqual([1]);
  });

  test("is given for at most three claims of a step", () => {
    const { claimsChecked, certificates } = checkItem(itemOf("1 + 1 = 3, 1 + 2 = 4, 1 + 3 = 5, 1 + 4 = 6, 1 + 5 = 6."));
    expect([claimsChecked, certificates.length]).toEqual([5, 3]);
  });
});

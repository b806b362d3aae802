import { expect, test } from "vitest";
import { formula } from "./formula.js";
import { drawVersions } from "./item.js";
import { integerValues } from "./numbers.js";

/** Three steps about 84, with one site for a slip. */
function drawWith({ premise = "6 divides n", right = 42, wrong = 43 }) {
  const write = (draft) => {
    const from = [draft.given(formula("n = 84"))];
    draft.step({ from, claim: formula(premise) });
    const [, half] = draft.slip(right, [wrong], (value) => ({ from, claim: formula(`n/2 = ${value}`) }));
    draft.step({ from: [half], claim: formula("n > 80") });
    return { setting: "Let n be an integer.", question: "Show that n > 80." };
  };
  const family = { chains: false, values: integerValues, write };
  return drawVersions({ seed: "s", family, format: "short", difficulty: 2, mirrored: false });
}

test("keys the planted step, and not the step that carries its error forward", () => {
  const { valid, faulty } = drawWith({});
  expect(valid().defects).toEqual([]);
  expect(faulty().defects).toMatchObject([{ step: 2, repair: "Conclude instead that n/2 = 42." }]);
});

test.each([
  ["a false premise that nobody planted", { premise: "n is not divisible by 12" }],
  ["a planted defect that is no defect", { wrong: 42 }],
  ["a repair that does not repair", { right: 44 }],
])("emits nothing for a family with %s", (_name, change) => {
  expect(() => drawWith(change)).toThrow("No argument passed the evaluator");
});

import { expect, test } from "vitest";
import { readAnswer } from "../../protocol/answers.js";
import { readReply } from "./reply.js";
import { modelName } from "./sample.js";

const choices = ["a cat", "a dog", "an eel", "a fox"];

function read(text, asked, more = {}) {
  const reading = readReply({ text, scoredCorrect: null, ...more }, asked);
  return "answer" in reading ? readAnswer(reading.answer, asked.choices).value.split("\t")[0] : reading.cause;
}

test.each([
  ["B", "choice:2"],
  ["A dog barks.\n\n**Answer:** B", "choice:2"],
  ["The correct answer is **(B) a dog**.", "choice:2"],
  ["I think the answer is B because dogs bark.", "choice:2"],
  ["The answer is A. No, wait. The answer is B.", "choice:2"],
  ["B. a dog\n\nDogs bark.", "choice:2"],
  ["<think>ANSWER: A</think>\n$\\boxed{B}$", "choice:2"],
  ["a dog", "choice:2"],
  ["I think the correct option is B.", "choice:2"],
  ["<answer>B</answer>", "choice:2"],
  ['{"answer": "B", "confidence": 1}', "choice:2"],
  ["A) purrs\nB) barks\nC) swims\nD) yelps", "unreadable"],
  ["A good question.", "unreadable"],
  ["ANSWER: B or C", "unreadable"],
  ["", "unreadable"],
])("a reply to choices, %j, is read as %s", (text, value) => {
  expect(read(text, { choices, targets: ["B"] })).toBe(value);
});

test.each([
  ["9 * 2 = 18\n#### 18", "number:18"],
  ["She makes $1,250.50 a day.", "number:2501/2"],
  ["The answer is 18. That took 3 steps.", "number:18"],
  ["The answer is that she has 18 left.", "number:18"],
  ["So it is $\\boxed{\\frac{1}{2}}$, for all 3.", "number:1/2"],
  ["It falls by 20-2, to -18.", "number:-18"],
  ["Answer: Jo has 3 bags of 6.\nSo she has 18.", "number:18"],
  ["So it is \\boxed{2x}", "text:2x"],
  ["The answer is 18 dollars per day in 2024.", "number:18"],
  ["Answer: 9 eggs at $2 = $18", "number:18"],
  ["<answer>18</answer> after 3 steps", "number:18"],
  ['{"answer": 18, "confidence": 0.9}', "number:18"],
  ["#### 18\nHope that helps 100%", "number:18"],
  ["I cannot say.", "unreadable"],
])("a reply to a sum, %j, is read as %s", (text, value) => {
  expect(read(text, { targets: ["7"] })).toBe(value);
});

test("a reply that was cut off has an answer only where it announced one", () => {
  const cut = (text) => read(text, { targets: ["7"] }, { stop: "cut-off" });
  expect([cut("First, 3 + 4"), cut("ANSWER: 7\nTo check, 3 +")]).toEqual(["cut-off", "number:7"]);
});

test("words that the log's scorer accepted count as the target", () => {
  const said = (scoredCorrect) => read("It is the Norwegian capital", { targets: ["Oslo"] }, { scoredCorrect });
  expect([said(true), said(false)]).toEqual(["text:oslo", "text:it is the norwegian capital"]);
});

test.each([
  ["openai/gpt-4o", "openai/gpt-4o"],
  ["hf//home/kim/models/tiny", "tiny"],
  ["/data/kim/run7/checkpoint-500/", "run7/checkpoint-500"],
  ["C:\\Users\\kim\\tiny", "tiny"],
  ["file://private/provider.py", "provider.py"],
  ["https://kim:secret@models.example/v1?key=secret", "models.example"],
])("the model %s is published as %s", (logged, name) => {
  expect(modelName(logged)).toBe(name);
});

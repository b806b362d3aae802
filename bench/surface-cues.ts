/** How well the key can be guessed from an item's words and length alone. */
import type { TaskRecord } from "../src/protocol/task.js";

type Features = Map<string, number>;

const EPOCHS = 6;
const LEARNING_RATE = 0.1;

export const textOf = ({ problem, steps = [] }: TaskRecord): string => [problem, ...steps].join("\n");

/** Words, numbers and symbols, with the length in characters and in steps. */
function featuresOf(record: TaskRecord): Features {
  const text = textOf(record);
  const features: Features = new Map([
    ["(bias)", 1],
    ["(characters)", text.length / 1000],
    [`(${record.steps?.length} steps)`, 1],
  ]);
  for (const token of text.toLowerCase().match(/[\p{L}\p{N}]+|\S/gu) ?? []) {
    features.set(token, (features.get(token) ?? 0) + 0.25);
  }
  return features;
}

function score(weights: Features, features: Features): number {
  let sum = 0;
  for (const [name, value] of features) sum += value * (weights.get(name) ?? 0);
  return sum;
}

/** Logistic regression, by AdaGrad. */
function train(records: TaskRecord[]): Features {
  const examples = records.map((record) => [featuresOf(record), record.verdict === "FAULTY" ? 1 : 0] as const);
  const [weights, squares]: [Features, Features] = [new Map(), new Map()];
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const [features, label] of examples) {
      const error = label - 1 / (1 + Math.exp(-score(weights, features)));
      for (const [name, value] of features) {
        const square = (squares.get(name) ?? 0.1) + (error * value) ** 2;
        squares.set(name, square);
        weights.set(name, (weights.get(name) ?? 0) + (LEARNING_RATE * error * value) / Math.sqrt(square));
      }
    }
  }
  return weights;
}

/** The chance that a faulty test item scores above a valid one: 0.5 means no cue at all. */
export function surfaceAuc(training: TaskRecord[], test: TaskRecord[]): number {
  const weights = train(training);
  const ranked = test
    .map((record) => ({ isFaulty: record.verdict === "FAULTY", score: score(weights, featuresOf(record)) }))
    .sort((a, b) => a.score - b.score);
  let validBelow = 0;
  let pairsWon = 0;
  for (const { isFaulty } of ranked) {
    if (isFaulty) pairsWon += validBelow;
    else validBelow++;
  }
  return pairsWon / (validBelow * (ranked.length - validBelow));
}

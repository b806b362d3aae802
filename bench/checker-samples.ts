/** Inputs of our own making for the checker's benchmarks, and the public data sets where they are at hand. */
import { readFileSync } from "node:fs";
import { join } from "node:path";

export interface Solution {
  problem: string;
  steps: string[];
}

const FORMS: ((a: number, b: number, c: number) => [expression: string, value: number])[] = [
  (a, b, c) => [`${a} + ${b} \\times ${c}`, a + b * c],
  (a, b, c) => [`(${a} - ${b}) \\cdot ${c}`, (a - b) * c],
  (a, b, c) => [`\\frac{${a}}{${b}} \\times ${b * c}`, a * c],
  (a, b, c) => [`${b}^{2} + ${a} - ${c}`, b * b + a - c],
  (a, b) => [`\\sqrt{${b * b}} + ${a}`, a + b],
  (a, b, c) => [`\\frac{${a * c} + ${b * c}}{${c}}`, a + b],
];

/** A closed equality in LaTeX. One in fifty is false. */
export function claim(index: number): { latex: string; holds: boolean } {
  const form = FORMS[index % FORMS.length] as (typeof FORMS)[number];
  const [expression, value] = form(11 + ((index * 7919) % 983), 2 + ((index * 31) % 89), 3 + (index % 17));
  const holds = index % 50 !== 49;
  return { latex: `${expression} = ${holds ? value : value + 3}`, holds };
}

export function wordProblem(index: number): Solution {
  const [crates, each, sold] = [3 + (index % 17), 12 + (index % 41), 2 + (index % 9)];
  const all = crates * each;
  return {
    problem: `A stall takes in ${crates} crates of ${each} pears and sells ${sold} pears before noon. How many pears are left for the afternoon?`,
    steps: [
      `The stall starts the day with ${crates} crates x ${each} pears = <<${crates}*${each}=${all}>>${all} pears.`,
      `After the morning it has ${all} - ${sold} = <<${all}-${sold}=${all - sold}>>${all - sold} pears left.`,
      `#### ${all - sold}`,
    ],
  };
}

export function algebraProblem(index: number): Solution {
  const [p, q] = [2 + (index % 13), 17 + (index % 23)];
  return {
    problem: `Let $f(x) = x^2 - ${p + q}x$. Find the real solutions of $f(x) = -${p * q}$.`,
    steps: [
      `We write out the equation: \\[ x^2 - ${p + q}x = -${p * q}. \\] Rearranging gives \\[ x^2 - ${p + q}x + ${p * q} = 0. \\]`,
      `The quadratic factors as $x^2 - ${p + q}x + ${p * q} = (x - ${p})(x - ${q})$, since $${p} \\cdot ${q} = ${p * q}$.`,
      `So $(x - ${p})(x - ${q}) = 0$, and the solutions are $x = ${p}$ and $x = ${q}$. Note that ${p * q} is divisible by ${p}.`,
    ],
  };
}

export function readRecords<Row>(folder: string, ...path: string[]): Row[] {
  const text = readFileSync(join(folder, ...path), "utf8").trim();
  return text.startsWith("[") ? JSON.parse(text) : text.split("\n").map((line) => JSON.parse(line));
}

export function gsm8k(folder: string): Solution[] {
  const rows = readRecords<{ question: string; answer: string }>(folder, "gsm8k", "test.jsonl");
  return rows.map(({ question, answer }) => ({ problem: question, steps: answer.split("\n") }));
}

export function math500(folder: string): Solution[] {
  const rows = readRecords<{ problem: string; solution: string }>(folder, "math500", "test.jsonl");
  return rows.map(({ problem, solution }) => ({ problem, steps: solution.split(/\n\n+/) }));
}

/** `label` counts from 0, and is -1 for a solution with no error. */
export function processBench(folder: string, subset: string): (Solution & { label: number })[] {
  return readRecords(folder, "processbench", `${subset}.json`);
}

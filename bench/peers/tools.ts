/** The same job for each tool: one call a question to one server, each reply scored, and the results stored. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { COMMAND } from "../measure.js";
import { PEERS } from "./install.js";

export interface Job {
  items: number;
  concurrency: number;
  latencyMs: number;
}

export const REPLY = "ANSWER: 42";

interface Setting extends Job {
  folder: string;
  baseUrl: string;
}

/** Every key is 42, so that the server's one reply is right. */
function writeQuestions({ folder, items }: Setting, recordOf: (question: string) => object): void {
  const lines = Array.from({ length: items }, (_, index) =>
    JSON.stringify(recordOf(`What is ${index + 42} - ${index}?`)),
  );
  writeFileSync(join(folder, "questions.jsonl"), `${lines.join("\n")}\n`);
}

const INSPECT_TASK = `
from inspect_ai import Task, task
from inspect_ai.dataset import json_dataset
from inspect_ai.scorer import match
from inspect_ai.solver import generate

@task
def questions():
    return Task(dataset=json_dataset("questions.jsonl"), solver=generate(), scorer=match())
`;

/** Each writes its input into the folder, and returns its command. Progress displays and caches are off. */
export const TOOLS = {
  Corrigenda(setting: Setting): string[] {
    const { baseUrl, concurrency, items } = setting;
    writeQuestions(setting, (problem) => ({ problem, answer: "42" }));
    return [
      ...[process.execPath, COMMAND, "audit", "questions.jsonl", "--auditor", `compatible:model@${baseUrl}`],
      ...["--concurrency", `${concurrency}`, "--max-calls", `${items}`],
    ];
  },
  promptfoo(setting: Setting): string[] {
    writeQuestions(setting, (question) => ({ vars: { question }, assert: [{ type: "contains", value: "42" }] }));
    const providers = [{ id: "openai:chat:model", config: { apiBaseUrl: setting.baseUrl, apiKey: "none" } }];
    const config = { prompts: ["{{question}}"], providers, tests: "file://questions.jsonl" };
    writeFileSync(join(setting.folder, "config.json"), JSON.stringify(config));
    return [
      ...[process.execPath, PEERS.promptfoo, "eval", "--config", "config.json", "--no-cache", "--no-table"],
      ...["--no-progress-bar", "--max-concurrency", `${setting.concurrency}`],
    ];
  },
  Inspect(setting: Setting): string[] {
    writeQuestions(setting, (input) => ({ input, target: "42" }));
    writeFileSync(join(setting.folder, "task.py"), INSPECT_TASK);
    return [
      ...[PEERS.inspect, "eval", "task.py", "--model", "openai-api/local/model", "--model-base-url", setting.baseUrl],
      ...["--display", "none", "--max-connections", `${setting.concurrency}`],
    ];
  },
};

export type Tool = keyof typeof TOOLS;

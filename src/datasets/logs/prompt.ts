/** Takes a question out of the prompt around it, so that runs with other prompts still share their items. */
import { choiceLetter } from "../../protocol/wording.js";
import type { Fields } from "../values.js";
import type { Question } from "./sample.js";

export const QUESTION_FIELD = /^(question(_?text|_stem)?|problem|query|input|prompt|goal|sentence\d?|text|q)$/i;
const CONTEXT_FIELD = /^(context|ctx|passage|paragraph|article|story|body|premise|hypothesis|support)$/i;
const CHOICE_LINE = /^\s*(?:\(([A-Z])\)|([A-Z])[.):])\s*(.*)$/;
const CHOICES_HEADING = /\n\s*(?:answer )?(?:options|choices):?\s*$/i;
/** A shorter field, such as a subject or a label, can be in a prompt by chance. */
const SHORTEST_UNNAMED_FIELD = 20;

/** The last run of lines lettered from A, and the text before it. */
function splitChoices(text: string): Question {
  const lines = text.split("\n");
  const lettered = lines.map((line) => CHOICE_LINE.exec(line));
  const letterAt = (index: number): string | undefined => lettered[index]?.[1] ?? lettered[index]?.[2];
  const first = lines.findLastIndex((_, index) => letterAt(index) === "A" && letterAt(index + 1) === "B");
  if (first < 0) return { problem: text };
  const choices: string[] = [];
  while (letterAt(first + choices.length) === choiceLetter(choices.length))
    choices.push(lettered[first + choices.length]?.[3] ?? "");
  return { problem: lines.slice(0, first).join("\n").replace(CHOICES_HEADING, ""), choices };
}

/** Lettered lines are choices only where the targets are their letters. */
export function withOwnChoices(question: Question, targets: string[]): Question {
  const areLetters = targets.length > 0 && targets.every((target) => /^\s*\(?[A-Z]\)?\s*$/.test(target));
  const split = areLetters && !question.choices ? splitChoices(question.problem) : question;
  return split.problem.trim() ? split : question;
}

/**
 * The fields of a record that its prompt shows, in the prompt's order, and the rest of the prompt after them. The last
 * place counts, since worked examples come first.
 */
export function questionIn(prompt: string, fields: Fields, choices: string[] = []): { problem: string; rest: string } {
  const shown = Object.entries(fields).flatMap(([name, value]) => {
    const text = typeof value === "string" ? value.trim() : "";
    const at = text ? prompt.lastIndexOf(text) : -1;
    return at < 0 ? [] : [{ name, text, at, end: at + text.length }];
  });
  const named = shown.filter(({ name }) => QUESTION_FIELD.test(name) || CONTEXT_FIELD.test(name));
  const listed = [...choices, ...(splitChoices(prompt).choices ?? [])].map((choice) => choice.trim());
  const long = shown.filter(({ text }) => text.length >= SHORTEST_UNNAMED_FIELD && !listed.includes(text));
  // Without every field that the model needed, two questions could pass for one.
  const parts = [...new Set([...named, ...long])].sort((a, b) => a.at - b.at || b.end - a.end);
  const outermost = parts.filter((part, index) => !parts.slice(0, index).some(({ end }) => end >= part.end));
  const last = outermost.at(-1);
  if (!last) return { problem: prompt, rest: "" };
  return { problem: outermost.map(({ text }) => text).join("\n"), rest: prompt.slice(last.end) };
}

/** A question and the choices that its prompt lists, whether they are in a field or the template adds them. */
export function askedIn(prompt: string, fields: Fields, targets: string[]): Question {
  const { problem, rest } = questionIn(prompt, fields);
  const { choices } = withOwnChoices({ problem: `${problem}\n${rest}` }, targets);
  const own = splitChoices(problem);
  return { problem: choices && own.choices?.[0] === choices[0] ? own.problem : problem, choices };
}

/** The text of a chat prompt, which tools store as JSON. */
export function promptText(prompt: unknown): string {
  if (Array.isArray(prompt)) return prompt.map(promptText).join("\n");
  if (typeof prompt === "object" && prompt !== null)
    return promptText((prompt as Fields).content ?? (prompt as Fields).text);
  if (typeof prompt !== "string" || !/^\s*\[\s*\{/.test(prompt)) return typeof prompt === "string" ? prompt : "";
  try {
    return promptText(JSON.parse(prompt));
  } catch {
    return prompt;
  }
}

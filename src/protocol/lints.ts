/** Checks that a key can fail on its own, with no auditor. */
import { hash } from "node:crypto";
import { type Certificate, checkItem, exactValue } from "../checker/index.js";
import { assertedBy } from "./adjudicated-key.js";
import { chosenIndex, sameValue } from "./answer-value.js";
import { valueOfText } from "./answers/value.js";
import type { KeyedItem } from "./records.js";
import type { Answer, Item } from "./task.js";

export interface Lint {
  /** The part of the record that is in question. */
  claim: string;
  why: string;
  certificate?: Certificate;
}

const spelledOut = (answer: Answer, { choices }: Item): string => choices?.[chosenIndex(answer)] ?? answer.text;

function choiceLints({ item: { choices }, key }: KeyedItem): Lint[] {
  if (!choices || !("answers" in key)) return [];
  return key.answers.flatMap((answer) => {
    const chosen = choices[chosenIndex(answer)];
    if (chosen === undefined)
      return [{ claim: answer.text, why: `The key "${answer.text}" is not among the choices.` }];
    const count = choices.filter((choice) => choice === chosen).length;
    const times = count === 2 ? "twice" : `${count} times`;
    return count > 1 ? [{ claim: chosen, why: `The keyed choice "${chosen}" appears ${times}.` }] : [];
  });
}

/** The checker judges the equation, so a key that is only rounded passes. */
function formulaLints({ item, key, origin }: KeyedItem): Lint[] {
  if (!origin.formula || !("answers" in key)) return [];
  const formula = origin.formula.replace(/^\s*[a-z]?\s*=/i, "").trim();
  const value = exactValue(formula);
  if (value === undefined) return [];
  const keyed = key.answers.map((answer) => spelledOut(answer, item));
  if (keyed.some((text) => sameValue(valueOfText(text), `number:${value}`))) return [];
  const [text = ""] = keyed;
  const figure = exactValue(text) ? text : /^number:([^\t]+)/.exec(valueOfText(text))?.[1];
  if (figure === undefined) return [];
  const claim = `${formula} = ${figure}`;
  const [certificate] = checkItem({ problem: "", steps: [claim] }).certificates;
  // A formula that is one whole number leaves the checker nothing to work out.
  if (!certificate && !/^\d+(\.0+)?$/.test(formula)) return [];
  return [{ claim, why: `The key is ${text}, and the record's formula ${formula} gives ${value}.`, certificate }];
}

const DIGEST_LENGTH = 12;

/** Short, since `check` keeps two for every item of a file of any size. */
function digest(parts: string[]): string {
  return hash("sha256", parts.join("\0"), "binary").slice(0, DIGEST_LENGTH);
}

/** What a key asserts, whatever the order of its item's choices. */
function asserted({ item, key }: KeyedItem): string[] {
  if ("verdict" in key) return [assertedBy(key)];
  const bare = ({ value }: Answer): string => value.split("\t", 1)[0] ?? "";
  return [...new Set(key.answers.map((answer) => item.choices?.[chosenIndex(answer)] ?? bare(answer)))].sort();
}

/** Give it a round's items in source order: it remembers them, to find one item with two keys. */
export function createLinter(): (keyed: KeyedItem) => Lint[] {
  const seen = new Map<string, string>();
  return (keyed) => {
    const lints = [...choiceLints(keyed), ...formulaLints(keyed)];
    const { problem, steps = [], choices = [] } = keyed.item;
    const [text, key] = [digest([problem, ...steps, "", ...choices.toSorted()]), digest(asserted(keyed))];
    const twin = seen.get(text);
    if (twin === undefined) seen.set(text, key + keyed.origin.id);
    else if (!twin.startsWith(key))
      lints.push({
        claim: keyed.origin.id,
        why: `Item ${twin.slice(DIGEST_LENGTH)} is the same item with another key.`,
      });
    return lints;
  };
}

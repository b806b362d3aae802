/** Checks that a key can fail on its own, with no auditor. */
import type { Certificate } from "../checker/certificate.js";
import { sameKey } from "./adjudicated-key.js";
import { contentHash, type KeyedItem } from "./records.js";
import type { Key } from "./task.js";

export interface Lint {
  /** The part of the record that is in question. */
  claim: string;
  why: string;
  certificate?: Certificate;
}

function choiceLints({ item: { choices }, key }: KeyedItem): Lint[] {
  if (!choices || !("answers" in key)) return [];
  return key.answers.flatMap(({ text, value }) => {
    const chosen = value.startsWith("choice:") ? choices[Number(value.slice("choice:".length)) - 1] : undefined;
    if (chosen === undefined) return [{ claim: text, why: `The key "${text}" is not among the choices.` }];
    const isRepeated = choices.indexOf(chosen) !== choices.lastIndexOf(chosen);
    return isRepeated ? [{ claim: chosen, why: `The keyed choice "${chosen}" appears twice.` }] : [];
  });
}

/** Give it a round's items in source order: it remembers them, to find one item with two keys. */
export function createLinter(): (keyed: KeyedItem) => Lint[] {
  const seen = new Map<string, { id: string; key: Key }>();
  return (keyed) => {
    const lints = choiceLints(keyed);
    const hash = contentHash(keyed.item);
    const twin = seen.get(hash);
    if (!twin) seen.set(hash, { id: keyed.origin.id, key: keyed.key });
    else if (!sameKey(twin.key, keyed.key))
      lints.push({ claim: keyed.origin.id, why: `Item ${twin.id} is the same item with another key.` });
    return lints;
  };
}

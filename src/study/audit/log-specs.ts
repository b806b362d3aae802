import { parseSpec, splitName } from "../../protocol/actor.js";

/** A log is no actor: the models in it are. Its spec holds a local path, which must not reach the ledger. */
export const isLogSpec = (text: string): boolean => /^log:/i.test(splitName(text).spec);

export interface NamedLog {
  name?: string;
  path: string;
}

export function logsAmong(specs: readonly string[]): NamedLog[] {
  return specs.filter(isLogSpec).flatMap((text) => {
    const { name, spec } = splitName(text);
    const parsed = parseSpec(spec);
    return parsed.channel === "log" ? [{ name, path: parsed.path }] : [];
  });
}

import { CorrigendaError } from "../errors.js";

/** For an entry that no command writes: only a damaged or forged ledger, or a fault of ours, has one. */
export function ensure(condition: unknown, what: string): asserts condition {
  if (condition) return;
  throw new CorrigendaError("INVALID_ENTRY", `The entry breaks a rule: ${what}.`, "Check the study: corrigenda verify");
}

export function isAscending(numbers: number[]): boolean {
  return numbers.every((number, index) => number > (numbers[index - 1] ?? 0));
}

import type { Ledger } from "../../ledger/ledger.js";
import { roundNamed } from "../../protocol/state.js";
import { workOwed } from "../../protocol/work.js";
import { publishKeys } from "../context.js";
import type { RunOptions } from "../options.js";
import { mismatchError, revealRound } from "./revealing.js";

/** Reveals a key from the vault if nothing holds that back. Returns whether the round is revealed. */
export async function revealIfDue(ledger: Ledger, round: string, options: RunOptions): Promise<boolean> {
  const mismatch = await ledger.write((transaction) => {
    const isDue = workOwed(transaction.study).some((work) => work.round === round && work.kind === "reveal");
    return isDue ? revealRound(transaction, round, {}, options) : undefined;
  });
  if (mismatch) throw mismatchError(mismatch);
  publishKeys(ledger);
  return ledger.read(({ study }) => roundNamed(study, round).reveal !== undefined);
}

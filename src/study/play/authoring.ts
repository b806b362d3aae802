/** Getting a round's task from an author who needs no paste. */
import type { Ledger } from "../../ledger/ledger.js";
import type { Transaction } from "../../ledger/transaction.js";
import { CorrigendaError } from "../../protocol/errors.js";
import { splitRecord } from "../../protocol/records.js";
import type { TaskAsk } from "../exchange/types.js";
import { generatedRound } from "../generate/seeds.js";
import type { Models } from "../models/models.js";
import { askAuthor } from "../models/run.js";
import { sealRound } from "../round/sealing.js";

/** In one run. Each malformed task is sent back with the cause, and is paid for. */
const ATTEMPTS = 3;

function sealGenerated(transaction: Transaction, { round, actor, scheduled = 1, schedule }: TaskAsk): void {
  const { records, provenance } = generatedRound(transaction, scheduled);
  const keyed = records.map((record) => splitRecord(record, "reasoning"));
  sealRound(transaction, { round, author: actor, scheduled, format: schedule.format }, keyed, provenance);
}

export async function author(ledger: Ledger, models: Models, ask: TaskAsk): Promise<void> {
  if (ask.actor.channel === "generator") return ledger.write((transaction) => sealGenerated(transaction, ask));
  let cause: string | undefined;
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const { complete, parts } = await askAuthor(ledger, models, ask);
    if (complete) return;
    cause = parts[0]?.summary;
  }
  throw new CorrigendaError(
    "TASK_MALFORMED",
    `${ask.actor.name} wrote no usable task for round ${ask.round} in ${ATTEMPTS} attempts. In the last, ${cause}.`,
    "Allow longer replies with --max-tokens, or ask for less in the plan's schedule, then go on: corrigenda play",
    "unfinished",
  );
}

import type { Input, ReadOptions } from "../../datasets/index.js";
import type { Ledger } from "../../ledger/ledger.js";
import type { Transaction } from "../../ledger/transaction.js";
import type { Actor } from "../../protocol/actor.js";
import type { Commitment } from "../../protocol/commitment.js";
import { CorrigendaError } from "../../protocol/errors.js";
import type { Format } from "../../protocol/plan.js";
import { fitsRound, type KeyedItem, splitRecord } from "../../protocol/records.js";
import { resolveActor } from "../../protocol/roster.js";
import { checkMayAuthor, checkRoundId } from "../../protocol/rules/setup.js";
import type { Round, Study } from "../../protocol/state.js";
import type { RoundKind } from "../../protocol/task.js";
import { nextRoundId } from "../../protocol/work.js";
import { keepSources } from "../audit/sources.js";
import { studySoFar, withNewOrOldLedger } from "../context.js";
import { dueTask, lastPacket } from "../exchange/index.js";
import type { StudyOptions } from "../options.js";
import { holdTraffic } from "../round/author-traffic.js";
import { type RoundTerms, recordRound, sealRound } from "../round/sealing.js";
import { commitmentOf, type StatedCommitment } from "./hash.js";
import type { Delivery } from "./inputs.js";
import { originsFileOf } from "./kept-key.js";
import { isPrepared } from "./prepared-key.js";
import { type RoundProgress, roundProgress } from "./progress.js";
import { readTaskInput, type TaskInput } from "./task-input.js";

/** With `sha256`, the author keeps the key, and the file gives only the items. */
export interface SealOptions extends StudyOptions, ReadOptions, StatedCommitment, Delivery {
  file: Input;
  author: string;
  /** Default: r1, r2 and so on. */
  round?: string;
  as?: RoundKind;
  /** Default: `chain` when every item has 12 steps or more. */
  format?: Format;
  /** The date of a round that happened elsewhere, as YYYY-MM-DD. */
  past?: string;
}

export interface Sealed extends RoundProgress {
  custody: Round["seal"]["custody"];
}

function checkPast(past: string, commitment: Commitment | undefined): void {
  const time = Date.parse(`${past}T00:00:00Z`);
  const dayAhead = Date.now() + 24 * 60 * 60 * 1000;
  if (!(time < dayAhead) || new Date(time).toISOString().slice(0, 10) !== past) {
    throw new CorrigendaError(
      "BAD_DATE",
      `${past} is not a date in the past.`,
      "Write it as year, month and day: 2026-09-30.",
    );
  }
  if (commitment) return;
  throw new CorrigendaError(
    "HASH_NEEDED",
    "A past round is entered with the hash that was published for its key.",
    "Add --sha256 HASH, and --bytes N if a count was published.",
  );
}

function checkTerms({ past }: SealOptions, commitment: Commitment | undefined): void {
  if (past !== undefined) checkPast(past, commitment);
  else if (commitment?.bytes === null) {
    const nextStep = "Add --bytes N. `corrigenda hash FILE` prints both.";
    throw new CorrigendaError(
      "BYTES_NEEDED",
      "A commitment is a hash and a byte count; only a past round may lack the count.",
      nextStep,
    );
  }
}

function keyedItems({ records }: TaskInput, as: RoundKind | undefined, keepsKey: boolean): KeyedItem[] {
  const kind =
    as ??
    (records.some(({ record }) => record.verdict) || records.every(({ record }) => record.steps)
      ? "reasoning"
      : "answer");
  const unfit = records.find(({ record }) => !fitsRound(record, kind) && !(keepsKey && kind === "answer"));
  if (!unfit) return records.map(({ record, source, row }) => splitRecord(record, kind, { source, row }));
  throw new CorrigendaError(
    "WRONG_KIND",
    `Every item of a ${kind} round needs its ${kind === "answer" ? "answer" : "steps"}, and item ${unfit.record.id} has none.`,
    "Seal worked solutions and questions as two rounds, from two files.",
  );
}

/** A task of the size that the schedule asks of this author is that round of the game. */
function termsOf(study: Study, options: SealOptions, items: number): RoundTerms & { round: string; author: Actor } {
  const { round = nextRoundId(study), format, past } = options;
  const author = resolveActor(study, options.author);
  const due = dueTask(study);
  const isDue =
    !past && due?.actor.name === author.name && author.channel !== "generator" && due.schedule.items === items;
  return {
    round,
    author,
    past,
    format: format ?? (isDue ? due.schedule.format : undefined),
    scheduled: isDue ? due.scheduled : undefined,
  };
}

function recordKept(
  transaction: Transaction,
  terms: RoundTerms,
  commitment: Commitment,
  keyed: KeyedItem[],
  options: SealOptions,
): Round {
  const custody = isPrepared(commitment) ? "prepared" : "author";
  const round = recordRound(
    transaction,
    { ...terms, commitment, custody },
    keyed.map(({ item }) => item),
    options,
  );
  transaction.vault.writeJson(
    originsFileOf(round.id),
    keyed.map(({ origin }) => origin),
  );
  return round;
}

async function sealInput(
  ledger: Ledger,
  { task, reply }: TaskInput,
  keyed: KeyedItem[],
  options: SealOptions,
): Promise<Sealed> {
  const commitment = commitmentOf(options);
  const sources = task && (await keepSources(ledger.vault, task));
  return ledger.write((transaction) => {
    const terms = termsOf(transaction.study, options, keyed.length);
    const packet = reply && lastPacket(transaction, terms.round, terms.author)?.seq;
    const round = commitment
      ? recordKept(transaction, terms, commitment, keyed, options)
      : sealRound(transaction, terms, keyed, { sources }, options);
    if (reply) holdTraffic(transaction, { ...reply, type: "reply", round: round.id, actor: terms.author.name, packet });
    return { ...roundProgress(transaction.study, round.id), custody: round.seal.custody };
  });
}

/** Opens a round: commits to its key, and records its items. */
export async function seal(options: SealOptions): Promise<Sealed> {
  const commitment = commitmentOf(options);
  checkTerms(options, commitment);
  const study = await studySoFar(options);
  checkMayAuthor(resolveActor(study, options.author));
  if (options.round !== undefined) checkRoundId(study, options.round);
  const input = await readTaskInput(options, !commitment);
  const keyed = keyedItems(input, options.as, commitment !== undefined);
  return withNewOrOldLedger(options, (ledger) => sealInput(ledger, input, keyed, options));
}

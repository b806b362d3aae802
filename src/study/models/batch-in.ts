/** Files the results of batches. They may come in any order, in part, with errors, or twice. */
import { type BatchLine, readResults } from "../../actors/batch/results.js";
import { interpret, type RawReply } from "../../actors/models/response.js";
import type { Input } from "../../datasets/index.js";
import type { Ledger } from "../../ledger/ledger.js";
import type { Snapshot } from "../../ledger/snapshot.js";
import type { Transaction } from "../../ledger/transaction.js";
import { CorrigendaError } from "../../protocol/errors.js";
import { actorNamed } from "../../protocol/roster.js";
import { counted } from "../../protocol/wording.js";
import { packetAt } from "../exchange/index.js";
import { Budget } from "./budget.js";
import { callIdOf, settleCall, subjectOf } from "./calls.js";
import type { Models } from "./models.js";

const LINES_A_COMMIT = 1_024;
const PURPOSES = ["audit", "follow-up", "design-guess", "response", "ruling"] as const;

interface Sent {
  seq: number;
  actor: string;
  subject: string;
  outcome?: "reply" | "call-failed";
}

function batchedCalls(snapshot: Snapshot): Map<string, Sent> {
  const { study } = snapshot;
  const packets = study.rounds.flatMap(({ id }) =>
    study.spending.flatMap(({ actor }) => PURPOSES.flatMap((purpose) => snapshot.packets(id, actor, purpose))),
  );
  const batched = packets.filter(({ via }) => via === "batch");
  return new Map(
    batched.map(({ seq, outcome, ...packet }) => [
      callIdOf(study, seq),
      { seq, outcome, actor: packet.actor, subject: subjectOf(packet.actor, packet) },
    ]),
  );
}

class Intake {
  readonly counts = { replies: 0, failed: 0, repeated: 0 };
  readonly strays: string[] = [];
  lastCause = "";
  readonly #answered: Set<string>;

  constructor(
    readonly sent: Map<string, Sent>,
    readonly budget: Budget,
  ) {
    this.#answered = new Set([...sent.values()].flatMap((call) => (call.outcome === "reply" ? call.subject : [])));
  }

  take(transaction: Transaction, { place, result }: BatchLine): void {
    const call = result && this.sent.get(result.id);
    if (call) this.counts[this.#file(transaction, call, result.raw)] += 1;
    else this.strays.push(place);
  }

  #file(transaction: Transaction, call: Sent, raw: RawReply): keyof Intake["counts"] {
    const result = interpret("openai", raw);
    const isFailure = "failure" in result;
    if (call.outcome && (isFailure || this.#answered.has(call.subject))) return "repeated";
    const entry = transaction.entry(call.seq);
    // A call that failed and was sent again as it stood is a new call, with a packet of its own.
    const seq = call.outcome && entry?.type === "packet" ? transaction.append(entry).seq : call.seq;
    settleCall(transaction, this.budget, packetAt(transaction, seq), result);
    call.outcome = isFailure ? "call-failed" : "reply";
    if (isFailure) this.lastCause = result.failure.cause;
    else this.#answered.add(call.subject);
    return isFailure ? "failed" : "replies";
  }
}

function tell({ counts, strays, lastCause }: Intake, { options: { onNotice } }: Models): void {
  const { replies, failed, repeated } = counts;
  if (replies + failed + repeated === 0) {
    throw new CorrigendaError(
      "NO_RESULTS",
      `--batch-in holds no result of a call that this study wrote${strays[0] ? `, from ${strays[0]} on` : ""}.`,
      "Give the batch's output file, and the same --study that --batch-out was given.",
    );
  }
  onNotice?.(`Filed ${counted(replies, "reply", "replies")}${repeated ? `; ${repeated} had been filed before` : ""}.`);
  if (failed) onNotice?.(`${counted(failed, "call")} failed and can be written out again. The last: ${lastCause}`);
  if (!strays[0]) return;
  onNotice?.(`Passed over ${counted(strays.length, "line")} with no result for this study; the first is ${strays[0]}.`);
}

export async function fileBatches(ledger: Ledger, models: Models, inputs: readonly Input[]): Promise<void> {
  const { sent, study } = ledger.read((snapshot) => ({ sent: batchedCalls(snapshot), study: snapshot.study }));
  for (const actor of new Set([...sent.values()].map((call) => call.actor))) {
    await models.prepare(study, actorNamed(study, actor));
  }
  const intake = new Intake(
    sent,
    ledger.read((snapshot) => new Budget(snapshot, models)),
  );
  const lines: BatchLine[] = [];
  const commit = (): Promise<void> =>
    ledger.write((transaction) => {
      for (const line of lines.splice(0)) intake.take(transaction, line);
    });
  for await (const line of readResults(inputs)) {
    if (lines.push(line) < LINES_A_COMMIT) continue;
    await commit();
    models.options.signal?.throwIfAborted();
    models.options.onProgress?.({ task: "Filing results", done: intake.counts.replies, total: sent.size });
  }
  await commit();
  tell(intake, models);
}

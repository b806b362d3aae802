import { BatchWriter } from "../../actors/batch/requests.js";
import type { Request } from "../../actors/calls/carrier.js";
import type { Ledger } from "../../ledger/ledger.js";
import { counted } from "../../protocol/wording.js";
import type { Ask } from "../exchange/index.js";
import { Budget } from "./budget.js";
import { issueCall, outstandingCalls, subjectOf } from "./calls.js";
import type { Models } from "./models.js";
import type { Unfinished } from "./options.js";

const CALLS_A_COMMIT = 1_024;

/** Writes the calls as batch files. One that is out already is written again under the same id, and counts once. */
export async function writeBatch(ledger: Ledger, models: Models, asks: Ask[], path: string): Promise<void> {
  const { signal, onProgress, onNotice } = models.options;
  const writer = new BatchWriter(path);
  const budget = ledger.read((snapshot) => new Budget(snapshot, models));
  const outstanding = ledger.read((snapshot) => outstandingCalls(snapshot, models, asks));
  const seqOf = (ask: Ask): number | undefined => outstanding.get(subjectOf(ask.actor.name, ask));
  const again = asks.filter(seqOf);
  const ordered = [...again, ...asks.filter((ask) => !seqOf(ask))];
  let refusal: Unfinished | undefined;
  for (let first = 0; first < ordered.length && !refusal; first += CALLS_A_COMMIT) {
    signal?.throwIfAborted();
    const requests: Request[] = [];
    refusal = await ledger.write((transaction) => {
      for (const ask of ordered.slice(first, first + CALLS_A_COMMIT)) {
        const issued = issueCall(transaction, budget, ask, seqOf(ask));
        if (!("request" in issued)) return issued;
        requests.push(issued.request);
      }
      return undefined;
    });
    writer.add(requests);
    onProgress?.({ task: "Writing calls", done: first + requests.length, total: asks.length });
  }
  if (again.length > 0) {
    onNotice?.(
      `${counted(again.length, "call")} had been written out before. A call that is sent twice is billed twice.`,
    );
  }
  if (refusal) models.leave(refusal);
  if (writer.files.length === 0) return;
  models.batches.push(...writer.files);
  models.leave({
    code: "AWAITS_BATCH",
    message: writer.files
      .map((file) => `${file.path} holds ${counted(file.calls, "call")} to ${file.model}.`)
      .join("\n"),
    nextStep: "Have each file run as a batch. Then run this command with --batch-in RESULTS in place of --batch-out.",
  });
}

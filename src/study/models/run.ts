import type { Ledger } from "../../ledger/ledger.js";
import { withLock } from "../../ledger/lock.js";
import { CorrigendaError } from "../../protocol/errors.js";
import { counted } from "../../protocol/wording.js";
import type { Ask, Reading } from "../exchange/index.js";
import { writeBatch } from "./batch-out.js";
import { callAll } from "./live.js";
import type { Models } from "./models.js";
import { owedCalls, type Scope } from "./owed.js";

async function leaveToBatch(ledger: Ledger, models: Models, asks: Ask[]): Promise<void> {
  const { batchOut } = models.options;
  if (batchOut !== undefined) return writeBatch(ledger, models, asks, batchOut);
  models.leave({
    code: "AWAITS_BATCH",
    message: `${counted(asks.length, "call has", "calls have")} no reply yet.`,
    nextStep: "File more results with --batch-in, write the calls out with --batch-out, or make them now with neither.",
  });
}

/** Two runs at once would each pay for the same calls. */
function alone<Result>(ledger: Ledger, { options }: Models, work: () => Promise<Result>): Promise<Result> {
  const onWait = (): void => options.onNotice?.("Another run is calling this study's models. Waiting for it to end.");
  return withLock(ledger.vault.pathOf("calls.lock"), { signal: options.signal, onWait }, work);
}

/**
 * Does what API actors owe now: audits and design guesses, the author's responses, then rulings and spot checks.
 * It never reveals. What it cannot finish is in `models.unfinished`, and once that has an entry it does no more.
 */
export async function runModels(ledger: Ledger, models: Models, scope: Scope = {}): Promise<void> {
  if (models.isEmpty) return;
  await alone(ledger, models, async () => {
    // A reply can make more work: a follow-up, a seat on a panel, a further dispute.
    while (models.unfinished.length === 0) {
      models.options.signal?.throwIfAborted();
      const owed = ledger.read((snapshot) => owedCalls(snapshot, models, scope));
      if (owed.length === 0) return;
      await (models.route === "batch" ? leaveToBatch : callAll)(ledger, models, owed);
    }
  });
}

/** One call for a round's task. Its traffic is held in the vault, and the round is sealed if the reading is complete. */
export async function askAuthor(ledger: Ledger, models: Models, ask: Ask & { purpose: "task" }): Promise<Reading> {
  if (models.route !== "api") {
    const message = "An author's reply holds the key, so it cannot pass through a queue or a batch file.";
    throw new CorrigendaError("BAD_OPTION", message, "Call the author directly.");
  }
  const reading = await callAll(ledger, models, [ask]);
  if (reading) return reading;
  const {
    code = "CALLS_FAILED",
    message = "The author gave no reply.",
    nextStep = "",
  } = models.unfinished.at(-1) ?? {};
  throw new CorrigendaError(code, message, nextStep, "unfinished");
}

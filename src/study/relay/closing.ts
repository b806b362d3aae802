/** What must be on record before a key is opened: the last audits, close-outs and the nonce. */
import type { Ledger } from "../../ledger/ledger.js";
import type { Transaction } from "../../ledger/transaction.js";
import { type Actor, isManual } from "../../protocol/actor.js";
import { CorrigendaError } from "../../protocol/errors.js";
import { actorNamed, resolveActor } from "../../protocol/roster.js";
import { checkMayReveal } from "../../protocol/rules/revealing.js";
import { enrolmentOf, type Round, roundNamed, type Study } from "../../protocol/state.js";
import { auditsOwed } from "../../protocol/work.js";
import { checkReason } from "../adjudication/rule.js";
import type { ModelOptions } from "../models/options.js";
import type { StudyOptions } from "../options.js";
import { runChecker } from "../round/checker-audit.js";
import { closeOut } from "../round/joining.js";

export interface ClosingOptions extends StudyOptions, ModelOptions {
  round: string;
  /** Auditors who will not file. It needs a `reason`. */
  closeOut?: string[];
  reason?: string;
  /** Any text from someone outside the study, which seeds the spot checks. */
  nonce?: string;
  nonceFrom?: string;
}

function closedOut(study: Study, round: Round, { closeOut: specs = [] }: ClosingOptions): Actor[] {
  const owing = auditsOwed(study, round).map(({ actor }) => actor.name);
  const actors = specs.map((spec) => resolveActor(study, spec));
  const stranger = actors.find(({ name }) => !owing.includes(name) && !enrolmentOf(round, name));
  if (!stranger) return actors.filter(({ name }) => owing.includes(name));
  const nextStep =
    owing.length > 0 ? `It waits for: ${owing.join(", ")}.` : "It waits for nobody, so leave out --close-out.";
  throw new CorrigendaError("NOT_AN_AUDITOR", `${stranger.name} is not an auditor of round ${round.id}.`, nextStep);
}

export function checkClosing({ closeOut: specs, reason, nonce, nonceFrom }: ClosingOptions): void {
  if (specs?.length) checkReason(reason);
  if ((nonce === undefined && nonceFrom === undefined) || (nonce?.trim() && nonceFrom?.trim())) return;
  throw new CorrigendaError(
    "USAGE",
    "A nonce goes on record with the name of who gave it.",
    "Give both --nonce TEXT and --nonce-from NAME.",
  );
}

export function recordCloseOuts(transaction: Transaction, options: ClosingOptions): void {
  const round = roundNamed(transaction.study, options.round);
  for (const actor of closedOut(transaction.study, round, options))
    closeOut(transaction, round.id, actor, checkReason(options.reason));
}

/** The same nonce again is no second one: a reveal may be tried again after a mismatch. */
export function recordNonce(transaction: Transaction, { round, nonce, nonceFrom }: ClosingOptions): void {
  if (!nonce || !nonceFrom || roundNamed(transaction.study, round).nonce?.nonce === nonce) return;
  transaction.append({ type: "nonce", round, nonce, from: nonceFrom });
}

/** Lets the planned checker and models file, unless the reveal would be refused anyway. */
export async function runAutomaticAuditors(ledger: Ledger, options: ClosingOptions): Promise<void> {
  const study = ledger.read((snapshot) => snapshot.study);
  const round = roundNamed(study, options.round);
  const closed = closedOut(study, round, options).map(({ name }) => name);
  const owing = auditsOwed(study, round).flatMap(({ actor }) => (closed.includes(actor.name) ? [] : [actor]));
  if (owing.some(isManual)) checkMayReveal(study, round);
  if (owing.length === 0) return;
  const begin = async (): Promise<void> => {
    await ledger.write((transaction) => recordCloseOuts(transaction, options));
    await runChecker(ledger, round.id, options);
  };
  if (!owing.some(({ channel }) => channel === "api")) return begin();
  const [{ withModels }, { runModels }] = await Promise.all([
    import("../models/models.js"),
    import("../models/run.js"),
  ]);
  const enrolled = round.auditors.filter(
    ({ actor, closedOut: reason }) => reason === undefined && !closed.includes(actor),
  );
  await withModels(
    study,
    [...owing, ...enrolled.map(({ actor }) => actorNamed(study, actor))],
    options,
    async (models) => {
      await begin();
      await runModels(ledger, models, { rounds: [round.id], rules: false });
      const [first] = models.unfinished;
      if (!first) return;
      const otherwise = `Or stop waiting: corrigenda reveal ${round.id} --close-out NAME --reason "…"`;
      throw new CorrigendaError(first.code, first.message, `${first.nextStep}\n${otherwise}`, "unfinished");
    },
  );
}

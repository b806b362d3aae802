/** Rules for the blind part of a round. */
import { type Certificate, certificateHolds } from "../../checker/index.js";
import { type Actor, isManual } from "../actor.js";
import { checkerOutcome, faultedSteps, type Outcome, type StepStatus } from "../audit.js";
import { sameJson } from "../canonical.js";
import { auditBy, type Dossier } from "../dossier.js";
import type { EntryOf } from "../entries.js";
import { CorrigendaError } from "../errors.js";
import { barToAuditing, timingOf } from "../independence.js";
import { actorNamed } from "../roster.js";
import { dossierAt, enrolmentOf, roundNamed, type State, type Study } from "../state.js";
import { ensure, isAscending } from "./refusal.js";

export function checkEnrolment({ study }: State, entry: EntryOf<"enrolment">): void {
  const round = roundNamed(study, entry.round);
  const bar = barToAuditing(study, round, actorNamed(study, entry.actor));
  if (bar) throw bar;
  const earlier = enrolmentOf(round, entry.actor);
  ensure(entry.target <= round.seal.items * entry.repeats, "an auditor cannot owe more than the round holds");
  ensure(
    !earlier || (entry.target >= earlier.target && entry.repeats >= earlier.repeats),
    "only a close-out lessens what an auditor owes",
  );
}

export function checkTraffic(state: State, entry: EntryOf<"packet" | "reply" | "call-failed">): void {
  const round = roundNamed(state.study, entry.round);
  actorNamed(state.study, entry.actor);
  ensure(round.reveal || entry.actor !== round.seal.author, "traffic with the author waits in the vault until reveal");
  if (entry.type !== "packet") {
    const packet = entry.packet === undefined ? entry : state.packet(entry.packet);
    ensure(packet?.round === entry.round && packet.actor === entry.actor, "a reply answers its own actor's packet");
  } else if (entry.purpose === "design-guess") {
    checkHasFiled(state.study, entry);
  } else if (entry.purpose === "audit" || entry.purpose === "follow-up") {
    ensure(enrolmentOf(round, entry.actor), "an auditor is enrolled before getting a packet");
  } else {
    ensure(round.reveal, "only auditors get packets before reveal");
  }
}

/** Asking what the experimenter was testing must not be the cause of the guessing. */
function checkHasFiled(study: Study, { round, actor }: { round: string; actor: string }): void {
  const enrolment = enrolmentOf(roundNamed(study, round), actor);
  if (enrolment && (enrolment.closedOut || enrolment.answered + enrolment.noVerdict >= enrolment.target)) return;
  const message = `${actor} has not filed the audit of round ${round}, and a design guess comes only after it.`;
  throw new CorrigendaError(
    "AUDITS_PENDING",
    message,
    `Get the audit packet: corrigenda packet ${round} --for ${actor}`,
  );
}

export function checkDesignGuess({ study }: State, entry: EntryOf<"design-guess">): void {
  checkHasFiled(study, entry);
  ensure(
    enrolmentOf(roundNamed(study, entry.round), entry.actor)?.designGuess === undefined,
    "an auditor guesses once",
  );
}

export function checkCloseOut({ study }: State, { round, actor }: EntryOf<"close-out">): void {
  ensure(enrolmentOf(roundNamed(study, round), actor), "only an auditor is closed out");
}

function checkSteps({ item }: Dossier, statuses: StepStatus[]): void {
  const steps = statuses.map(({ step }) => step);
  ensure(
    isAscending(steps) && (steps.at(-1) ?? 0) <= (item.steps?.length ?? 0),
    "an audit names its item's steps, in order",
  );
}

function checkOutcome(dossier: Dossier, actor: Actor, outcome: Outcome): void {
  const audit = outcome.status === "judged" ? outcome.audit : undefined;
  const reasoning = audit && "verdict" in audit ? audit : undefined;
  const certificates = reasoning?.certificates;
  if (actor.channel === "checker") {
    const isBacked = outcome.status === "abstained" || sameJson(outcome, checkerOutcome(certificates ?? []));
    ensure(isBacked, "the checker gives certificates or stays silent");
    const isQuoted = ({ step, claim, start }: Certificate): boolean =>
      dossier.item.steps?.[step - 1]?.startsWith(claim, start) ?? false;
    ensure(certificates?.every(isQuoted) ?? true, "a certificate quotes its item");
    ensure(certificates?.every(certificateHolds) ?? true, "a certificate must hold when it is evaluated again");
  } else {
    ensure(outcome.status !== "abstained" && !certificates, "only the checker abstains or gives certificates");
  }
  ensure(!audit || Boolean(reasoning) === Boolean(dossier.item.steps), "an audit must be of its round's kind");
  if (!reasoning) return;
  checkSteps(dossier, reasoning.steps);
  ensure(reasoning.verdict === "FAULTY" || faultedSteps(reasoning).length === 0, "a VALID audit faults no step");
}

function finalAudit({ round, label }: Dossier, actor: string): CorrigendaError {
  return new CorrigendaError(
    "ALREADY_FILED",
    `${actor} has filed an audit of item ${label} in round ${round}, and a filed audit is final.`,
    "After reveal, raise any second thought with: corrigenda object",
  );
}

export function checkAudit(state: State, entry: EntryOf<"audit">): void {
  const dossier = dossierAt(state, entry);
  const round = roundNamed(state.study, entry.round);
  const actor = actorNamed(state.study, entry.actor);
  ensure(entry.repeat <= (enrolmentOf(round, actor.name)?.repeats ?? 0), "an auditor is enrolled before filing");
  const earlier = auditBy(dossier, actor.name, entry.repeat);
  if (earlier && !(earlier.outcome.status === "no-verdict" && isManual(actor))) throw finalAudit(dossier, actor.name);
  checkOutcome(dossier, actor, entry.outcome);
  if (!entry.carriedFrom) {
    ensure(entry.timing === timingOf(state.study, round, actor), "an audit is labelled by when it was filed");
    return;
  }
  const source = dossierAt(state, entry.carriedFrom);
  const original = auditBy(source, actor.name, entry.repeat);
  ensure(
    sameJson([source.item, original?.outcome, original?.timing], [dossier.item, entry.outcome, entry.timing]),
    "a carried audit is a copy of one on the same text",
  );
}

/** A follow-up only adds missing step statuses, and cannot move the first fault or follow the reveal. */
export function checkFollowUp(state: State, entry: EntryOf<"follow-up">): void {
  const dossier = dossierAt(state, entry);
  const outcome = auditBy(dossier, entry.actor, entry.repeat)?.outcome;
  ensure(outcome?.status === "judged" && "verdict" in outcome.audit, "a follow-up follows an audit");
  checkSteps(dossier, entry.steps);
  const { audit } = outcome;
  const firstFault = audit.verdict === "VALID" ? Number.POSITIVE_INFINITY : (faultedSteps(audit)[0] ?? 0);
  const changesAudit = entry.steps.some(
    ({ step, status }) =>
      audit.steps.some((filed) => filed.step === step) || (status === "FAULTY" && step < firstFault),
  );
  if (changesAudit || roundNamed(state.study, entry.round).reveal) throw finalAudit(dossier, entry.actor);
}

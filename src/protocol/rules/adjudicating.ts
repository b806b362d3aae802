/** Rules for disputes, responses and rulings. */
import { certificateHolds } from "../../checker/index.js";
import { inheritsRulings } from "../adjudicated-key.js";
import { sameJson } from "../canonical.js";
import { keyFinding, nextQuestion } from "../disputes.js";
import { type Dispute, type Dossier, disputeIn, standingOf } from "../dossier.js";
import type { EntryOf } from "../entries.js";
import { CorrigendaError } from "../errors.js";
import { barToRuling, basisOf } from "../independence.js";
import { actorNamed } from "../roster.js";
import { type Finding, type Replacement, sameFinding } from "../ruling.js";
import { nextSpotCheck } from "../spot-checks.js";
import { dossierAt, roundNamed, type State, type Study } from "../state.js";
import { ensure, isAscending } from "./refusal.js";

export const nextDisputeId = ({ study }: State): string => `d${study.disputes + 1}`;

function checkPart({ item }: Dossier, part: "step" | "choice", number: number): void {
  const count = (part === "step" ? item.steps : item.choices)?.length ?? 0;
  if (number <= count) return;
  const nextStep = count > 0 ? `Name a ${part} from 1 to ${count}.` : `This item has no ${part}s, so name none.`;
  throw new CorrigendaError("NO_SUCH_PART", `The item has no ${part} ${number}.`, nextStep);
}

function checkFinding(dossier: Dossier, step: number | null, finding: Finding): void {
  const [fits, advice] = dossier.item.steps
    ? [finding.kind !== "answer", "This question is about steps: find faulty, valid, ambiguous or unresolved."]
    : [
        finding.kind !== "faulty" && finding.kind !== "valid",
        "This question asks for the answer: give it with --answer.",
      ];
  if (!fits)
    throw new CorrigendaError("BAD_FINDING", `The finding "${finding.kind}" does not answer this question.`, advice);
  if (finding.kind !== "faulty") return;
  ensure(
    isAscending(finding.steps) && (step === null || finding.steps.length === 0),
    "only a whole-item finding lists steps",
  );
  for (const named of finding.steps) checkPart(dossier, "step", named);
}

/** The disputes that asked the same question about the same item in an earlier round. */
function originals(
  state: State,
  dossier: Dossier,
  from: { round: string; label: number },
  step: number | null,
): Dispute[] {
  const source = dossierAt(state, from);
  return inheritsRulings(dossier, source) ? source.disputes.filter((dispute) => dispute.step === step) : [];
}

function checkObjection(state: State, entry: EntryOf<"dispute">, dossier: Dossier): void {
  ensure(entry.objection, "an objection has a reason");
  actorNamed(state.study, entry.objection.actor);
  checkFinding(dossier, entry.step, entry.objection.claim);
  const pending = dossier.disputes.find(
    (other) =>
      other.step === entry.step &&
      other.further === entry.further &&
      other.kind !== "spot-check" &&
      standingOf(other) === "open",
  );
  if (!pending) return;
  const nextStep = `Have it ruled on: corrigenda rule ${pending.dispute}`;
  throw new CorrigendaError("ALREADY_OPEN", `That question is open already, as dispute ${pending.dispute}.`, nextStep);
}

export function checkDispute(state: State, entry: EntryOf<"dispute">): void {
  const dossier = dossierAt(state, entry);
  const { kind, step } = entry;
  ensure(dossier.key, "disputes open only after reveal");
  ensure(entry.dispute === nextDisputeId(state), "disputes are numbered in order");
  if (step !== null) checkPart(dossier, "step", step);
  ensure(
    entry.lints?.every(({ certificate }) => !certificate || certificateHolds(certificate)) ?? true,
    "a certificate must hold",
  );
  if (kind === "spot-check") {
    const drawn = nextSpotCheck(state, roundNamed(state.study, entry.round));
    ensure(step === null && drawn?.label === entry.label, "spot checks follow their permanent order");
  } else if (entry.carriedFrom) {
    ensure(
      originals(state, dossier, entry.carriedFrom, step).length > 0,
      "a carried dispute is a copy of one on the same text and key",
    );
  } else if (kind === "objection") {
    checkObjection(state, entry, dossier);
  } else if (kind === "lint") {
    ensure(step === null && entry.lints?.length, "a lint says what failed");
  } else {
    ensure(sameJson(nextQuestion(dossier), { kind, step }), "a dispute follows from the audits");
  }
}

function checkNotRuled(dispute: Dispute): void {
  if (standingOf(dispute) !== "ruled") return;
  const nextStep = `To reopen it: corrigenda object ${dispute.dispute} --by SPEC --reason "…"`;
  throw new CorrigendaError(
    "ALREADY_RULED",
    `Dispute ${dispute.dispute} is ruled on, and the ruling stands.`,
    nextStep,
  );
}

export function checkMayRespond(study: Study, dispute: Dispute, actor: string): void {
  const { round, dispute: id } = dispute;
  const { author } = roundNamed(study, round).seal;
  if (actor !== author) {
    const message = `Only the author accepts or contests, and the author of round ${round} is ${author}.`;
    throw new CorrigendaError("NOT_THE_AUTHOR", message, `Respond with --by ${author}, or rule: corrigenda rule ${id}`);
  }
  checkNotRuled(dispute);
  if (dispute.kind !== "spot-check" && !dispute.response) return;
  const why = dispute.response ? "has the author's response already" : "is a spot check, which is judged afresh";
  throw new CorrigendaError("NO_RESPONSE_DUE", `Dispute ${id} ${why}.`, `Have it ruled on: corrigenda rule ${id}`);
}

/** Accepting amends the key. An author who could accept their own key would close the dispute in their favour. */
export function isConcession({ key }: Dossier, { step, further }: Dispute, accepts: Finding): boolean {
  if (!key || accepts.kind === "unresolved") return false;
  const keyed: Finding = further ? { kind: "valid" } : keyFinding(key, step);
  const namesNoStep = accepts.kind === "faulty" && accepts.steps.length === 0;
  return namesNoStep ? keyed.kind !== "faulty" : !sameFinding(keyed, accepts);
}

export function checkResponse(state: State, entry: EntryOf<"response">): void {
  const dossier = dossierAt(state, entry);
  const dispute = disputeIn(dossier, entry.dispute);
  checkMayRespond(state.study, dispute, entry.actor);
  if (entry.accepts) checkFinding(dossier, dispute.step, entry.accepts);
  if (entry.accepts && !entry.carriedFrom && !isConcession(dossier, dispute, entry.accepts)) {
    const message = "To accept is to concede that the sealed key is wrong, and this finding does not say so.";
    throw new CorrigendaError(
      "NOT_A_CONCESSION",
      message,
      "To stand by the key, use --contest. To concede, say what is right with --finding or --answer.",
    );
  }
  if (!entry.carriedFrom) return;
  const earlier = originals(state, dossier, entry.carriedFrom, dispute.step);
  ensure(
    earlier.some(({ response }) => response && sameJson(response.accepts, entry.accepts)),
    "a carried response is a copy",
  );
}

function checkReplacement(dossier: Dossier, replacement: Replacement): void {
  if (replacement.part !== "problem") checkPart(dossier, replacement.part, replacement.number);
}

function substanceOf({ actor, finding, reason, replacements, basis, panel }: EntryOf<"ruling">): unknown {
  return { actor, finding, reason, replacements, basis, panel };
}

export function checkRuling(state: State, entry: EntryOf<"ruling">): void {
  const dossier = dossierAt(state, entry);
  const { study } = state;
  const dispute = disputeIn(dossier, entry.dispute);
  const round = roundNamed(study, entry.round);
  const actor = actorNamed(study, entry.actor);
  const bar = barToRuling(study, round, actor);
  if (bar) throw bar;
  checkNotRuled(dispute);
  const own = dispute.rulings.find((earlier) => actorNamed(study, earlier.actor).identity === actor.identity);
  // Once a deviation has shrunk the panel to those who have ruled, one of them rules again to close the dispute.
  const isClosing = own?.actor === actor.name && dispute.rulings.length >= entry.panel.size;
  if (own && !isClosing) {
    const nextStep = `It waits for other members of the panel of ${study.plan.panel.size}.`;
    throw new CorrigendaError("ALREADY_RULED", `${actor.name} has ruled on dispute ${entry.dispute}.`, nextStep);
  }
  checkFinding(dossier, dispute.step, entry.finding);
  for (const replacement of entry.replacements ?? []) checkReplacement(dossier, replacement);
  if (entry.carriedFrom) {
    const earlier = originals(state, dossier, entry.carriedFrom, dispute.step).flatMap(({ rulings }) => rulings);
    ensure(
      earlier.some((ruling) => sameJson(substanceOf(ruling), substanceOf(entry))),
      "a carried ruling is a copy",
    );
    return;
  }
  ensure(sameJson(entry.panel, study.plan.panel), "a ruling follows the plan's panel");
  ensure(
    entry.basis === "related" || basisOf(study, round, actor, dispute) === "independent",
    "a related ruling says so",
  );
}

/** Brings the state up to date with an entry that the rules have accepted. */
import { adjudicate } from "./adjudicated-key.js";
import { agreesWith } from "./audit.js";
import { addToDossier, auditBy, type Dossier, type FiledAudit, openDossier, standingOf } from "./dossier.js";
import type { Entry, EntryOf, ItemEntry } from "./entries.js";
import { actorNamed } from "./roster.js";
import { nextSpotCheck, plannedSpotChecks } from "./spot-checks.js";
import { dossierAt, type Enrolment, enrolmentOf, type Round, roundNamed, type State, type Study } from "./state.js";
import { recordSpending } from "./traffic.js";

export function beginStudy({
  id,
  publicKey,
  time,
  plan,
}: Pick<EntryOf<"study">, "id" | "publicKey" | "time" | "plan">): Study {
  return {
    id,
    publicKey,
    created: time,
    plan,
    deviations: [],
    actors: [],
    rounds: [],
    disputes: 0,
    spending: [],
    timestamps: 0,
  };
}

function beginRound(seal: EntryOf<"seal">): Round {
  return {
    id: seal.round,
    seal,
    status: "sealed",
    itemsRecorded: 0,
    keysRecorded: 0,
    auditors: [],
    adjudicators: [],
    mismatches: [],
    checked: { claims: 0, items: 0 },
    disputes: { open: 0, conceded: 0, ruled: 0 },
    unanswered: 0,
    unresolved: 0,
    spotChecksDue: 0,
    spotChecks: { open: 0, conceded: 0, ruled: 0 },
    draws: 0,
    amended: { confirmed: 0, conceded: 0 },
  };
}

function enrolled(round: Round, actor: string): Enrolment {
  const known = enrolmentOf(round, actor);
  if (known) return known;
  const enrolment = { actor, repeats: 0, target: 0, answered: 0, noVerdict: 0, agreed: 0, carried: 0, timings: [] };
  round.auditors.push(enrolment);
  return enrolment;
}

type RoundEntry = Exclude<Extract<Entry, { round: string }>, ItemEntry | { type: "seal" }>;

function foldRoundEntry(state: State, round: Round, entry: RoundEntry): void {
  switch (entry.type) {
    case "enrolment": {
      const enrolment = enrolled(round, entry.actor);
      const { repeats, target } = entry;
      Object.assign(enrolment, { repeats, target, closedOut: undefined });
      return;
    }
    case "packet":
    case "reply":
    case "call-failed": {
      if (actorNamed(state.study, entry.actor).channel !== "api") return;
      const answered = entry.type !== "packet" && entry.packet ? state.packet(entry.packet) : undefined;
      recordSpending(state.study.spending, entry, answered);
      return;
    }
    case "design-guess":
      enrolled(round, entry.actor).designGuess = entry.text;
      return;
    case "close-out":
      enrolled(round, entry.actor).closedOut = entry.reason;
      return;
    case "nonce":
      round.nonce = entry;
      return;
    case "mismatch":
      round.mismatches.push(entry);
      round.status = "mismatch";
      return;
    case "withheld":
      round.withheld = entry;
      round.status = "withheld";
      return;
    case "reveal":
      round.reveal = entry;
      round.status = entry.status;
      round.spotChecksDue = plannedSpotChecks(state.study.plan, round);
  }
}

export function foldEntry(state: State, entry: Exclude<Entry, ItemEntry>): void {
  const { study } = state;
  switch (entry.type) {
    case "study":
      return;
    case "plan":
      study.plan = entry.plan;
      if (study.rounds.length > 0)
        study.deviations.push({ seq: entry.seq, time: entry.time, reason: entry.reason ?? "" });
      return;
    case "actor": {
      const { type, seq, time, prev, ...actor } = entry;
      study.actors = [...study.actors.filter(({ name }) => name !== actor.name), actor];
      return;
    }
    case "seal":
      study.rounds.push(beginRound(entry));
      return;
    case "timestamp":
      study.timestamps += 1;
      return;
    default:
      foldRoundEntry(state, roundNamed(study, entry.round), entry);
  }
}

function countAudit(round: Round, dossier: Dossier, entry: FiledAudit): void {
  const enrolment = enrolled(round, entry.actor);
  // Only a no-verdict can be replaced.
  if (auditBy(dossier, entry.actor, entry.repeat)) enrolment.noVerdict -= 1;
  enrolment[entry.outcome.status === "no-verdict" ? "noVerdict" : "answered"] += 1;
  if (entry.carriedFrom) enrolment.carried += 1;
  if (!enrolment.timings.includes(entry.timing)) enrolment.timings.push(entry.timing);
  if (dossier.key && agreesWith(dossier.key, entry.outcome)) enrolment.agreed += 1;
  if (!entry.checker?.claims) return;
  round.checked.claims += entry.checker.claims;
  round.checked.items += 1;
}

/** Adds an item's share to the round's tallies, or with `sign` -1 takes it out before the item changes. */
function tally(round: Round, dossier: Dossier, sign: 1 | -1): void {
  if (!dossier.key || dossier.disputes.length === 0) return;
  for (const dispute of dossier.disputes) {
    const isSpotCheck = dispute.kind === "spot-check";
    (isSpotCheck ? round.spotChecks : round.disputes)[standingOf(dispute)] += sign;
    if (!isSpotCheck && !dispute.response && !dispute.decision) round.unanswered += sign;
    if (dispute.decision?.finding.kind === "unresolved") round.unresolved += sign;
  }
  const { basis } = adjudicate(dossier, dossier.key);
  if (basis) round.amended[basis === "conceded" ? "conceded" : "confirmed"] += sign;
}

export function foldItemEntry(state: State, entry: ItemEntry): Dossier {
  const round = roundNamed(state.study, entry.round);
  if (entry.type === "item") {
    round.itemsRecorded += 1;
    return openDossier(entry);
  }
  if (entry.type === "dispute") {
    state.study.disputes += 1;
    if (entry.kind === "spot-check") round.draws = nextSpotCheck(state, round)?.draws ?? round.draws;
  }
  const dossier = dossierAt(state, entry);
  if (entry.type === "audit") countAudit(round, dossier, entry);
  if (entry.type === "ruling" && !round.adjudicators.includes(entry.actor)) round.adjudicators.push(entry.actor);
  if (entry.type === "key") {
    round.keysRecorded += 1;
    for (const { actor, outcome } of dossier.audits)
      if (agreesWith(entry.key, outcome)) enrolled(round, actor).agreed += 1;
  }
  tally(round, dossier, -1);
  addToDossier(dossier, entry);
  tally(round, dossier, 1);
  return dossier;
}

/** The one place that decides whether an entry may follow. Writing and verifying both go through `admit`. */
import type { Dossier } from "../dossier.js";
import type { Entry, ItemEntry } from "../entries.js";
import { foldEntry, foldItemEntry } from "../fold.js";
import { actorNamed } from "../roster.js";
import { dossierAt, enrolmentOf, type Round, roundNamed, type State, type Study } from "../state.js";
import { checkDispute, checkResponse, checkRuling } from "./adjudicating.js";
import { checkAudit, checkEnrolment, checkFollowUp, checkHasFiled, checkTraffic } from "./auditing.js";
import { ensure } from "./refusal.js";
import { checkKey, checkOpening } from "./revealing.js";
import { checkActor, checkItem, checkPlan, checkSeal } from "./setup.js";

/** A round whose seal or reveal has begun and is not complete. */
export function unfinishedRound({ rounds }: Study): Round | undefined {
  return rounds.find(
    ({ seal, reveal, itemsRecorded, keysRecorded }) => itemsRecorded < seal.items || (reveal && keysRecorded < seal.items),
  );
}

function checkStudyEntry(state: State, entry: Exclude<Entry, ItemEntry>): void {
  const { study } = state;
  switch (entry.type) {
    case "study":
      return ensure(false, "a study begins once");
    case "plan":
      return checkPlan(study, entry);
    case "actor":
      return checkActor(study, entry);
    case "seal":
      return checkSeal(study, entry);
    case "enrolment":
      return checkEnrolment(study, entry);
    case "packet":
    case "reply":
    case "call-failed":
      return checkTraffic(state, entry);
    case "design-guess":
      ensure(enrolmentOf(roundNamed(study, entry.round), entry.actor)?.designGuess === undefined, "an auditor guesses once");
      return checkHasFiled(study, entry);
    case "close-out":
      return ensure(enrolmentOf(roundNamed(study, entry.round), actorNamed(study, entry.actor).name), "only an auditor is closed out");
    case "nonce":
    case "mismatch":
    case "withheld":
    case "reveal":
      return checkOpening(study, entry);
    case "timestamp":
      return;
  }
}

function checkItemEntry(state: State, entry: Exclude<ItemEntry, { type: "item" }>, dossier: Dossier): void {
  switch (entry.type) {
    case "audit":
      return checkAudit(state, entry, dossier);
    case "follow-up":
      return checkFollowUp(state.study, entry, dossier);
    case "key":
      return checkKey(state.study, entry, dossier);
    case "dispute":
      return checkDispute(state, entry, dossier);
    case "response":
      return checkResponse(state, entry, dossier);
    case "ruling":
      return checkRuling(state, entry, dossier);
  }
}

/** Throws the reason, or brings the state up to date and returns the item's dossier if the entry has one. */
export function admit(state: State, entry: Entry): Dossier | undefined {
  const unfinished = unfinishedRound(state.study);
  const continuesIt = (entry.type === "item" || entry.type === "key") && entry.round === unfinished?.id;
  ensure(!unfinished || continuesIt, "nothing interrupts a seal or a reveal");
  if (!("label" in entry)) {
    checkStudyEntry(state, entry);
    foldEntry(state, entry);
    return undefined;
  }
  if (entry.type === "item") {
    checkItem(state.study, entry);
    return foldItemEntry(state, entry);
  }
  checkItemEntry(state, entry, dossierAt(state, entry));
  return foldItemEntry(state, entry);
}

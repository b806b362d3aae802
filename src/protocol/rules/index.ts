/** The one place that decides whether an entry may follow. Writing and verifying both go through `admit`. */
import type { Dossier } from "../dossier.js";
import type { Entry, EntryOf, EntryType } from "../entries.js";
import { foldEntry, foldItemEntry } from "../fold.js";
import type { Round, State, Study } from "../state.js";
import { checkDispute, checkResponse, checkRuling } from "./adjudicating.js";
import {
  checkAudit,
  checkCloseOut,
  checkDesignGuess,
  checkEnrolment,
  checkFollowUp,
  checkTraffic,
} from "./auditing.js";
import { ensure } from "./refusal.js";
import { checkKey, checkOpening } from "./revealing.js";
import { checkActor, checkItem, checkPlan, checkSeal } from "./setup.js";

/** A round whose seal or reveal has begun and is not complete. */
export function unfinishedRound({ rounds }: Study): Round | undefined {
  return rounds.find(
    ({ seal, reveal, itemsRecorded, keysRecorded }) =>
      itemsRecorded < seal.items || (reveal && keysRecorded < seal.items),
  );
}

/** One rule for each type of entry. A rule throws the reason why its entry may not follow. */
const RULES: { [Type in EntryType]: (state: State, entry: EntryOf<Type>) => void } = {
  study: () => ensure(false, "a study begins once"),
  plan: checkPlan,
  actor: checkActor,
  seal: checkSeal,
  item: checkItem,
  enrolment: checkEnrolment,
  packet: checkTraffic,
  reply: checkTraffic,
  "call-failed": checkTraffic,
  audit: checkAudit,
  "follow-up": checkFollowUp,
  "design-guess": checkDesignGuess,
  "close-out": checkCloseOut,
  nonce: checkOpening,
  mismatch: checkOpening,
  withheld: checkOpening,
  reveal: checkOpening,
  key: checkKey,
  dispute: checkDispute,
  response: checkResponse,
  ruling: checkRuling,
  // Whether to trust a token depends on who verifies, so it is no rule of the ledger.
  timestamp: () => undefined,
};

function check<Type extends EntryType>(state: State, type: Type, entry: EntryOf<Type>): void {
  RULES[type](state, entry);
}

/** Throws the reason, or brings the state up to date and returns the item's dossier if the entry has one. */
export function admit(state: State, entry: Entry): Dossier | undefined {
  const unfinished = unfinishedRound(state.study);
  const continuesIt = (entry.type === "item" || entry.type === "key") && entry.round === unfinished?.id;
  ensure(!unfinished || continuesIt, "nothing interrupts a seal or a reveal");
  check(state, entry.type, entry);
  if ("label" in entry) return foldItemEntry(state, entry);
  foldEntry(state, entry);
  return undefined;
}

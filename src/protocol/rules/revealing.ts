/** Rules for opening a key. */
import { honours } from "../commitment.js";
import type { EntryOf } from "../entries.js";
import { CorrigendaError } from "../errors.js";
import { dossierAt, type Round, roundNamed, type State, type Study } from "../state.js";
import { shellWord } from "../wording.js";
import { auditsOwed } from "../work.js";
import { ensure } from "./refusal.js";

function checkAuditsAreIn(study: Study, round: Round): void {
  if (round.reveal) {
    const nextStep = `See what it opened: corrigenda disputes ${round.id}`;
    throw new CorrigendaError("ALREADY_REVEALED", `The key of round ${round.id} is revealed already.`, nextStep);
  }
  const owed = auditsOwed(study, round);
  if (owed.length === 0) return;
  const waiting = owed.map(({ actor, count }) => `${actor.name} (${count} to go)`).join(", ");
  const closeOuts = owed.map(({ actor }) => `--close-out ${shellWord(actor.name)}`).join(" ");
  throw new CorrigendaError(
    "AUDITS_PENDING",
    `Round ${round.id} is still blind: it waits for the audits of ${waiting}.`,
    `See how to file them: corrigenda status\nOr stop waiting: corrigenda reveal ${round.id} ${closeOuts} --reason "…"`,
  );
}

export function checkMayReveal(study: Study, round: Round): void {
  checkAuditsAreIn(study, round);
  if (!study.plan.nonce || round.nonce) return;
  throw new CorrigendaError(
    "NONCE_NEEDED",
    `The plan asks an outsider for a nonce before round ${round.id} is revealed.`,
    `Ask someone outside the study for any text: corrigenda reveal ${round.id} --nonce TEXT --nonce-from NAME`,
  );
}

export function checkOpening({ study }: State, entry: EntryOf<"nonce" | "mismatch" | "withheld" | "reveal">): void {
  const round = roundNamed(study, entry.round);
  if (entry.type === "nonce" || entry.type === "withheld") {
    checkAuditsAreIn(study, round);
    if (!round[entry.type]) return;
    const message =
      entry.type === "nonce" ? "has its nonce, and a second could steer the spot checks" : "is withheld already";
    throw new CorrigendaError(
      "ALREADY_RECORDED",
      `Round ${round.id} ${message}.`,
      `Reveal it: corrigenda reveal ${round.id}`,
    );
  }
  checkMayReveal(study, round);
  const isVerified = entry.type === "reveal" && entry.status === "verified";
  ensure(isVerified === honours(entry.found, round.seal.commitment), "a key is verified exactly when its bytes match");
  if (entry.type === "mismatch") return;
  ensure(isVerified || entry.reason, "going on with a mismatch needs a reason");
  ensure(round.seal.custody === "vault" || entry.reading, "an author-kept key needs a confirmed reading");
}

export function checkKey(state: State, { round, label, key }: EntryOf<"key">): void {
  const dossier = dossierAt(state, { round, label });
  ensure(roundNamed(state.study, round).reveal && !dossier.key, "each item gets one key, at reveal");
  const { steps } = dossier.item;
  ensure("verdict" in key === Boolean(steps), "a key must be of its round's kind");
  if (!("verdict" in key)) return;
  ensure(key.verdict === "FAULTY" || key.defects.length === 0, "a VALID key has no defect");
  const isInOrder = key.defects.every(({ step }, index) => step >= (key.defects[index - 1]?.step ?? 1));
  ensure(
    isInOrder && (key.defects.at(-1)?.step ?? 0) <= (steps?.length ?? 0),
    "a key names its item's steps, in order",
  );
}

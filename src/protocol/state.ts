/** What the rules may look up: a summary of the study that stays small, and single items and packets. */
import type { Timing } from "./audit.js";
import type { CommitmentStatus } from "./commitment.js";
import type { Dossier, Standing } from "./dossier.js";
import type { EntryOf } from "./entries.js";
import { CorrigendaError } from "./errors.js";
import type { Roster } from "./roster.js";
import type { PacketHeader, Spending } from "./traffic.js";

export interface Enrolment {
  actor: string;
  repeats: number;
  target: number;

  /** Verdicts, answers and the checker's silences. */
  answered: number;
  noVerdict: number;
  /** How many of the answered match the sealed key, once it is revealed. */
  agreed: number;
  carried: number;
  timings: Timing[];
  /** The reason, while the auditor is closed out. */
  closedOut?: string;
  designGuess?: string;
}

export type DisputeTally = Record<Standing, number>;

export interface Round {
  id: string;
  seal: EntryOf<"seal">;
  status: CommitmentStatus;
  /** Seal and reveal are atomic: nothing else may be written until these reach `seal.items`. */
  itemsRecorded: number;
  keysRecorded: number;
  auditors: Enrolment[];
  /** Everyone who has ruled in this round. */
  adjudicators: string[];
  nonce?: EntryOf<"nonce">;
  mismatches: EntryOf<"mismatch">[];
  withheld?: EntryOf<"withheld">;
  reveal?: EntryOf<"reveal">;
  /** How much the checker could evaluate. */
  checked: { claims: number; items: number };
  disputes: DisputeTally;
  /** Open disputes that the author has neither accepted nor contested. */
  unanswered: number;
  /** Disputes and spot checks that were ruled `unresolved`. */
  unresolved: number;
  spotChecks: DisputeTally;
  /** How many the plan asked for at reveal. */
  spotChecksDue: number;
  /** How many draws of the spot-check order have been used. */
  draws: number;
  /** Items whose key is amended, by a ruling or only by a concession. */
  amended: { confirmed: number; conceded: number };
}

export interface Study extends Roster {
  id: string;
  publicKey: string;
  created: string;
  deviations: { seq: number; time: string; reason: string }[];
  rounds: Round[];
  disputes: number;
  spending: Spending[];
  timestamps: number;
}

export interface State {
  study: Study;
  dossier(round: string, label: number): Dossier | undefined;
  packet(seq: number): PacketHeader | undefined;
}

export function roundNamed(study: Study, id: string): Round {
  const round = study.rounds.find((candidate) => candidate.id === id);
  if (round) return round;
  const known = study.rounds.map((other) => other.id).join(", ");
  const hint = known ? `Its rounds are: ${known}.` : "None is sealed yet. See what to do next: corrigenda status";
  throw new CorrigendaError("UNKNOWN_ROUND", `This study has no round ${id}.`, hint);
}

export function dossierAt(state: State, { round, label }: { round: string; label: number }): Dossier {
  const dossier = state.dossier(round, label);
  if (dossier) return dossier;
  const { items } = roundNamed(state.study, round).seal;
  throw new CorrigendaError("UNKNOWN_ITEM", `Round ${round} has no item ${label}.`, `Its items are 1 to ${items}.`);
}

export function enrolmentOf(round: Round, actor: string): Enrolment | undefined {
  return round.auditors.find((enrolment) => enrolment.actor === actor);
}

/** The round, with any other that was made from the same records. */
export function withCompanions(study: Study, round: Round): Round[] {
  return study.rounds.filter(
    (other) => other === round || other.id === round.seal.companion || other.seal.companion === round.id,
  );
}

/** Rounds that no later release of their data set has replaced. */
export function currentRounds(study: Study): Round[] {
  return study.rounds.filter(({ id }) => !study.rounds.some(({ seal }) => seal.supersedes === id));
}

export const sizeOf = (tally: DisputeTally): number => tally.open + tally.conceded + tally.ruled;

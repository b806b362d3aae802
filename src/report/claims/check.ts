import type { Round, Study } from "../../protocol/state.js";
import type { Claim, Results } from "../model.js";
import type { RoundTally } from "../round-tally.js";

export interface Facts {
  study: Study;
  /** Those that no later release has replaced. */
  rounds: Round[];
  /** One for each of them that is revealed. */
  tallies: RoundTally[];
  results: Results;
  /** For each time stamp: the `seq` of the head that it covers, and its own. */
  timestamps: { covers: number; seq: number }[];
}

export interface Check {
  id: string;
  claim: string;
  /** `alternative` is the explanation that stays open if the claim does not hold. */
  judge(facts: Facts): Pick<Claim, "holds" | "text"> & { alternative?: string };
}

export const NOT_REVEALED = { holds: false, text: "No key is revealed." };

export const idsOf = (rounds: Round[]): string[] => rounds.map(({ id }) => id);

import { CorrigendaError } from "../../protocol/errors.js";
import { currentRounds, roundNamed, sizeOf } from "../../protocol/state.js";
import { writeStudy } from "../context.js";
import type { StudyOptions } from "../options.js";
import { drawSpotChecks } from "../round/filing.js";
import { type RoundStatus, roundStatus } from "../status.js";

export interface SpotCheckOptions extends StudyOptions {
  /** Default: every revealed round. */
  round?: string;
  /** How many further items to take from each round's permanent order. */
  more: number;
}

export function spotCheck(options: SpotCheckOptions): Promise<RoundStatus[]> {
  return writeStudy(options, (transaction) => {
    const { study } = transaction;
    const rounds = (options.round ? [roundNamed(study, options.round)] : currentRounds(study)).filter(
      ({ reveal }) => reveal,
    );
    if (rounds.length === 0) {
      throw new CorrigendaError(
        "NOT_REVEALED",
        "Spot checks are drawn only after reveal.",
        "See what is owed: corrigenda status",
      );
    }
    for (const round of rounds) drawSpotChecks(transaction, round.id, sizeOf(round.spotChecks) + options.more);
    return rounds.map((round) => roundStatus(study, round));
  });
}

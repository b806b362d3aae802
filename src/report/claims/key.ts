/** Claims about whether the key was right. */
import { actorNamed } from "../../protocol/roster.js";
import { BASES } from "../../protocol/ruling.js";
import { counted, withCommas } from "../../protocol/wording.js";
import { distinct, sumOf } from "../collections.js";
import { fraction, listed, roundsNamed, sentences, span } from "../figures.js";
import { type Check, type Facts, NOT_REVEALED } from "./check.js";

const keyErrorsFound: Check = {
  id: "key-errors",
  claim: "The sealed key has errors that a ruling confirms.",
  judge({ results: { keyErrors } }) {
    const { items, confirmed, conceded, open } = keyErrors;
    if (items === 0) return NOT_REVEALED;
    return {
      holds: confirmed > 0,
      text: sentences(
        `Rulings amend ${withCommas(confirmed)} of ${counted(items, "item")}.`,
        conceded > 0 && `The author conceded ${counted(conceded, "item")} that no ruling amends.`,
        open > 0 && `An open dispute is no finding, and ${withCommas(open)} ${open === 1 ? "is" : "are"} open.`,
        confirmed + conceded === 0 && "That does not show that the key is right.",
      ),
    };
  },
};

const errorRate: Check = {
  id: "error-rate",
  claim: "The sealed key's error rate is estimated from a random sample.",
  judge({ results: { keyErrors } }) {
    const { items, estimate, spotChecks, unsampledRounds } = keyErrors;
    if (items === 0) return NOT_REVEALED;
    const ruled = `Spot checks ruled: ${withCommas(spotChecks.ruled)}.`;
    return {
      holds: estimate !== null && unsampledRounds.length === 0,
      text:
        estimate && unsampledRounds.length === 0
          ? `${ruled} The 95% interval is ${span(estimate.low, estimate.high)}, taking the rulings as right.`
          : `${ruled} None speaks for ${roundsNamed(unsampledRounds)}, and ruled disputes are not a sample.`,
      alternative: "Errors that the key and every auditor share open no dispute, and may be many.",
    };
  },
};

const itemsInRounds = ({ tallies }: Facts): number => sumOf(tallies, ({ round }) => round.seal.items);

const accuracy: Check = {
  id: "accuracy",
  claim: "The scores measure accuracy, not only agreement with a key.",
  judge(facts) {
    const judged = { count: sumOf(facts.tallies, ({ judgedAfresh }) => judgedAfresh), of: itemsInRounds(facts) };
    if (judged.of === 0) return NOT_REVEALED;
    const holds = judged.count === judged.of;
    return {
      holds,
      text: sentences(
        `An independent adjudicator judged ${fraction(judged)} items afresh.`,
        holds
          ? "Scores against the adjudicated key are as right as those rulings."
          : "On the rest, a score is agreement with a key that may be wrong.",
      ),
      alternative: "An auditor that agrees with the key may share its mistakes.",
    };
  },
};

const independence: Check = {
  id: "independent-adjudication",
  claim: "An independent adjudicator made every decision.",
  judge({ study, tallies }) {
    if (tallies.length === 0) return NOT_REVEALED;
    const [independent = 0, related = 0, conceded = 0] = BASES.map((basis) =>
      sumOf(tallies, ({ decisions }) => decisions[basis]),
    );
    if (independent + related + conceded === 0) return { holds: false, text: "No adjudicator has decided anything." };
    const judges = distinct(tallies.flatMap(({ round }) => round.adjudicators));
    const models = judges.filter((name) => actorNamed(study, name).channel !== "human");
    return {
      holds: related + conceded === 0,
      text: sentences(
        `Decisions: ${withCommas(independent)} independent, ${withCommas(related)} by a related adjudicator, ${withCommas(conceded)} conceded by the author.`,
        judges.length > 0 ? `Ruled by ${listed(judges)}.` : "No adjudicator has ruled.",
        models.length > 0 && `Rulings by ${listed(models)} are a model's judgment.`,
      ),
      alternative: "An author may concede, and a related adjudicator rule, for reasons other than the truth.",
    };
  },
};

const completeness: Check = {
  id: "disputes-decided",
  claim: "Every dispute is decided.",
  judge({ results: { keyErrors } }) {
    const { items, open, unresolved } = keyErrors;
    if (items === 0) return NOT_REVEALED;
    const holds = open + unresolved === 0;
    return {
      holds,
      text: holds
        ? "No dispute is open or unresolved."
        : `Disputes open: ${withCommas(open)}; unresolved: ${withCommas(unresolved)}. Their items keep the sealed label.`,
      alternative: "Where an auditor and the key still differ, either may be the one that is wrong.",
    };
  },
};

export const KEY_CHECKS = [keyErrorsFound, errorRate, accuracy, independence, completeness];

/** Claims about how far the results carry: the tasks, the actors and the replication. */
import type { Actor } from "../../protocol/actor.js";
import { actorNamed } from "../../protocol/roster.js";
import type { Round, Study } from "../../protocol/state.js";
import { counted } from "../../protocol/wording.js";
import { addTo, distinct } from "../collections.js";
import { listed, roundsNamed, sentences } from "../figures.js";
import { dataSetOf } from "../revealed-item.js";
import { type Check, type Facts, idsOf, NOT_REVEALED } from "./check.js";

/** From here on, a 95% interval is at most ten points wide on either side. */
const ENOUGH_ITEMS = 100;

const partiesOf = ({ study, rounds }: Facts): Actor[] =>
  distinct(rounds.flatMap(({ seal, auditors }) => [seal.author, ...auditors.map(({ actor }) => actor)])).map((name) =>
    actorNamed(study, name),
  );

const namesOf = (actors: { name: string }[]): string => listed(actors.map(({ name }) => name));

const isFromHiddenSeed = (study: Study, { seal }: Round): boolean =>
  actorNamed(study, seal.author).channel === "generator" && Boolean(seal.scheduled && study.plan.generator);

const size: Check = {
  id: "task-size",
  claim: "The task set is large enough to give agreement to within ten points.",
  judge({ results: { keyErrors, auditors } }) {
    if (keyErrors.items === 0) return NOT_REVEALED;
    const few = auditors.filter(({ vsSealedKey }) => {
      const { low, high } = vsSealedKey?.verdict ?? { low: 0, high: 0 };
      return high - low > 0.2;
    });
    const isSmall = keyErrors.items < ENOUGH_ITEMS;
    return {
      holds: !isSmall && few.length === 0,
      text: sentences(
        `It has ${counted(keyErrors.items, "revealed item")}${isSmall ? `, which is small: that takes about ${ENOUGH_ITEMS}` : ""}.`,
        !isSmall && few.length > 0 && `Too few of them have a verdict from ${namesOf(few)}.`,
      ),
      alternative: "With so few items, differences between auditors may be chance.",
    };
  },
};

const fixedTasks: Check = {
  id: "fixed-tasks",
  claim: "No task was adapted to the results of an earlier round.",
  judge({ study, rounds }) {
    const followsResults = (round: Round): boolean =>
      study.rounds.some((earlier) => {
        if (dataSetOf(study, earlier) === dataSetOf(study, round) || earlier.seal.seq > round.seal.seq) return false;
        return Boolean(round.seal.past) || (earlier.reveal !== undefined && earlier.reveal.seq < round.seal.seq);
      });
    const adaptive = rounds.filter((round) => followsResults(round) && !isFromHiddenSeed(study, round));
    return {
      holds: adaptive.length === 0,
      text:
        adaptive.length === 0
          ? "Each task was sealed, or its seed committed, before this study revealed any other."
          : `The task set may be adaptive: earlier results were known before ${roundsNamed(idsOf(adaptive))}.`,
      alternative: "Later tasks may have been shaped by what earlier rounds showed.",
    };
  },
};

const unfamiliar: Check = {
  id: "unfamiliar-items",
  claim: "No auditor could have met these items before.",
  judge(facts) {
    const { study, rounds } = facts;
    const exposed = rounds.filter((round) => !isFromHiddenSeed(study, round));
    const remembering = facts.results.auditors.some(({ channel }) => channel !== "checker");
    return {
      holds: rounds.length > 0 && exposed.length === 0,
      text:
        exposed.length === 0
          ? "The generator made every item from a hidden seed, though the kinds of argument may be familiar."
          : `The ledger cannot show that the items of ${roundsNamed(idsOf(exposed))} are new: published and textbook items may be familiar from training.`,
      alternative: remembering
        ? "An auditor may have recalled an item, or its key, instead of checking it."
        : undefined,
    };
  },
};

const directChannels: Check = {
  id: "no-manual-relay",
  claim: "No message to or from a model was relayed by hand.",
  judge(facts) {
    const judges = distinct(facts.rounds.flatMap(({ adjudicators }) => adjudicators));
    const actors = distinct([...partiesOf(facts), ...judges.map((name) => actorNamed(facts.study, name))]);
    const relayed = actors.filter(({ channel }) => channel === "relay");
    return {
      holds: relayed.length === 0,
      text:
        relayed.length === 0
          ? "No actor took part by manual relay."
          : `${namesOf(relayed)} took part by manual relay. The ledger holds what was pasted, not what the chat held.`,
      alternative: "The relay, or what a chat remembered, may have changed a message or a reply.",
    };
  },
};

const unrelatedModels: Check = {
  id: "unrelated-models",
  claim: "No result rests on agreement between models that may be related.",
  judge(facts) {
    const models = partiesOf(facts).filter(({ channel }) => ["api", "relay", "log"].includes(channel));
    if (models.length < 2)
      return { holds: true, text: `${models.length === 0 ? "No model" : "Only one model"} wrote or audited.` };
    const families = new Map<string, Actor[]>();
    for (const model of models) addTo(families, model.family, model);
    const kin = [...families].filter(([, members]) => members.length > 1);
    return {
      holds: false,
      text: sentences(
        `${counted(models.length, "model")} of ${counted(families.size, "family", "families")} wrote or audited.`,
        ...kin.map(([family, members]) => `${namesOf(members)} are of one family (${family}).`),
        "Even models of different families are not independent samples.",
      ),
      alternative: "Models may agree because they share training data and blind spots.",
    };
  },
};

const selfReports: Check = {
  id: "no-self-reports",
  claim: "No figure rests on what an auditor says about itself.",
  judge({ results: { auditors } }) {
    const reporting = auditors.filter(({ calibration, nearMisses }) => calibration || nearMisses.length > 0);
    return {
      holds: reporting.length === 0,
      text:
        reporting.length === 0
          ? "The report holds no self-reported confidence or near miss."
          : `The confidence or near misses of ${namesOf(reporting)} are self-reports, not a view of hidden reasoning.`,
    };
  },
};

const replication: Check = {
  id: "replicated",
  claim: "Each format was run more than once for each author and auditor.",
  judge({ study, tallies }) {
    if (tallies.length === 0) return NOT_REVEALED;
    const runs = new Map<string, number>();
    for (const { seal, auditors } of tallies.map(({ round }) => round)) {
      for (const { actor, repeats } of auditors.filter((one) => actorNamed(study, one.actor).channel !== "checker")) {
        const items = seal.kind === "answer" ? "questions" : seal.format === "chain" ? "chains" : "short items";
        const run = `${actor} on ${items}${seal.author === "source" ? "" : ` by ${seal.author}`}`;
        runs.set(run, (runs.get(run) ?? 0) + repeats);
      }
    }
    if (runs.size === 0)
      return { holds: false, text: "No model or person audited; the checker gives the same result every time." };
    const once = [...runs].filter(([, count]) => count === 1).map(([run]) => run);
    return {
      holds: once.length === 0,
      text: once.length === 0 ? "Each had two or more rounds or repeats." : `Run once: ${listed(once, 4)}.`,
      alternative: "A format that was run once may come out otherwise when run again.",
    };
  },
};

export const DESIGN_CHECKS = [size, fixedTasks, unfamiliar, directChannels, unrelatedModels, selfReports, replication];

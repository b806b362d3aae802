/** Turns the tallies into each auditor's part of the report. */
import type { Actor } from "../../protocol/actor.js";
import { actorNamed } from "../../protocol/roster.js";
import { currentRounds, type Enrolment, enrolmentOf, type Round, type Study } from "../../protocol/state.js";
import { counted, withCommas } from "../../protocol/wording.js";
import { auditsOwed } from "../../protocol/work.js";
import { shareOf } from "../../stats/rate.js";
import { addTo, distinct, sumOf } from "../collections.js";
import type { AuditorReport, BothKeys, Split } from "../model.js";
import { revealedRounds } from "../revealed-item.js";
import type { AuditorTally } from "./auditor-tally.js";

type KeyName = keyof BothKeys<unknown>;

export function auditorsOf(study: Study): Actor[] {
  const names = currentRounds(study).flatMap(({ auditors }) => auditors.map(({ actor }) => actor));
  return distinct(names).map((name) => actorNamed(study, name));
}

function coverageOf(rounds: Round[]): string {
  const [claims, items] = [
    sumOf(rounds, ({ checked }) => checked.claims),
    sumOf(rounds, ({ checked }) => checked.items),
  ];
  return `evaluated ${counted(claims, "claim")} in ${counted(items, "item")}`;
}

function labelsOf(study: Study, { name, channel }: Actor, enrolments: Enrolment[]): string[] {
  const rounds = currentRounds(study);
  const owed = sumOf(
    rounds.flatMap((round) => auditsOwed(study, round)),
    ({ actor, count }) => (actor.name === name ? count : 0),
  );
  const carried = sumOf(enrolments, (enrolment) => enrolment.carried);
  const repeats = Math.max(...enrolments.map((enrolment) => enrolment.repeats));
  return [
    owed > 0 && `${withCommas(owed)} still owed`,
    channel === "checker" && coverageOf(rounds),
    channel === "checker" && 'silence counts as "no error found"',
    ...distinct(enrolments.flatMap(({ timings }) => timings)).filter((timing) => timing !== "blind"),
    carried > 0 && `${withCommas(carried)} carried from an earlier release`,
    repeats > 1 && `${repeats} repeats an item`,
    enrolments.some(({ closedOut }) => closedOut !== undefined) && "closed out",
  ].filter((label) => typeof label === "string");
}

function meanGroupF1(splits: Split[]): AuditorReport["meanGroupF1"] {
  const groups = splits.filter(({ by }) => by === "group");
  const mean = (key: KeyName): number | null =>
    groups.some((group) => group[key].f1 === null)
      ? null
      : sumOf(groups, (group) => group[key].f1 ?? 0) / groups.length;
  return groups.length < 2 ? null : { vsSealedKey: mean("vsSealedKey"), vsAdjudicatedKey: mean("vsAdjudicatedKey") };
}

export const scoredRounds = (study: Study, name: string): string[] =>
  revealedRounds(study).flatMap((round) => (enrolmentOf(round, name) ? [round.id] : []));

function describeAuditor(study: Study, tally: AuditorTally): AuditorReport {
  const actor = actorNamed(study, tally.name);
  const { name, channel, family } = actor;
  const enrolments = currentRounds(study).flatMap((round) => enrolmentOf(round, name) ?? []);
  const splits = tally.scores.splits();
  const vsSealedKey = tally.calibration.vsSealedKey.reliability();
  const vsAdjudicatedKey = tally.calibration.vsAdjudicatedKey.reliability();
  return {
    name,
    channel,
    family,
    answered: sumOf(enrolments, ({ answered }) => answered),
    noVerdict: sumOf(enrolments, ({ noVerdict }) => noVerdict),
    items: tally.items,
    noVerdictCauses: tally.noVerdictCauses,
    carried: sumOf(enrolments, ({ carried }) => carried),
    timings: distinct(enrolments.flatMap(({ timings }) => timings)),
    labels: labelsOf(study, actor, enrolments),
    ...(scoredRounds(study, name).length > 0 ? tally.scores.total() : { vsSealedKey: null, vsAdjudicatedKey: null }),
    rank: null,
    upheld: tally.upheld,
    meanGroupF1: meanGroupF1(splits),
    splits,
    calibration: vsSealedKey && vsAdjudicatedKey && { vsSealedKey, vsAdjudicatedKey },
    nearMisses: tally.nearMisses,
    logged: tally.logged.comparison(),
  };
}

const agreementOf = (auditor: AuditorReport, key: KeyName): number => {
  const scores = auditor[key];
  return (scores && shareOf(scores.verdict)) ?? -1;
};

/** Failed calls leave small gaps. An auditor with fewer of its field's items than this sat another test. */
const LEAST_RANKED_SHARE = 0.9;

/** The rounds and groups that an auditor met. Those of other fields met other items, and are no rivals. */
export const fieldOf = ({ splits }: Pick<AuditorReport, "splits">): string =>
  JSON.stringify(splits.filter(({ by }) => by === "round" || by === "group").map(({ by, name }) => [by, name]));

/** Ties share a rank. */
function rankAmong(rivals: AuditorReport[]): void {
  for (const auditor of rivals) {
    const place = (key: KeyName): number =>
      1 + rivals.filter((rival) => agreementOf(rival, key) > agreementOf(auditor, key)).length;
    auditor.rank = {
      vsSealedKey: place("vsSealedKey"),
      vsAdjudicatedKey: place("vsAdjudicatedKey"),
      of: rivals.length,
    };
  }
}

export function describeAuditors(study: Study, tallies: AuditorTally[]): AuditorReport[] {
  const auditors = tallies.map((tally) => describeAuditor(study, tally));
  const fields = new Map<string, AuditorReport[]>();
  for (const auditor of auditors) {
    if (auditor.channel !== "checker" && agreementOf(auditor, "vsSealedKey") >= 0)
      addTo(fields, fieldOf(auditor), auditor);
  }
  for (const field of fields.values()) {
    const most = Math.max(...field.map(({ items }) => items));
    rankAmong(field.filter(({ items }) => items >= Math.min(most - 1, most * LEAST_RANKED_SHARE)));
  }
  return auditors;
}

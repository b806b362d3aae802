/** What the mirrors show about each auditor: whether it judged the mathematics, overcorrected, or guessed the design. */
import { type Actor, isManual } from "../protocol/actor.js";
import { adjudicate } from "../protocol/adjudicated-key.js";
import { auditBy, type Dossier } from "../protocol/dossier.js";
import { enrolmentOf, type Round, roundNamed, type Study } from "../protocol/state.js";
import type { Arm, Mirror, Verdict } from "../protocol/task.js";
import { type Rate, wilson } from "../stats/rate.js";
import { type MirrorRates, type Pattern, readMirrors } from "./mirrors-reading.js";

export interface MirrorScores extends MirrorRates {
  name: string;
  pattern: Pattern;
  /** The pattern and its evidence, as a sentence. */
  reading: string;
}

export interface MirrorReport {
  twins: number;
  decoys: number;
  /** Mirrors left out: retired, or not valid (a twin) or not faulty (a decoy) under the adjudicated key. */
  excluded: number;
  auditors: MirrorScores[];
  designGuesses: { auditor: string; round: string; text: string }[];
}

interface Linked {
  dossier: Dossier;
  mirror: Mirror;
  /** The round of its original. */
  origin: Round | undefined;
}

function standsAs(dossier: Dossier, verdict: Verdict): boolean {
  const adjudicated = dossier.key && adjudicate(dossier, dossier.key);
  return adjudicated?.retired === false && "verdict" in adjudicated.key && adjudicated.key.verdict === verdict;
}

/** The share of these items that the auditor, blind and at its first try, gave this verdict. */
function rateOf(dossiers: Dossier[], { name }: Actor, verdict: Verdict): Rate {
  const verdicts = dossiers.flatMap((dossier) => {
    const { outcome, timing } = auditBy(dossier, name, 1) ?? {};
    return timing !== "not blind" && outcome?.status === "judged" && "verdict" in outcome.audit
      ? [outcome.audit.verdict]
      : [];
  });
  return wilson(verdicts.filter((given) => given === verdict).length, verdicts.length);
}

/** A person or a chat remembers an earlier round that it took part in, whatever its packet showed. */
function armOf({ dossier, origin }: Linked, actor: Actor): Arm {
  const tookPart = origin && (origin.seal.author === actor.name || enrolmentOf(origin, actor.name));
  const remembers = isManual(actor) && origin?.id !== dossier.round && tookPart;
  return dossier.original || remembers ? "primed" : "fresh";
}

function originalsOf(linked: Linked[], dossiersOf: (round: string) => Iterable<Dossier>): Dossier[] {
  const wanted = new Set(linked.map(({ origin, mirror }) => `${origin?.id} ${mirror.of}`));
  const originals: Dossier[] = [];
  for (const round of new Set(linked.flatMap(({ origin }) => origin?.id ?? []))) {
    for (const dossier of dossiersOf(round)) {
      if (wanted.has(`${round} ${dossier.origin?.id}`) && standsAs(dossier, "FAULTY")) originals.push(dossier);
    }
  }
  return originals;
}

/** Null for a study without mirrors. The checker is left out: it cannot be primed, and never says VALID. */
export function mirrorReport(
  study: Study,
  mirrors: Dossier[],
  dossiersOf: (round: string) => Iterable<Dossier>,
): MirrorReport | null {
  if (mirrors.length === 0) return null;
  const linked = mirrors.flatMap((dossier): Linked[] => {
    const mirror = dossier.origin?.mirror;
    if (!mirror || !standsAs(dossier, mirror.kind === "twin" ? "VALID" : "FAULTY")) return [];
    const round = mirror.round ?? roundNamed(study, dossier.round).seal.companion ?? dossier.round;
    return [{ dossier, mirror, origin: study.rounds.find(({ id }) => id === round) }];
  });
  const originals = originalsOf(linked, dossiersOf);
  const twins = linked.filter(({ mirror }) => mirror.kind === "twin");
  const decoys = linked.filter(({ mirror }) => mirror.kind === "decoy");
  const rounds = [...new Set(mirrors.map(({ round }) => round))].map((id) => roundNamed(study, id));

  const score = (actor: Actor): MirrorScores => {
    const rate = (among: Linked[], verdict: Verdict, arm?: Arm): Rate => {
      const met = among.filter((each) => !arm || armOf(each, actor) === arm).map(({ dossier }) => dossier);
      return rateOf(met, actor, verdict);
    };
    const byArm = (among: Linked[], verdict: Verdict): MirrorRates["overcorrection"] => ({
      fresh: rate(among, verdict, "fresh"),
      primed: rate(among, verdict, "primed"),
      all: rate(among, verdict),
    });
    const rates = {
      originalsMissed: rateOf(originals, actor, "VALID"),
      overcorrection: byArm(twins, "FAULTY"),
      decoysPassed: byArm(decoys, "VALID"),
    };
    return { name: actor.name, ...rates, ...readMirrors(rates) };
  };
  return {
    twins: twins.length,
    decoys: decoys.length,
    excluded: mirrors.length - linked.length,
    auditors: study.actors
      .filter(({ channel, name }) => channel !== "checker" && rounds.some((round) => enrolmentOf(round, name)))
      .map(score),
    designGuesses: rounds.flatMap(({ id, auditors }) =>
      auditors.flatMap(({ actor, designGuess }) =>
        designGuess ? [{ auditor: actor, round: id, text: designGuess }] : [],
      ),
    ),
  };
}

/** Rebuilds a generated round from its revealed seed, to show that nobody chose or changed its items. */
import { GENERATOR_VERSION } from "../../generator/index.js";
import { mirroredCount, mirroredRound, type RoundRecipe, roundRecords } from "../../generator/schedule.js";
import { canonical, sameJson, sha256 } from "../../protocol/canonical.js";
import type { Dossier } from "../../protocol/dossier.js";
import type { Plan } from "../../protocol/plan.js";
import { splitRecord } from "../../protocol/records.js";
import type { Round, Study } from "../../protocol/state.js";

export interface Regeneration {
  status: "same" | "differs" | "not re-run";
  /** A sentence. */
  detail: string;
}

/** What a plan, and the seeds revealed so far, make of a scheduled round. */
export function plannedRecipe(
  { plan: { schedule }, rounds }: Pick<Study, "plan" | "rounds">,
  scheduled: number,
): RoundRecipe | undefined {
  const round = schedule[scheduled - 1];
  if (!round) return undefined;
  if (!round.mirror) return { round, mirrored: mirroredCount(schedule, scheduled) };
  const earlier = rounds.find(({ seal }) => seal.scheduled === mirroredRound(schedule, scheduled));
  const { seed, options } = earlier?.reveal?.generated ?? {};
  const source = options as RoundRecipe | undefined;
  if (!earlier || seed === undefined || !source?.mirrored) return { round, mirrored: 0 };
  return { round, mirrored: 0, source: { id: earlier.id, seed, round: source.round, mirrored: source.mirrored } };
}

/**
 * `plan` is the one that was in force when the round was sealed. The items are rebuilt from it and the seed, and not
 * from the options in the key. Undefined for a round that the generator did not author.
 */
export function regenerate(
  study: Study,
  plan: Plan,
  round: Round,
  dossiers: Iterable<Dossier>,
): Regeneration | undefined {
  const { scheduled, author } = round.seal;
  if (!scheduled || study.actors.find(({ name }) => name === author)?.channel !== "generator") return undefined;
  if (!round.reveal) return { status: "not re-run", detail: "Its seed is not revealed." };
  const differs = (detail: string): Regeneration => ({ status: "differs", detail });
  const { generated } = round.reveal;
  if (
    !generated ||
    sha256(generated.seed) !== plan.generator?.seeds[scheduled - 1] ||
    generated.version !== plan.generator.version
  )
    return differs("Its seed or generator version is not the one that the plan commits to.");
  if (generated.version !== GENERATOR_VERSION)
    return {
      status: "not re-run",
      detail: `Its seed matches the plan, but it was made by version ${generated.version} of the generator, and this is version ${GENERATOR_VERSION}.`,
    };
  const recipe = plannedRecipe({ plan, rounds: study.rounds }, scheduled);
  if (!recipe || !sameJson(recipe, generated.options)) return differs("It was not made with the plan's settings.");
  const rebuilt = new Set(
    roundRecords(generated.seed, recipe).map((record) => canonical(splitRecord(record, "reasoning"))),
  );
  for (const { label, item, key, origin } of dossiers) {
    if (!rebuilt.delete(canonical({ item, key, origin })))
      return differs(`Its seed does not give item ${label} and its key.`);
  }
  if (rebuilt.size > 0) return differs("Its seed gives items that the round leaves out.");
  return { status: "same", detail: "Its seed matches the plan, and gives the same items and key." };
}

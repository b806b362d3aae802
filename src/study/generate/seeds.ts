/** The hidden seeds of a game that the generator authors: one a round, drawn before the first. */
import { randomBytes } from "node:crypto";
import { GENERATOR_VERSION } from "../../generator/index.js";
import { checkSchedule, roundRecords } from "../../generator/schedule.js";
import type { Snapshot } from "../../ledger/snapshot.js";
import type { Vault } from "../../ledger/vault.js";
import { sha256 } from "../../protocol/canonical.js";
import { CorrigendaError } from "../../protocol/errors.js";
import type { Provenance } from "../../protocol/key-file.js";
import type { Plan } from "../../protocol/plan.js";
import type { TaskRecord } from "../../protocol/task.js";
import { plannedRecipe } from "./regenerate.js";

const SEEDS_FILE = "generator-seeds.json";

/** The value of `plan.generator`. Seeds that the vault holds already are kept, so it can be called for every plan. */
export function commitToSeeds(vault: Vault, { schedule }: Plan): NonNullable<Plan["generator"]> {
  checkSchedule(schedule);
  const seeds = vault.readJson<string[]>(SEEDS_FILE) ?? [];
  while (seeds.length < schedule.length) seeds.push(randomBytes(32).toString("hex"));
  vault.writeJson(SEEDS_FILE, seeds);
  return { version: GENERATOR_VERSION, seeds: seeds.map((seed) => sha256(seed)) };
}

/** The task of a scheduled round, counted from 1, and what a reader needs to rebuild it after reveal. */
export function generatedRound(
  { study, vault }: Snapshot,
  scheduled: number,
): { records: TaskRecord[]; provenance: Provenance } {
  const { version, seeds } = study.plan.generator ?? { seeds: [] };
  if (version !== GENERATOR_VERSION) {
    throw new CorrigendaError(
      "GENERATOR_VERSION",
      `The plan commits to ${version ? `version ${version}` : "no version"} of the generator, and this is version ${GENERATOR_VERSION}.`,
      "Go on with the release of Corrigenda that began the game, or start a new study.",
    );
  }
  const seed = (JSON.parse(vault.read(SEEDS_FILE).toString()) as string[])[scheduled - 1];
  const recipe = plannedRecipe(study, scheduled);
  if (seed === undefined || sha256(seed) !== seeds[scheduled - 1] || !recipe) {
    throw new CorrigendaError(
      "SEED_MISMATCH",
      `The vault holds no seed that matches the plan's commitment for round ${scheduled} of the schedule.`,
      "Copy the vault from the original study.",
    );
  }
  return { records: roundRecords(seed, recipe), provenance: { generated: { version, seed, options: { ...recipe } } } };
}

import type { Input } from "../../datasets/index.js";
import { checkSchedule } from "../../generator/schedule.js";
import type { Transaction } from "../../ledger/transaction.js";
import { sameJson } from "../../protocol/canonical.js";
import { CorrigendaError } from "../../protocol/errors.js";
import type { Plan } from "../../protocol/plan.js";
import { plannedActors } from "../../protocol/roster.js";
import { checkPlannedActors } from "../../protocol/rules/setup.js";
import { currentRounds, type Study, sizeOf } from "../../protocol/state.js";
import { studySoFar, withLedger } from "../context.js";
import { commitToSeeds } from "../generate/seeds.js";
import type { StudyOptions } from "../options.js";
import { drawSpotChecks } from "../round/filing.js";
import { join } from "../round/joining.js";
import { readGiven, type TextOptions, textOf } from "./inputs.js";
import { readPlanFile, writePlanFile } from "./plan-file.js";

export interface PlanOptions extends StudyOptions, TextOptions {
  /** A YAML or JSON plan to record. Without one, the plan in force is returned. */
  file?: Input;
  /** Why the plan changes, once a round is sealed. */
  reason?: string;
}

export interface Planned {
  plan: Plan;
  /** The plan as commented YAML. */
  yaml: string;
  /** The settings that this call changed. */
  changed: string[];
  deviations: Study["deviations"];
  /** Spot checks that a larger `spotChecks` has drawn. */
  drawn: number;
}

const MOST_PLAN_BYTES = 1024 * 1024;

const hasGenerator = (plan: Plan): boolean =>
  plannedActors(plan, "player").some(({ channel }) => channel === "generator");

function described({ plan, deviations }: Study, before: Plan, drawn = 0): Planned {
  const settings = Object.keys({ ...before, ...plan }) as (keyof Plan)[];
  const changed = settings.filter((setting) => !sameJson([before[setting]], [plan[setting]]));
  return { plan, yaml: writePlanFile(plan), changed, deviations, drawn };
}

/** Returns how many further spot checks it drew. */
export function recordPlan(transaction: Transaction, stated: Plan, reason: string | undefined): number {
  const { study, vault } = transaction;
  const plan = { ...stated, generator: hasGenerator(stated) ? commitToSeeds(vault, stated) : study.plan.generator };
  if (sameJson(plan, study.plan)) return 0;
  transaction.append({ type: "plan", plan, reason: reason?.trim() ? reason : undefined });
  // A corrected family counts from now on for an actor who has joined already.
  for (const actor of plannedActors(plan))
    if (study.actors.some(({ name }) => name === actor.name)) join(transaction, actor);
  const countDrawn = (): number => study.rounds.reduce((sum, { spotChecks }) => sum + sizeOf(spotChecks), 0);
  const before = countDrawn();
  for (const { id } of currentRounds(study)) drawSpotChecks(transaction, id);
  return countDrawn() - before;
}

/** Shows, fixes or amends the plan. */
export async function plan(options: PlanOptions = {}): Promise<Planned> {
  const before = await studySoFar(options);
  if (options.file === undefined) {
    if (options.reason === undefined) return described(before, before.plan);
    throw new CorrigendaError(
      "USAGE",
      "There is a reason, and no new plan.",
      "Name its file: corrigenda plan FILE --reason TEXT",
    );
  }
  const given = await readGiven(options.file, MOST_PLAN_BYTES);
  const stated = readPlanFile(textOf(given, options), given.name);
  checkPlannedActors(stated);
  if (hasGenerator(stated)) checkSchedule(stated.schedule);
  const record = (transaction: Transaction): Planned => {
    const drawn = recordPlan(transaction, stated, options.reason);
    return described(transaction.study, before.plan, drawn);
  };
  return withLedger(options, (ledger) => ledger.write(record), stated);
}

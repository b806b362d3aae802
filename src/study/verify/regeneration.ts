import type { Replay } from "../../ledger/replay.js";
import type { Plan } from "../../protocol/plan.js";
import { regenerate } from "../generate/regenerate.js";
import type { Check } from "./checks.js";

/** `plans` holds the plan that was in force at each round's seal. Another generator version is no failure. */
export function checkRegeneration(replay: Replay, plans: Map<string, Plan>): Check[] {
  const { study } = replay;
  const checks = study.rounds.flatMap((round): Check[] => {
    const result = regenerate(study, plans.get(round.id) ?? study.plan, round, replay.dossiers(round.id));
    if (!result) return [];
    return [
      {
        id: "regenerate",
        ok: result.status !== "differs",
        text: `Round ${round.id}: ${result.status}. ${result.detail}`,
      },
    ];
  });
  return checks.length > 0
    ? checks
    : [{ id: "regenerate", ok: true, text: "The generator authored no round, so none was re-run." }];
}

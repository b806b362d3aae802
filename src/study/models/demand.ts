/** The calls that an audit of a data set would make. */
import { auditContents } from "../../actors/packets/audit.js";
import { framePacket } from "../../actors/packets/frame.js";
import type { Actor } from "../../protocol/actor.js";
import type { Plan } from "../../protocol/plan.js";
import { splitRecord } from "../../protocol/records.js";
import { plannedSpotChecks } from "../../protocol/spot-checks.js";
import { enrolmentOf } from "../../protocol/state.js";
import type { Part } from "../audit/task.js";
import { auditorsIn, type Cast, type Casting, type Stage, termsOf } from "./cast.js";
import type { Demand } from "./estimate.js";
import { isCalled } from "./models.js";

const EXAMPLES = 40;
/** How many items will be disputed is not known until the audits are in. */
const ASSUMED_DISPUTED = 0.1;

/** Packets from all over the data set, as they would be sent. */
function examplesOf({ kind, records }: Part, { prompts }: Plan, size: number): string[] {
  const stride = Math.max(size, Math.floor(records.length / EXAMPLES));
  return Array.from({ length: Math.ceil(records.length / stride) }, (_, example) => {
    const group = records.slice(example * stride, example * stride + size);
    const items = group.map(({ record }, index) => ({ item: { label: index + 1, ...splitRecord(record, kind).item } }));
    return framePacket(
      auditContents({ kind, format: "short", prompts, items, isFollowUp: false, asksNearMisses: false }),
    );
  });
}

function auditsWanted(stage: Stage, { study }: Cast, actor: Actor, casting: Casting): number {
  const { part, earlier, round = earlier, auditors, owing, settled } = stage;
  const { repeats = 1, target = Number.POSITIVE_INFINITY } = termsOf(study, actor, casting);
  const asked = auditors.includes(actor) ? Math.min(target, part.records.length * repeats) : 0;
  const isOwing = round && owing.some(({ name }) => name === actor.name);
  const enrolled = (isOwing && enrolmentOf(round, actor.name)?.target) || 0;
  return Math.max(0, Math.max(asked, enrolled) - (settled.get(actor.name) ?? 0));
}

function rulingsWanted({ part, round }: Stage, plan: Plan, newAudits: number, top: number | undefined): number {
  const items = part.records.length;
  const open = round?.reveal ? round.disputes.open + round.disputes.conceded : 0;
  const unrevealed = round?.reveal ? 0 : Math.max(0, ...(round?.auditors ?? []).map(({ answered }) => answered));
  const disputes = open + Math.ceil(Math.min(items, newAudits + unrevealed) * ASSUMED_DISPUTED);
  const spotChecks = round?.reveal
    ? round.spotChecks.open
    : plannedSpotChecks(plan, { seal: { author: "source", items } });
  return top === undefined ? disputes + spotChecks : Math.min(top, disputes);
}

export function demandsOf(cast: Cast, casting: Casting & { top?: number }): Demand[] {
  const { plan } = cast.study;
  const panel = cast.adjudicators.filter(isCalled).slice(0, plan.panel.size);
  return cast.stages.flatMap((stage) => {
    const auditors = auditorsIn(stage).filter(isCalled);
    const wanted = auditors.map((actor) => auditsWanted(stage, cast, actor, casting));
    const subjects = plan.itemsPerCall;
    const auditing = auditors.map((actor, index): Demand => {
      const calls = Math.ceil((wanted[index] ?? 0) / subjects);
      return { actor, role: "auditor", calls, subjects, examples: examplesOf(stage.part, plan, subjects) };
    });
    const calls = rulingsWanted(stage, plan, Math.max(0, ...wanted), casting.top);
    const ruling = panel.map(
      (actor): Demand => ({
        actor,
        role: "adjudicator",
        calls,
        subjects: 1,
        examples: examplesOf(stage.part, plan, 1),
      }),
    );
    return [...auditing, ...ruling];
  });
}

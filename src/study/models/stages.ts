/** Sets each part of a data set against what the study has of it already. */
import type { Snapshot } from "../../ledger/snapshot.js";
import type { Actor } from "../../protocol/actor.js";
import { itemOf } from "../../protocol/records.js";
import { actorNamed } from "../../protocol/roster.js";
import { type Round, roundNamed } from "../../protocol/state.js";
import { auditsOwed } from "../../protocol/work.js";
import { earlierRelease, findRound, roleOf } from "../audit/releases.js";
import type { Part, Task } from "../audit/task.js";

export interface DataSet {
  task: Task;
  fingerprint: string;
  parts: Part[];
}

export interface PartSoFar {
  part: Part;
  /** Absent until it is sealed. */
  round?: Round;
  /** The round of its earlier release, while it is not sealed. */
  earlier?: Round;
  /** The auditors that will owe audits without being named again. */
  owing: Actor[];
  /** How many outcomes each auditor has filed, or will have carried forward. */
  settled: Map<string, number>;
}

export function partSoFar(snapshot: Snapshot | undefined, { task, fingerprint }: DataSet, part: Part): PartSoFar {
  const fresh = { part, owing: [], settled: new Map<string, number>() };
  if (!snapshot) return fresh;
  const { study } = snapshot;
  const id = findRound(snapshot, fingerprint, roleOf(part));
  if (id) {
    const round = roundNamed(study, id);
    const settled = new Map(round.auditors.map(({ actor, answered, noVerdict }) => [actor, answered + noVerdict]));
    return { part, round, settled, owing: auditsOwed(study, round).map(({ actor }) => actor) };
  }
  const items = earlierRelease(snapshot, task, part);
  if (!items) return fresh;
  const earlier = roundNamed(study, items.round);
  const { settled } = fresh;
  for (const { record } of part.records) {
    for (const { actor } of items.next(itemOf(record, part.kind))?.audits ?? [])
      settled.set(actor, (settled.get(actor) ?? 0) + 1);
  }
  const awaited = earlier.auditors.filter(({ closedOut }) => !earlier.reveal && closedOut === undefined);
  return { part, earlier, settled, owing: awaited.map(({ actor }) => actorNamed(study, actor)) };
}

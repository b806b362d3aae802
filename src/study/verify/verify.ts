import { basename, dirname } from "node:path";
import { inspect } from "../../ledger/inspection.js";
import type { Commitment, CommitmentStatus } from "../../protocol/commitment.js";
import type { EntryOf } from "../../protocol/entries.js";
import type { Plan } from "../../protocol/plan.js";
import type { Study } from "../../protocol/state.js";
import { withLedger } from "../context.js";
import { DEFAULT_STUDY, type StudyOptions } from "../options.js";
import { type Check, checkComplete, checkHead, checkIndexes, checkKey, checkLedger } from "./checks.js";
import {
  type Chronology,
  checkHeldReceipt,
  checkTimestamp,
  chronologyOf,
  readHeldReceipts,
  readRoots,
} from "./chronology.js";

export interface VerifyOptions extends StudyOptions {
  /** A study or a bundle. Default: `study`. */
  path?: string;
  /** Files that hold receipts kept from before, such as packets. */
  receipts?: string[];
  /** Files of root certificates to trust for time stamps, in place of the public authorities. */
  trust?: string[];
  /** Rebuild the study's indexes from its entries first. */
  reindex?: boolean;
  /** Also rebuild the generator's rounds from their revealed seeds. */
  regenerate?: boolean;
}

export interface Verification {
  ok: boolean;
  kind: "study" | "bundle";
  /** How many entries passed. */
  entries: number;
  checks: Check[];
  rounds: { id: string; commitment: Commitment & { status: CommitmentStatus }; retrospective: boolean }[];
  /** Null unless every check passes. */
  chronology: Chronology | null;
  cannotProve: string[];
}

function limitsOf({ rounds }: Study, kind: Verification["kind"]): string[] {
  const past = rounds.filter(({ seal }) => seal.past).map(({ id }) => id);
  return [
    "That a key is right. A commitment shows only that it stayed unchanged.",
    "That actors are who they are named as, that replies came from them unedited, or that nobody showed an auditor the key.",
    "That no other study was run and dropped, or that no later entry exists.",
    ...(past.length > 0
      ? [`The order and blindness of the retrospective rounds (${past.join(", ")}): those are the facilitator's word.`]
      : []),
    ...(kind === "bundle"
      ? ["That the report files match the ledger. Make them again with `corrigenda report --study BUNDLE`."]
      : []),
  ];
}

/** Replays a study or a bundle, offline. A failed check is a result, not an error. */
export async function verify(options: VerifyOptions = {}): Promise<Verification> {
  const { path = options.study ?? DEFAULT_STUDY, onProgress, signal } = options;
  const folder = /^ledger\.(jsonl|db)$/.test(basename(path)) ? dirname(path) : path;
  const held = (await Promise.all((options.receipts ?? []).map(readHeldReceipts))).flat();
  const roots = options.trust && (await Promise.all(options.trust.map(readRoots))).flat();
  if (options.reindex) await withLedger({ study: folder }, (ledger) => ledger.reindex());
  signal?.throwIfAborted();
  const stamps: EntryOf<"timestamp">[] = [];
  const plans = new Map<string, Plan>();
  let plan: Plan;
  const inspection = inspect(folder, (entry, total) => {
    if ("plan" in entry) plan = entry.plan;
    if (entry.type === "seal") plans.set(entry.round, plan);
    if (entry.type === "timestamp") stamps.push(entry);
    if (entry.seq % 1024 === 0) onProgress?.({ task: "Verifying", done: entry.seq, total });
  });
  const { kind, replay, fault } = inspection;
  const entries = replay.head.seq;
  if (fault)
    return {
      ok: false,
      kind,
      entries,
      checks: [checkLedger(inspection)],
      rounds: [],
      chronology: null,
      cannotProve: [],
    };

  const { study } = replay;
  const witnesses = [
    ...held.map((receipt) => checkHeldReceipt(folder, replay, receipt)),
    ...(await Promise.all(stamps.map((stamp) => checkTimestamp(replay, stamp, roots)))),
  ];
  const head = checkHead(inspection);
  const checks = [
    checkLedger(inspection),
    head,
    checkComplete(inspection),
    // Rebuilding the indexes is no remedy for a broken head.
    ...(head.ok ? checkIndexes(inspection) : []),
    ...study.rounds.map((round) => checkKey(folder, replay, round)),
    ...(options.regenerate ? (await import("./regeneration.js")).checkRegeneration(replay, plans) : []),
    ...witnesses.map(({ vouchesTo, ...check }) => check),
  ];
  const ok = checks.every((check) => check.ok);
  const rounds = study.rounds.map(({ id, seal, status }) => ({
    id,
    commitment: { ...seal.commitment, status },
    retrospective: Boolean(seal.past),
  }));
  return {
    ok,
    kind,
    entries,
    checks,
    rounds,
    chronology: ok ? chronologyOf(witnesses, entries) : null,
    cannotProve: limitsOf(study, kind),
  };
}

import type { Input, ReadOptions } from "../../datasets/index.js";
import type { Ledger } from "../../ledger/ledger.js";
import { plannedActors } from "../../protocol/roster.js";
import { roundNamed } from "../../protocol/state.js";
import type { RoundKind } from "../../protocol/task.js";
import { workOwed } from "../../protocol/work.js";
import { type DisputeReport, listDisputes } from "../adjudication/disputes.js";
import { publishKeys, withNewOrOldLedger } from "../context.js";
import type { StudyOptions } from "../options.js";
import { runChecker } from "../round/checker-audit.js";
import { drawSpotChecks } from "../round/filing.js";
import { enrol } from "../round/joining.js";
import { mismatchError, revealRound } from "../round/revealing.js";
import { type Status, statusOf } from "../status.js";
import { findOrSealRound, findRound } from "./rounds.js";
import { fingerprintOf, loadTask, type Part, partsOf } from "./task.js";

export interface AuditOptions extends StudyOptions, ReadOptions {
  files: readonly Input[];
  /** Actor specs, besides the checker and the plan's auditors. */
  auditors?: string[];
  as?: RoundKind;
  /** False leaves the checker out. */
  checker?: boolean;
  /** How many spot checks each round should have, where that is more than the plan asks for. */
  spotChecks?: number;
}

export interface AuditResult {
  /** False while audits or a reveal are still owed. Run it again to resume. */
  finished: boolean;
  /** The rounds of this data set. */
  audited: string[];
  strongest: DisputeReport[];
  status: Status;
}

const STRONGEST_SHOWN = 5;

/** Returns whether the round is revealed. */
async function auditRound(ledger: Ledger, round: string, part: Part, options: AuditOptions): Promise<boolean> {
  const checker = part.kind === "reasoning" && options.checker !== false ? ["checker"] : [];
  const named = (options.auditors ?? []).filter((spec) => spec !== "checker" && !part.checkerOnly);
  await ledger.write((transaction) => [...checker, ...named].map((spec) => enrol(transaction, round, spec)));
  await runChecker(ledger, round, options);
  const mismatch = await ledger.write((transaction) => {
    const isDue = workOwed(transaction.study).some((work) => work.round === round && work.kind === "reveal");
    const found = isDue ? revealRound(transaction, round, {}, options) : undefined;
    drawSpotChecks(transaction, round, options.spotChecks);
    return found;
  });
  if (mismatch) throw mismatchError(mismatch);
  publishKeys(ledger);
  return ledger.read(({ study }) => roundNamed(study, round).reveal !== undefined);
}

/** The whole protocol on a data set. Run again, it resumes, or adds the new actors. */
export async function audit(options: AuditOptions): Promise<AuditResult> {
  const task = await loadTask(options.files, options);
  const parts = partsOf(task, options.as);
  const fingerprint = fingerprintOf(task);
  return withNewOrOldLedger(options, async (ledger) => {
    const audited: string[] = [];
    for (const part of parts) {
      const isWanted = ledger.read((snapshot) => {
        const solvers = [
          ...(options.auditors ?? []),
          ...plannedActors(snapshot.study.plan, "auditor").map(({ spec }) => spec),
        ];
        return (
          !part.awaitsSolvers ||
          solvers.some((spec) => spec !== "checker") ||
          findRound(snapshot, fingerprint, part.kind)
        );
      });
      if (!isWanted) continue;
      const round = await findOrSealRound(ledger, task, fingerprint, part, options);
      audited.push(round);
      if (!(await auditRound(ledger, round, part, options))) break;
    }
    return ledger.read((snapshot) => {
      const status = statusOf(snapshot);
      const finished = !status.next.some(
        ({ round, kind }) => audited.includes(round) && ["audit", "nonce", "reveal"].includes(kind),
      );
      const open = audited.flatMap((round) => listDisputes(snapshot, { round, open: true, limit: STRONGEST_SHOWN }));
      return { finished, audited, strongest: open.filter(({ kind }) => kind !== "spot-check"), status };
    });
  });
}

import { type BatchFile, REQUESTS_FILE } from "../../actors/batch/requests.js";
import type { Input, ReadOptions } from "../../datasets/index.js";
import { checkDestination } from "../../ledger/destination.js";
import type { Ledger } from "../../ledger/ledger.js";
import type { Transaction } from "../../ledger/transaction.js";
import { CorrigendaError } from "../../protocol/errors.js";
import { roundNamed } from "../../protocol/state.js";
import type { RoundKind } from "../../protocol/task.js";
import { auditsOwed } from "../../protocol/work.js";
import type { Report } from "../../report/model.js";
import { type DisputeReport, listDisputes } from "../adjudication/disputes.js";
import { checkReason } from "../adjudication/rule.js";
import { peekStudy, withLedger } from "../context.js";
import { actorsIn, type Cast, type Casting, castOf, type Stage, termsOf } from "../models/cast.js";
import { demandsOf } from "../models/demand.js";
import { type Estimate, estimateOf, isLarge } from "../models/estimate.js";
import { type Models, prepareModels, withModels } from "../models/models.js";
import type { ModelOptions, Unfinished } from "../models/options.js";
import { runModels } from "../models/run.js";
import type { DataSet } from "../models/stages.js";
import type { StudyOptions } from "../options.js";
import { DEFAULT_STUDY } from "../options.js";
import { pagePath, publishReport } from "../report/report.js";
import { runChecker } from "../round/checker-audit.js";
import { revealIfDue } from "../round/due.js";
import { drawSpotChecks } from "../round/filing.js";
import { closeOut, enrol } from "../round/joining.js";
import { type Status, statusOf } from "../status.js";
import { findOrSealRound } from "./rounds.js";
import { fingerprintOf, loadTask, partsOf } from "./task.js";

export interface AuditOptions extends StudyOptions, ReadOptions, ModelOptions, Casting {
  files: readonly Input[];
  as?: RoundKind;
  /** False leaves the checker out. */
  checker?: boolean;
  /** How many spot checks each round should have, where that is more than the plan asks for. */
  spotChecks?: number;
  /** Asked before a large run that has no cap. False stops it, with nothing written. */
  confirm?: (estimate: Estimate) => Promise<boolean>;
}

export interface AuditResult extends Report {
  /** False while audits, calls or a reveal are still owed. Run it again to resume. */
  finished: boolean;
  /** Why calls are still owed. */
  unfinished: Unfinished[];
  /** The rounds of this data set. */
  audited: string[];
  batches: BatchFile[];
  /** The path of the report's page. */
  page: string;
  strongest: DisputeReport[];
  status: Status;
}

interface Prepared extends DataSet {
  cast: Cast;
}

const STRONGEST_SHOWN = 5;

async function prepare(options: AuditOptions): Promise<Prepared> {
  const task = await loadTask(options.files, options);
  const read = { task, parts: partsOf(task, options.as), fingerprint: fingerprintOf(task) };
  return { ...read, cast: await peekStudy(options, (snapshot) => castOf(snapshot, read, options)) };
}

function estimateFor(cast: Cast, models: Models, options: AuditOptions): Estimate {
  return estimateOf(models, cast.study.spending, demandsOf(cast, options));
}

/** What `audit` would call and cost. It writes nothing, calls nothing and needs no API key. */
export async function estimateAudit(options: AuditOptions): Promise<Estimate> {
  const { cast } = await prepare(options);
  return estimateFor(cast, await prepareModels(cast.study, actorsIn(cast), options), options);
}

async function confirmIfLarge(cast: Cast, models: Models, options: AuditOptions): Promise<void> {
  const { confirm, maxCost, maxCalls } = options;
  if (!confirm || maxCost !== undefined || maxCalls !== undefined || models.route === "batch") return;
  const estimate = estimateFor(cast, models, options);
  if (!isLarge(estimate) || (await confirm(estimate))) return;
  const nextStep = "Try a few items with --sample 20, or set a cap with --max-cost or --max-calls.";
  throw new CorrigendaError("DECLINED", "Nothing was called or written.", nextStep);
}

function enrolAll(transaction: Transaction, id: string, stage: Stage, cast: Cast, options: AuditOptions): void {
  const { study } = transaction;
  if (stage.part.kind === "reasoning" && options.checker !== false) enrol(transaction, id, "checker");
  for (const actor of stage.auditors) enrol(transaction, id, actor, termsOf(study, actor, options));
  const round = roundNamed(study, id);
  for (const { actor } of auditsOwed(study, round)) {
    if (cast.closedOut.some(({ name }) => name === actor.name))
      closeOut(transaction, id, actor, checkReason(options.reason));
  }
}

/** Returns whether the next round may begin. */
async function auditRound(ledger: Ledger, round: string, models: Models, options: AuditOptions): Promise<boolean> {
  // The checker works while the models are awaited.
  const audits = [runModels(ledger, models, { rounds: [round], rules: false }), runChecker(ledger, round, options)];
  await Promise.allSettled(audits);
  await Promise.all(audits);
  // A follow-up or a design guess that is still owed could not be given after the reveal.
  if (models.unfinished.length > 0) return false;
  const isRevealed = await revealIfDue(ledger, round, options);
  await ledger.write((transaction) => drawSpotChecks(transaction, round, options.spotChecks));
  return isRevealed;
}

function resultOf(ledger: Ledger, audited: string[], { unfinished, batches }: Models): AuditResult {
  const report = publishReport(ledger);
  return ledger.read((snapshot) => {
    const status = statusOf(snapshot);
    const isOwed = status.next.some(
      ({ round, kind }) => audited.includes(round) && ["audit", "nonce", "reveal"].includes(kind),
    );
    const open = audited.flatMap((round) => listDisputes(snapshot, { round, open: true, limit: STRONGEST_SHOWN }));
    const strongest = open.filter(({ kind }) => kind !== "spot-check");
    const finished = !isOwed && unfinished.length === 0;
    return { ...report, finished, unfinished, audited, batches, page: pagePath(ledger.folder), strongest, status };
  });
}

async function run(ledger: Ledger, prepared: Prepared, models: Models, options: AuditOptions): Promise<AuditResult> {
  const { task, fingerprint, cast } = prepared;
  ledger.vault.require();
  if (options.batchIn) await (await import("../models/batch-in.js")).fileBatches(ledger, models, options.batchIn);
  const audited: string[] = [];
  for (const stage of cast.stages) {
    const round = await findOrSealRound(ledger, task, fingerprint, stage.part, options);
    audited.push(round);
    await ledger.write((transaction) => enrolAll(transaction, round, stage, cast, options));
    if (!(await auditRound(ledger, round, models, options))) break;
  }
  await runModels(ledger, models, { rounds: audited, adjudicators: cast.adjudicators });
  if (cast.stages.some(({ part }) => part.records.length > (options.sample ?? part.records.length))) {
    options.onNotice?.("This was a trial. Leave --sample out for the full run, which asks only for the other items.");
  }
  return resultOf(ledger, audited, models);
}

/** The whole protocol on a data set. Run again, it resumes, or adds the new actors. */
export async function audit(options: AuditOptions): Promise<AuditResult> {
  const prepared = await prepare(options);
  const { study } = prepared.cast;
  if (options.batchOut !== undefined) checkDestination(options.batchOut, REQUESTS_FILE, options.study ?? DEFAULT_STUDY);
  return withModels(study, actorsIn(prepared.cast), options, async (models) => {
    await confirmIfLarge(prepared.cast, models, options);
    const planIfNew = options.batchIn ? undefined : study.plan;
    return withLedger(options, (ledger) => run(ledger, prepared, models, options), planIfNew);
  });
}

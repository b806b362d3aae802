/** Finds the round that a data set already has in the study, or seals one. */
import type { Ledger } from "../../ledger/ledger.js";
import { splitRecord } from "../../protocol/records.js";
import { keepLatestSources } from "../files/latest-sources.js";
import type { RunOptions } from "../options.js";
import { sealRound } from "../round/sealing.js";
import { carryAudits } from "./carry-audits.js";
import { logsAmong } from "./log-specs.js";
import { takeLoggedAnswers } from "./logged-answers.js";
import { earlierRelease, findRound, type Role, rememberRelease, roleOf } from "./releases.js";
import { keepSources } from "./sources.js";
import { addLogs, type Part, type Task } from "./task.js";

const COMPANIONS: Record<Role, Role> = { answer: "reasoning", reasoning: "answer", mirrors: "reasoning" };

/** The seal and the audits that it carries forward are one transaction, so a kill leaves both or neither. */
async function seal(ledger: Ledger, task: Task, fingerprint: string, part: Part, options: RunOptions): Promise<string> {
  const { kind, records, checkerOnly } = part;
  const role = roleOf(part);
  const sources = await keepSources(ledger.vault, task);
  const keyed = records.map(({ record, source, row }) => splitRecord(record, kind, { source, row }));
  return ledger.write((transaction) => {
    // Another process may have sealed it in the meantime.
    const raced = findRound(transaction, fingerprint, role);
    if (raced) return raced;
    const companion = findRound(transaction, fingerprint, COMPANIONS[role]);
    const earlier = earlierRelease(transaction, task, part);
    const terms = { author: "source", companion, checkerOnly, supersedes: earlier?.round };
    const round = sealRound(transaction, terms, keyed, { sources }, options);
    rememberRelease(transaction, round.id, task, fingerprint, role);
    if (earlier) carryAudits(transaction, round, earlier, options);
    return round.id;
  });
}

/** The round comes with all that is known without asking anyone: carried audits, and answers from logs. */
export async function findOrSealRound(
  ledger: Ledger,
  task: Task,
  fingerprint: string,
  part: Part,
  options: RunOptions,
): Promise<string> {
  const { sealed, plan } = ledger.read((snapshot) => ({
    sealed: findRound(snapshot, fingerprint, roleOf(part)),
    plan: snapshot.study.plan,
  }));
  const planned = plan.actors.filter(({ roles }) => roles.includes("auditor"));
  const specs = planned.map(({ name, spec }) => (name ? `${name}=${spec}` : spec));
  if (part.kind === "answer") await addLogs(task, logsAmong(specs), options);
  if (sealed) await keepLatestSources(ledger, sealed, task);
  const round = sealed ?? (await seal(ledger, task, fingerprint, part, options));
  const answers = part.kind === "answer" ? part.records.map(({ recorded = [] }) => recorded) : [];
  await takeLoggedAnswers(ledger, round, answers, options);
  return round;
}

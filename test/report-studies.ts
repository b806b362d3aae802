/** Builds real studies through the ledger and its rules, with every audit and ruling chosen by the test. */
import { readAnswer } from "../src/protocol/answers.js";
import { planSchema } from "../src/protocol/plan.js";
import { splitRecord } from "../src/protocol/records.js";
import { recordResponse } from "../src/study/adjudication/respond.js";
import { recordRuling } from "../src/study/adjudication/rule.js";
import { withLedger } from "../src/study/context.js";
import { fileAudit } from "../src/study/round/filing.js";
import { enrol } from "../src/study/round/joining.js";
import { revealRound } from "../src/study/round/revealing.js";
import { sealRound } from "../src/study/round/sealing.js";

const judged = (audit) => ({ status: "judged", audit: { confidence: null, ...audit } });
export const NO_VERDICT = { status: "no-verdict", cause: "refused" };
export const answers = (text) => judged({ answer: readAnswer(text) });

/** VALID when no step is named. */
export function faults(steps: number[], more = {}) {
  const statuses = steps.map((step) => ({ step, status: "FAULTY" }));
  return judged({ verdict: steps.length > 0 ? "FAULTY" : "VALID", steps: statuses, ...more });
}

export const agreeing = (record) => faults(record.defects.map(({ step }) => step));

/** Items i1, i2, …, each keyed faulty at the steps given for it. */
export function worked(faultySteps: number[][], more = {}, stepCount = 4) {
  return faultySteps.map((steps, index) => ({
    id: `i${index + 1}`,
    problem: `Problem ${index + 1}`,
    steps: Array.from({ length: stepCount }, (_, step) => `Step ${step + 1}.`),
    defects: steps.map((step) => ({ step })),
    ...more,
  }));
}

export const questions = (count: number) =>
  Array.from({ length: count }, (_, index) => ({ id: `q${index + 1}`, problem: `Question ${index + 1}`, answer: "1" }));

function stage(transaction) {
  const open = (round) => transaction.disputes(round).filter(({ standing }) => standing === "open");
  const find = (item, step, round) =>
    open(round).find((row) => row.item === item && row.kind !== "spot-check" && row.step === step).id;
  const rule = (dispute, finding) =>
    recordRuling(transaction, { dispute, by: "human:Judge", reason: "Worked through.", ...finding });
  return {
    transaction,
    /** An auditor maps a record and its index to an outcome, a list of repeats, or a filing with `outcome`. */
    round(records, auditors, { kind = records[0].steps ? "reasoning" : "answer", reveal = true, ...terms } = {}) {
      const keyed = records.map((record, index) => splitRecord(record, kind, { source: 0, row: index + 1 }));
      const { id } = sealRound(transaction, { author: "source", ...terms }, keyed);
      const labels = new Map([...transaction.dossiers(id)].map(({ item, label }) => [item.problem, label]));
      for (const [spec, audit] of Object.entries(auditors)) {
        const filings = records.map((record, index) => [audit(record, index)].flat());
        const { name } = enrol(transaction, id, spec, {
          repeats: Math.max(...filings.map(({ length }) => length)),
          // One that skips items owes none, like a log.
          ...(filings.some(({ length }) => length === 0) && { target: 0 }),
        });
        for (const [index, repeats] of filings.entries()) {
          for (const [repeat, filed] of repeats.entries()) {
            const place = { round: id, label: labels.get(records[index].problem), actor: name, repeat: repeat + 1 };
            fileAudit(transaction, { ...place, ...(filed.outcome ? filed : { outcome: filed }) });
          }
        }
      }
      if (reveal) revealRound(transaction, id, {});
      return id;
    },
    rule: (item, step, finding, round?) => rule(find(item, step, round), finding),
    concede: (item, step, by, round?) =>
      recordResponse(transaction, { dispute: find(item, step, round), by, stance: "accept" }),
    /** `judge` gets each open spot check's item and place, and gives a finding or passes it over. */
    spotCheck(judge, round?) {
      for (const [index, { id, item }] of open(round)
        .filter(({ kind }) => kind === "spot-check")
        .entries()) {
        const finding = judge(item, index);
        if (finding) rule(id, finding);
      }
    },
  };
}

export function buildStudy(study: string, plan, script: (on: ReturnType<typeof stage>) => void) {
  const write = (ledger) => ledger.write((transaction) => script(stage(transaction)));
  return withLedger({ study }, write, planSchema.parse({ spotChecks: 0, ...plan }));
}

export const [VALID, FAULTY] = [{ finding: "valid" }, { finding: "faulty" }];

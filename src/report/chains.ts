/** Step-by-auditor maps of the chains, for the page. */
import { type Outcome, passesStep } from "../protocol/audit.js";
import type { Key } from "../protocol/task.js";
import type { RevealedItem } from "./revealed-item.js";

export type StepMark = "valid" | "faulty" | "inherited" | "silent";

export interface ChainMap {
  round: string;
  item: string;
  rows: { name: string; isKey: boolean; steps: StepMark[] }[];
}

const MOST_MAPS = 60;

function keyMark(key: Key, step: number): StepMark {
  if (!("verdict" in key)) return "silent";
  if (key.defects.some((defect) => defect.step === step)) return "faulty";
  const isLabelled = key.verdict === "VALID" || (key.defects.length > 0 && !key.firstErrorOnly);
  return isLabelled || step < (key.defects.at(-1)?.step ?? 0) ? "valid" : "silent";
}

function auditMark(outcome: Outcome, step: number): StepMark {
  if (outcome.status !== "judged" || !("steps" in outcome.audit)) return "silent";
  const { audit } = outcome;
  const status = audit.steps.find((stated) => stated.step === step)?.status;
  if (status === "FAULTY" || status === "INHERITED") return status === "FAULTY" ? "faulty" : "inherited";
  return !audit.certificates && passesStep(audit, step) ? "valid" : "silent";
}

function mapOf({ round, dossier, origin, sealed, adjudicated }: RevealedItem): ChainMap {
  const steps = (dossier.item.steps ?? []).map((_, index) => index + 1);
  const keyRow = (name: string, key: Key): ChainMap["rows"][number] => ({
    name,
    isKey: true,
    steps: steps.map((step) => keyMark(key, step)),
  });
  const audits = dossier.audits.map(({ actor, repeat, outcome }) => ({
    name: repeat > 1 ? `${actor}, repeat ${repeat}` : actor,
    isKey: false,
    steps: steps.map((step) => auditMark(outcome, step)),
  }));
  const last = adjudicated.retired ? [] : [keyRow("Adjudicated key", adjudicated.key)];
  return { round: round.id, item: origin.id, rows: [keyRow("Sealed key", sealed), ...audits, ...last] };
}

/** Of many chains it keeps the amended first, then the disputed. */
export class ChainMaps {
  total = 0;
  private readonly byInterest: [ChainMap[], ChainMap[], ChainMap[]] = [[], [], []];

  addItem(item: RevealedItem): void {
    if (item.round.seal.format !== "chain" || !item.dossier.item.steps) return;
    this.total += 1;
    const isDisputed = item.dossier.disputes.some(({ kind }) => kind !== "spot-check");
    const maps = this.byInterest[item.adjudicated.basis ? 0 : isDisputed ? 1 : 2];
    if (maps.length < MOST_MAPS) maps.push(mapOf(item));
  }

  maps(): ChainMap[] {
    return this.byInterest.flat().slice(0, MOST_MAPS);
  }
}

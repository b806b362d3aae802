import { agreesWith, type Outcome } from "../../protocol/audit.js";
import { distinct } from "../collections.js";
import type { RevealedItem } from "../revealed-item.js";
import { stepsFaultedIn } from "./measures.js";

/** How many defects or answers an auditor gave this item that the sealed key lacked and the adjudicated key has. */
export function upheldIn({ sealed, adjudicated }: RevealedItem, actor: string, outcomes: Outcome[]): number {
  const { key, amendments, retired } = adjudicated;
  if (amendments.length === 0 || retired) return 0;
  if (!("verdict" in key && "verdict" in sealed))
    return Number(outcomes.some((outcome) => agreesWith(key, outcome) && !agreesWith(sealed, outcome)));
  const objections = amendments
    .filter(({ dispute, finding }) => dispute.objection?.actor === actor && finding.kind === "faulty")
    .map(({ dispute }) => dispute);
  const raised = [...outcomes.flatMap(stepsFaultedIn), ...objections.map(({ step }) => step)];
  const added = distinct(key.defects.map(({ step }) => step)).filter(
    (step) => !sealed.defects.some((defect) => defect.step === step),
  );
  return added.filter((step) => raised.includes(step)).length + objections.filter(({ further }) => further).length;
}

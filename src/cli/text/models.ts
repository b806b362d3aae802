import { counted, inDollars, withCommas } from "../../protocol/wording.js";
import type { Estimate, ModelEstimate } from "../../study/models/estimate.js";
import type { Unfinished } from "../../study/models/options.js";
import { columns, indent, oneLine } from "../output.js";

const priced = (cost: number | null): string => (cost === null ? "no known price" : inDollars(cost));

function row({ actor, role, calls, inputTokens, outputTokens, cost, mostCost }: ModelEstimate): string[] {
  const counts = [calls, inputTokens, outputTokens].map(withCommas);
  return [oneLine(actor), role, ...counts, priced(cost), mostCost === null ? "" : inDollars(mostCost)];
}

export function renderEstimate({ models, calls, cost }: Estimate): string {
  if (calls === 0) return "No call is owed.";
  const heading = ["Model", "Role", "Calls", "Tokens in", "Tokens out", "Cost", "If every reply is long"];
  const notes = [
    `About ${counted(calls, "call")}${cost === null ? "" : ` and ${inDollars(cost)}`}.`,
    cost === null && "A model with no known price is not free: give one with --price.",
    models.some(({ measured }) => !measured) && "The length of replies is a guess until --sample has measured it.",
    models.some(({ role }) => role === "adjudicator") && "Before reveal, one item in ten is taken to be disputed.",
  ];
  return `${columns([heading, ...models.map(row)])}\n\n${notes.filter(Boolean).join("\n")}`;
}

export function renderUnfinished({ code, message, nextStep }: Unfinished): string {
  return `unfinished ${code}: ${indent(`${message}\n${nextStep}`).trimStart()}`;
}

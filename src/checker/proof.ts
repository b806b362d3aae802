import type { Certificate } from "./certificate.js";
import { attempt } from "./math/budget.js";
import { decide, valuesAt } from "./math/evaluate.js";
import { isNumeral, type Point, type Statement, type Term } from "./math/term.js";

/**
 * With its variables set as in `at`, each `given` statement is true and `claim` is false.
 * Studies store proofs, so this format only ever grows. docs/checker.md specifies it.
 */
export type Proof = { claim: Statement; given?: Statement[]; at?: Point };

const RELATIONS: unknown[] = ["=", "!=", "<", "<=", ">", ">="];
const MAX_DEPTH = 200;

function isTerm(value: unknown, depth = 0): value is Term {
  if (typeof value === "string") return isNumeral(value) ? /^\d+(\.\d+)?$/.test(value) : value !== "";
  if (!Array.isArray(value) || typeof value[0] !== "string" || depth > MAX_DEPTH) return false;
  return value.slice(1).every((operand) => isTerm(operand, depth + 1));
}

function isStatement(value: unknown): value is Statement {
  return Array.isArray(value) && value.length === 3 && RELATIONS.includes(value[0]) && isTerm(value);
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isProof(value: unknown): value is Proof {
  if (!isRecord(value)) return false;
  const { claim, given = [], at = {}, ...unknown } = value;
  return (
    Object.keys(unknown).length === 0 &&
    isStatement(claim) &&
    Array.isArray(given) &&
    given.every(isStatement) &&
    isRecord(at) &&
    Object.values(at).every((term) => isTerm(term))
  );
}

export function proofHolds(proof: unknown): boolean {
  if (!isProof(proof)) return false;
  const holds = attempt(() => {
    const values = valuesAt(proof.at ?? {});
    return (proof.given ?? []).every((statement) => decide(statement, values)) && !decide(proof.claim, values);
  });
  return holds === true;
}

/** Evaluates the stored proof again, without reading any prose. False for a forged or malformed one. */
export function certificateHolds(certificate: Certificate): boolean {
  return proofHolds(certificate?.proof);
}

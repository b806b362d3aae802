import { arithmetic } from "./arithmetic.js";
import type { ClaimKind } from "./claim.js";
import { conditions } from "./conditions.js";
import { congruences } from "./congruences.js";
import { definitions } from "./definitions.js";
import { derivations } from "./derivation.js";
import { restatements } from "./restatements.js";
import { rewrites } from "./rewrites.js";
import { substitutions } from "./substitutions.js";
import { systems } from "./systems.js";
import { values } from "./values.js";
import { counts } from "./words/counts.js";
import { divisions } from "./words/division.js";
import { finalAnswer } from "./words/final-answer.js";
import { lists } from "./words/lists.js";
import { operations } from "./words/operations.js";
import { quantities } from "./words/quantities.js";
import { roots } from "./words/roots.js";
import { statements } from "./words/statements.js";
import { tuples } from "./words/tuples.js";

function withVariables(kind: ClaimKind): ClaimKind {
  return (reading) => (reading.hasVariables ? kind(reading) : []);
}

/** Where two kinds refute the same words, the earlier one speaks. */
export const KINDS: ClaimKind[] = [
  arithmetic,
  congruences,
  statements,
  quantities,
  divisions,
  lists,
  counts,
  operations,
  restatements,
  ...[values, definitions, rewrites, derivations, substitutions, systems, conditions].map(withVariables),
  roots,
  tuples,
  finalAnswer,
];

import type { Proof } from "../proof.js";
import type { Span } from "../reading/formulas.js";
import type { Reading } from "../reading/item.js";

export interface Refutation {
  proof: Proof;
  /** A sentence. */
  why: string;
  /** The one change to the step's text that makes the claim true. */
  repair?: (Span & { text: string }) | undefined;
}

/** Something that a step says and the checker could test. */
export interface Claim extends Span {
  step: number;
  /** Absent when the claim stood up, or when another reading of it would. */
  refutation: Refutation | undefined;
}

/** Finds and tests the claims of one kind. To add a kind, write one of these and list it in `check.ts`. */
export type ClaimKind = (reading: Reading) => Iterable<Claim>;

type Json = string | number | boolean | null | Json[] | { [field: string]: Json };

/** The checker's evidence that a claim is false. */
export interface Certificate {
  /** From 1. */
  step: number;
  /** The claim, quoted exactly from the step. */
  claim: string;
  /** Where the quote starts in the step, in UTF-16 code units. */
  start: number;
  /** Why it is false, as a sentence. */
  why: string;
  /** The claim with the one value changed that makes it true, where there is one. */
  repair?: string;
  /** The parsed expression and its values: all that is needed to refute it again without the prose. */
  proof: { [field: string]: Json };
}

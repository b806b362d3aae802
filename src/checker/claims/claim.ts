import type { Proof } from "../proof.js";
import type { Span } from "../reading/formulas.js";
import type { Passage, Reading } from "../reading/item.js";

const LONGEST_QUOTE = 200;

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

/** Finds and tests the claims of one kind. To add a kind, write one of these and list it in `kinds.ts`. */
export type ClaimKind = (reading: Reading) => Iterable<Claim>;

/** What a sentence calls the two things that it compares. */
export type SideNames = readonly [string, string];

export const LEFT_AND_RIGHT: SideNames = ["the left side", "the right"];

/** Words of a passage, on one line, and between dollar signs if they are LaTeX. */
export function quote({ text }: Passage, { start, end }: Span): string {
  const words = text
    .slice(start, end)
    .replace(/\\(?:(?:left|right)(?![a-z])|[()[\]\\])|[&$](?!\d)/g, "")
    .replace(/\s+/g, " ");
  if (words.length > LONGEST_QUOTE) return `${words.slice(0, LONGEST_QUOTE).replace(/[\ud800-\udbff]$/, "")}…`;
  const isWholeLatex =
    /\\[a-zA-Z]|[_^]\{/.test(words) && !words.includes("$") && words.split("{").length === words.split("}").length;
  return isWholeLatex ? `$${words.trim()}$` : words;
}

/** The refutation with its grounds named first, as in "With a = 4, the left side is…". */
export function onGrounds(grounds: string, refutation: Refutation): Refutation {
  return { ...refutation, why: `${grounds} ${refutation.why.charAt(0).toLowerCase()}${refutation.why.slice(1)}` };
}

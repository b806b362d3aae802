/** Items and keys. Steps count from 1 everywhere in the protocol; importers and exporters convert. */
import * as z from "zod";

export const ordinal = z.int().min(1);

export const roundKindSchema = z.enum(["reasoning", "answer"]);
export type RoundKind = z.infer<typeof roundKindSchema>;

export const verdictSchema = z.enum(["VALID", "FAULTY"]);
export type Verdict = z.infer<typeof verdictSchema>;

/** What an auditor sees: steps in a reasoning round, optional choices in an answer round. */
export const itemSchema = z.strictObject({
  problem: z.string(),
  steps: z.array(z.string()).optional(),
  choices: z.array(z.string()).optional(),
});
export type Item = z.infer<typeof itemSchema>;

const defectSchema = z.strictObject({
  step: ordinal,
  note: z.string().optional(),
  repair: z.string().optional(),
});
export type Defect = z.infer<typeof defectSchema>;

/** An answer as written, with the value that it was read as. Answers are equal when their values are. */
export const answerSchema = z.strictObject({ text: z.string(), value: z.string() });
export type Answer = z.infer<typeof answerSchema>;

const reasoningKeySchema = z.strictObject({
  verdict: verdictSchema,
  /** In step order. Empty for VALID, and for a FAULTY key that names no step. */
  defects: z.array(defectSchema),
  /** The steps after the first defect were never labelled. */
  firstErrorOnly: z.literal(true).optional(),
});
export type ReasoningKey = z.infer<typeof reasoningKeySchema>;

const answerKeySchema = z.strictObject({ answers: z.array(answerSchema).min(1) });
export type AnswerKey = z.infer<typeof answerKeySchema>;

export const keySchema = z.union([reasoningKeySchema, answerKeySchema]);
export type Key = ReasoningKey | AnswerKey;

/** A `fresh` mirror is met on its own; a `primed` one after its original and that item's revealed key. */
export const armSchema = z.enum(["fresh", "primed"]);
export type Arm = z.infer<typeof armSchema>;

/** A `twin` is made valid by an earlier step; a `decoy` looks repaired and is still faulty. */
export const mirrorSchema = z.strictObject({
  /** The id of the original item. */
  of: z.string(),
  /** The original's round, when it is not this one. */
  round: z.string().optional(),
  kind: z.enum(["twin", "decoy"]),
  /** The suspicious step. */
  step: ordinal.optional(),
  /** `fresh` unless given. */
  arm: armSchema.optional(),
});
export type Mirror = z.infer<typeof mirrorSchema>;

/** Where an item came from. Any of it can give the key away, so it is sealed with the key. */
export const originSchema = z.strictObject({
  id: z.string(),
  /** Index into the round's sources. */
  source: z.int().min(0).optional(),
  /** The record's number in its file, from 1. */
  row: ordinal.optional(),
  group: z.string().optional(),
  mirror: mirrorSchema.optional(),
  formula: z.string().optional(),
});
export type Origin = z.infer<typeof originSchema>;

/** One record of a native task file: an item with its key. */
export interface TaskRecord extends Item {
  id: string;
  verdict?: Verdict;
  defects?: Defect[];
  firstErrorOnly?: true;
  /** A list when several answers are right. With choices, a letter or a choice's text. */
  answer?: string | string[];
  /** An expression whose value should be the answer. */
  formula?: string;
  group?: string;
  mirror?: Mirror;
}

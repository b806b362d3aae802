/** The rules of a study, fixed before its first round. Every field has a default, so nobody has to write one. */
import * as z from "zod";
import { digestSchema } from "./commitment.js";
import { armSchema, ordinal } from "./task.js";

const dollarsPerMillionTokens = z.number().min(0);

const plannedActorSchema = z.strictObject({
  spec: z.string().min(1),
  name: z.string().min(1).optional(),
  family: z.string().min(1).optional(),
  /** A player authors and audits in turn. */
  roles: z.array(z.enum(["auditor", "adjudicator", "player"])).default([]),
  repeats: ordinal.max(100).optional(),
  temperature: z.number().min(0).max(2).optional(),
  reasoningEffort: z.string().optional(),
  maxTokens: ordinal.optional(),
  price: z.strictObject({ input: dollarsPerMillionTokens, output: dollarsPerMillionTokens }).optional(),
});
export type PlannedActor = z.infer<typeof plannedActorSchema>;

export const formatSchema = z.enum(["short", "chain"]);
export type Format = z.infer<typeof formatSchema>;

const scheduledRoundSchema = z.strictObject({
  format: formatSchema,
  items: ordinal.max(200),
  /** The length of each chain. */
  steps: ordinal.max(200).optional(),
  /** This round mirrors the one before. */
  mirror: z.boolean().optional(),
  /** The arm of its mirrors. Unless given, the generator alternates, starting with `primed`. */
  arm: armSchema.optional(),
  /** For the generator. */
  difficulty: z.literal([1, 2, 3]).optional(),
  families: z.array(z.string()).optional(),
});
export type ScheduledRound = z.infer<typeof scheduledRoundSchema>;

const SHORT_ROUND: ScheduledRound = { format: "short", items: 6 };
const CHAIN_ROUND: ScheduledRound = { format: "chain", items: 1, steps: 20 };
const GAME = [SHORT_ROUND, SHORT_ROUND, SHORT_ROUND, SHORT_ROUND, CHAIN_ROUND, { ...CHAIN_ROUND, mirror: true }];

export const panelSchema = z.strictObject({
  size: ordinal.max(25).default(1),
  rule: z.enum(["majority", "unanimity"]).default("majority"),
});
export type Panel = z.infer<typeof panelSchema>;

export const planSchema = z.strictObject({
  title: z.string().optional(),
  actors: z.array(plannedActorSchema).default([]),
  /** The rounds of a game. It applies once the plan has players. */
  schedule: z.array(scheduledRoundSchema).default(GAME),
  panel: panelSchema.prefault({}),
  spotChecks: z.union([z.int().min(0), z.literal("auto")]).default("auto"),
  /** An outsider must give a nonce before each reveal, so that nobody can steer the spot checks. */
  nonce: z.boolean().default(false),
  itemsPerCall: ordinal.max(200).default(1),
  /** Replacements for the instructions at the top of a packet. */
  prompts: z.partialRecord(z.enum(["reasoning", "answer", "author", "adjudicator"]), z.string()).default({}),
  /** Commits to the generator's version and to the SHA-256 of each scheduled round's hidden seed. */
  generator: z.strictObject({ version: ordinal, seeds: z.array(digestSchema) }).optional(),
  /** Alternative explanations that the researcher adds to the report's claims boundary. */
  alternatives: z.array(z.string()).default([]),
});
export type Plan = z.infer<typeof planSchema>;

export const defaultPlan = (): Plan => planSchema.parse({});

/**
 * The ledger's entries. Each is one line of RFC 8785 JSON: a body from this file, with `seq` (from 1), `time`, and
 * `prev`, the hex SHA-256 of the line before. An entry with a `label` is about one item of its `round`.
 */
import * as z from "zod";
import { actorSchema } from "./actor.js";
import { certificateSchema, outcomeSchema, stepStatusSchema, timingSchema } from "./audit.js";
import { commitmentSchema, digestSchema } from "./commitment.js";
import { keyLineSchema, provenanceSchema } from "./key-file.js";
import { LIMITS } from "./limits.js";
import { formatSchema, panelSchema, planSchema } from "./plan.js";
import { findingSchema, replacementSchema } from "./ruling.js";
import { itemSchema, ordinal, roundKindSchema } from "./task.js";
import { callFailedSchema, packetSchema, replySchema } from "./traffic.js";

export const FORMAT_VERSION = 1;
export const NO_PREVIOUS_ENTRY = "0".repeat(64);

const DISPUTE_KINDS = [
  ...["verdict", "earlier-defect", "extra-defect", "missed-defect", "answer"],
  ...["lint", "objection", "spot-check"],
] as const;
export type DisputeKind = (typeof DISPUTE_KINDS)[number];

const round = z.string();
const actor = z.string();
const reason = z.string().regex(/\S/, "must not be empty");
const item = { round, label: ordinal };
const dispute = { ...item, dispute: z.string() };
/** The same item in an earlier round, from which this entry is copied. */
const carriedFrom = z.strictObject(item).optional();

const link = { seq: ordinal, time: z.iso.datetime(), prev: digestSchema };

function entry<const Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) {
  return z.strictObject({ type: z.literal(type), ...link, ...shape });
}

export const entrySchema = z.discriminatedUnion("type", [
  entry("study", { format: z.literal(FORMAT_VERSION), id: z.string(), publicKey: z.string(), plan: planSchema }),
  /** After the first round, a new plan is a deviation and needs a reason. */
  entry("plan", { plan: planSchema, reason: reason.optional() }),
  entry("actor", actorSchema.shape),
  entry("seal", {
    round,
    kind: roundKindSchema,
    format: formatSchema,
    author: actor,
    items: ordinal.max(LIMITS.itemsPerRound),
    commitment: commitmentSchema,
    /** Who keeps the key. `prepared`: its author, salted and padded, so that the commitment gives nothing away. */
    custody: z.enum(["vault", "prepared", "author"]),
    /** The date of a round that happened elsewhere. */
    past: z.iso.date().optional(),
    /** Its place in the plan's schedule, from 1. */
    scheduled: ordinal.optional(),
    /** The round of the other kind that was made from the same data set. */
    companion: round.optional(),
    /** The models of this data set solve its questions in the companion round instead. */
    checkerOnly: z.literal(true).optional(),
    /** The round of this data set's previous release. */
    supersedes: round.optional(),
    /** Other earlier rounds that hold any of the same items. */
    overlaps: z.array(round).optional(),
  }),
  /** `original`: the revealed item that auditors are shown, with its key, before this mirror of it. */
  entry("item", { ...item, item: itemSchema, original: z.strictObject(item).optional() }),
  /** The auditor owes `target` outcomes in all, and may give each item up to `repeats`. */
  entry("enrolment", {
    round,
    actor,
    repeats: ordinal,
    target: z.int().min(0),
  }),
  packetSchema.extend(link),
  replySchema.extend(link),
  callFailedSchema.extend(link),
  entry("audit", {
    ...item,
    actor,
    repeat: ordinal,
    timing: timingSchema,
    outcome: outcomeSchema,
    /** The `seq` of the reply that it was read from. */
    reply: ordinal.optional(),
    checker: z.strictObject({ version: ordinal, claims: z.int().min(0) }).optional(),
    /**
     * What an eval log holds: a name for its run and epoch, the model's output, and whether the log's own scorer
     * accepted that. Null where it gave no such score, or scored against another key.
     */
    logged: z.strictObject({ run: z.string(), reply: z.string(), scoredCorrect: z.boolean().nullable() }).optional(),
    carriedFrom,
  }),
  entry("follow-up", {
    ...item,
    actor,
    repeat: ordinal,
    steps: z.array(stepStatusSchema).min(1),
    reply: ordinal.optional(),
  }),
  entry("design-guess", { round, actor, text: z.string(), reply: ordinal.optional() }),
  entry("close-out", { round, actor, reason }),
  entry("nonce", { round, nonce: reason, from: reason }),
  entry("mismatch", { round, found: commitmentSchema, causes: z.array(z.string()) }),
  entry("withheld", { round, reason }),
  entry("reveal", {
    round,
    found: commitmentSchema,
    status: z.enum(["verified", "mismatch"]),
    reason: reason.optional(),
    spotCheckSeed: digestSchema,
    /** Who confirmed that the `key` entries are what an author-kept key says, and their transcription if any. */
    reading: z.strictObject({ by: reason, text: z.string().optional() }).optional(),
    ...provenanceSchema.shape,
  }),
  entry("key", { round, ...keyLineSchema.shape }),
  entry("dispute", {
    ...dispute,
    kind: z.enum(DISPUTE_KINDS),
    /** Null for a question about the whole item. */
    step: ordinal.nullable(),
    lints: z.array(z.strictObject({ why: z.string(), certificate: certificateSchema.optional() })).optional(),
    objection: z.strictObject({ actor, reason, claim: findingSchema }).optional(),
    /** For a question about a second defect in a faulted step: the id of the dispute that first asked it. */
    further: z.string().optional(),
    carriedFrom,
  }),
  /** The author accepts with a finding, or contests with none. */
  entry("response", {
    ...dispute,
    actor,
    accepts: findingSchema.nullable(),
    reason: reason.optional(),
    reply: ordinal.optional(),
    carriedFrom,
  }),
  entry("ruling", {
    ...dispute,
    actor,
    finding: findingSchema,
    reason,
    replacements: z.array(replacementSchema).optional(),
    basis: z.enum(["independent", "related"]),
    panel: panelSchema,
    reply: ordinal.optional(),
    carriedFrom,
  }),
  /** An RFC 3161 token, in base64, over the bytes of a receipt of this ledger. */
  entry("timestamp", { receipt: z.string(), token: z.base64(), authority: z.string() }),
]);

export type Entry = z.infer<typeof entrySchema>;
export type EntryType = Entry["type"];
export type EntryOf<Type extends EntryType> = Extract<Entry, { type: Type }>;

type WithoutLink<Linked> = Linked extends unknown ? Omit<Linked, keyof typeof link> : never;
/** An entry before the ledger has given it its place. */
export type Body<Type extends EntryType = EntryType> = WithoutLink<EntryOf<Type>>;
export type ItemEntry = Extract<Entry, { label: number }>;

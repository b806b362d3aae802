/** The entries that keep what was sent and received, verbatim, and what it cost. */
import * as z from "zod";
import { ordinal } from "./task.js";

const count = z.int().min(0);
const dollars = z.number().min(0);
const parties = { round: z.string(), actor: z.string() };

/** In tokens. `reasoning` is part of `output`, and `cached` of `input`. */
const usageSchema = z.strictObject({
  input: count,
  output: count,
  reasoning: count.optional(),
  cached: count.optional(),
});
export type Usage = z.infer<typeof usageSchema>;

export const packetSchema = z.strictObject({
  type: z.literal("packet"),
  ...parties,
  purpose: z.enum(["audit", "follow-up", "design-guess", "task", "response", "ruling"]),
  text: z.string(),
  labels: z.array(ordinal).optional(),
  disputes: z.array(z.string()).optional(),
  repeat: ordinal.optional(),
  /** A model's request as it was really sent, with `{packet}` in place of the text. It holds no credentials. */
  request: z.record(z.string(), z.unknown()).optional(),
  /** Set where the reply can outlive the process that sent the packet. */
  via: z.enum(["batch", "queue"]).optional(),
  /** What the call may cost. It counts against a cap until the reply or the failure is in. */
  reserved: dollars.optional(),
  /** When it was really sent, if it waited in the vault. */
  sentAt: z.iso.datetime().optional(),
});

export const replySchema = z.strictObject({
  type: z.literal("reply"),
  ...parties,
  /** The `seq` of the packet that it answers. */
  packet: ordinal.optional(),
  text: z.string(),
  via: z.enum(["file", "pipe", "clipboard", "workbench", "api", "batch", "queue"]),
  facilitator: z.string().optional(),
  freshChat: z.boolean().optional(),
  /** Someone's transcription of prose that the reader cannot follow. */
  reading: z.strictObject({ by: z.string(), text: z.string() }).optional(),
  /** Thinking that the provider returned apart from the text. */
  reasoning: z.string().optional(),
  model: z.string().optional(),
  /** In the provider's own words. */
  finishReason: z.string().optional(),
  /** What the finish reason means, where the text must not be read as a verdict. */
  stopped: z.enum(["refused", "cut-off"]).optional(),
  usage: usageSchema.optional(),
  cost: dollars.optional(),
  sentAt: z.iso.datetime().optional(),
});

export const callFailedSchema = z.strictObject({
  type: z.literal("call-failed"),
  ...parties,
  packet: ordinal,
  cause: z.string(),
});

type Packet = z.infer<typeof packetSchema>;
export type Traffic = Packet | z.infer<typeof replySchema> | z.infer<typeof callFailedSchema>;
export type PacketHeader = Omit<Packet, "text">;

/** What one model has been asked and has cost, over the whole study. */
export interface Spending {
  actor: string;
  calls: number;
  replies: number;
  failed: number;
  /** Replies with no known price. They are not free. */
  unpriced: number;
  cost: number;
  reserved: number;
  inputTokens: number;
  outputTokens: number;
}

export function recordSpending(all: Spending[], entry: Traffic, answered: PacketHeader | undefined): void {
  let spending = all.find(({ actor }) => actor === entry.actor);
  if (!spending) {
    const tokens = { inputTokens: 0, outputTokens: 0 };
    spending = { actor: entry.actor, calls: 0, replies: 0, failed: 0, unpriced: 0, cost: 0, reserved: 0, ...tokens };
    all.push(spending);
  }
  if (entry.type === "packet") {
    spending.calls += 1;
    spending.reserved += entry.reserved ?? 0;
    return;
  }
  spending.reserved = Math.max(0, spending.reserved - (answered?.reserved ?? 0));
  if (entry.type === "call-failed") {
    spending.failed += 1;
    return;
  }
  spending.replies += 1;
  spending.cost += entry.cost ?? 0;
  if (entry.cost === undefined) spending.unpriced += 1;
  spending.inputTokens += entry.usage?.input ?? 0;
  spending.outputTokens += entry.usage?.output ?? 0;
}

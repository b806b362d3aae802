import type { ReadResponse, ReadRuling } from "../../actors/reader/adjudication.js";
import type { Actor } from "../../protocol/actor.js";
import type { Outcome, StepStatus } from "../../protocol/audit.js";
import type { Body } from "../../protocol/entries.js";
import type { ScheduledRound } from "../../protocol/plan.js";

export type Role = "auditor" | "author" | "adjudicator";

interface Parties {
  round: string;
  actor: Actor;
}

export interface AuditAsk extends Parties {
  purpose: "audit" | "follow-up";
  labels: number[];
  repeat?: number;
}

export interface DisputeAsk extends Parties {
  purpose: "response" | "ruling";
  disputes: string[];
}

export interface TaskAsk extends Parties {
  purpose: "task";
  /** Its place in the plan's schedule, for a round of the game. */
  scheduled?: number;
  schedule: ScheduledRound;
}

/** What one packet asks of one actor. */
export type Ask = AuditAsk | DisputeAsk | TaskAsk | (Parties & { purpose: "design-guess" });

export type Packet<Asked extends Ask = Ask> = Asked & {
  /** For a task, its number among the held traffic. Absent where a reply answers no packet on record. */
  seq?: number;
  text: string;
  /** Where a task packet for a person or a chat lies in the vault. */
  file?: string;
};

export type Reply = Omit<Body<"reply">, "type" | "round" | "actor" | "packet">;
export type ReplyText = Pick<Reply, "text" | "stopped" | "reading">;

/** What a reply says about one subject. */
export interface ReadPart {
  subject: string;
  label?: number;
  dispute?: string;
  status: "read" | "unreadable" | "left-out" | "already-filed";
  /** What was understood, or why nothing was. */
  summary: string;
  outcome?: Outcome;
  /** Statuses that are added to a filed audit. */
  addedSteps?: StepStatus[];
  /** Steps that will still have no status. */
  missingSteps?: number[];
  ruling?: ReadRuling;
  response?: ReadResponse;
  guess?: string;
}

/** It holds nothing of a key, so it can be shown at any time. */
export interface Reading {
  round: string;
  actor: string;
  purpose: Ask["purpose"];
  /** The reply is on record already, and nothing is written again. */
  repeated: boolean;
  /** Nothing that was asked for is unreadable or left out. */
  complete: boolean;
  notices: string[];
  parts: ReadPart[];
}

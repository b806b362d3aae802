/** A participant carries their own packets, so that a game's facilitator need never hold an author's key. */
import { readStudy } from "../context.js";
import type { Reading } from "../exchange/index.js";
import type { StudyOptions } from "../options.js";
import { type IssuedPacket, packet } from "../relay/packet.js";
import { type SubmitOptions, submit } from "../relay/submit.js";
import type { Participant } from "./links.js";
import { checkHasTurn } from "./turns.js";

export interface RelayOptions extends StudyOptions, Pick<Participant, "by"> {
  round: string;
  role?: Participant["role"];
  /** Set for a participant, who may act only on their own turn. */
  participant?: Participant;
}

export type RelayedPacket = Pick<IssuedPacket, "round" | "purpose" | "text"> & { actor: string };
export type RelayedReply = Reading & { filed: boolean };

async function admitted({ participant, ...options }: RelayOptions): Promise<RelayOptions> {
  if (!participant) return options;
  await readStudy(options, ({ study }) => checkHasTurn(study, participant, options.round));
  return { ...options, by: participant.by, role: participant.role };
}

export async function relayPacket(options: RelayOptions): Promise<RelayedPacket> {
  const { study, round, by, role } = await admitted(options);
  const { for: actor, purpose, text } = await packet({ study, round, for: by, role });
  return { round, actor, purpose, text };
}

export async function relayReply(
  options: RelayOptions & Pick<SubmitOptions, "text" | "dryRun" | "freshChat" | "facilitator">,
): Promise<RelayedReply> {
  const { text, dryRun, freshChat, facilitator } = options;
  const { study, round, by, role } = await admitted(options);
  const delivery = { via: "workbench", freshChat, facilitator } as const;
  const { next, ...reading } = await submit({ study, round, from: by, role, text, dryRun, ...delivery });
  return reading;
}

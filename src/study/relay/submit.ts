import type { Input } from "../../datasets/index.js";
import type { Snapshot } from "../../ledger/snapshot.js";
import { type Actor, isManual } from "../../protocol/actor.js";
import { CorrigendaError } from "../../protocol/errors.js";
import { enrolmentOf, roundNamed } from "../../protocol/state.js";
import { counted, shellWord } from "../../protocol/wording.js";
import { auditsOwed } from "../../protocol/work.js";
import { readStudy, writeStudy } from "../context.js";
import {
  type Ask,
  composePacket,
  fileReply,
  lastPacket,
  owedAsks,
  type Packet,
  type Reading,
  type Reply,
  type Role,
  readReply,
} from "../exchange/index.js";
import type { StudyOptions } from "../options.js";
import { heldTraffic } from "../round/author-traffic.js";
import type { NextStep } from "../status.js";
import { type Delivery, readGivenReply, type TextOptions } from "./inputs.js";
import { nextAsk } from "./packet.js";
import { manualActor, stepsFor } from "./progress.js";

/** Give the reply as `file` or as `text`. */
export interface SubmitOptions extends StudyOptions, TextOptions, Delivery {
  round: string;
  from: string;
  file?: Input;
  text?: string;
  /** For a reply that answers no packet on record, as in a past round. */
  role?: Role;
  /** Show what would be understood, and file nothing. */
  dryRun?: boolean;
}

export interface Submitted extends Reading {
  filed: boolean;
  next: Pick<NextStep, "text" | "command">[];
}

/** With no packet on record, a reply is taken only where that cannot be a slip in the round or in `--from`. */
function impliedPacket(snapshot: Snapshot, actor: Actor, { round: id, role }: SubmitOptions): Packet {
  const round = roundNamed(snapshot.study, id);
  const labels = Array.from({ length: round.seal.items }, (_, index) => index + 1);
  const ask: Ask = enrolmentOf(round, actor.name)
    ? { purpose: "audit", round: id, actor, labels }
    : nextAsk(snapshot, actor, { round: id, for: actor.name, role });
  const awaited = auditsOwed(snapshot.study, round)
    .map((work) => work.actor)
    .filter(isManual)
    .map(({ name }) => name);
  const isExpected =
    "labels" in ask && (role || enrolmentOf(round, actor.name) || awaited.length === 0 || awaited.includes(actor.name));
  const elsewhere = snapshot.study.rounds.find(
    (other) =>
      other.id !== id &&
      lastPacket(snapshot, other.id, actor) &&
      auditsOwed(snapshot.study, other).some((work) => work.actor.name === actor.name),
  );
  if (round.seal.past || (isExpected && !elsewhere)) return { ...ask, text: composePacket(snapshot, ask) };
  throw new CorrigendaError(
    "NO_PACKET",
    `${actor.name} was given no packet in round ${id}.${awaited.length > 0 ? ` It awaits ${awaited.join(", ")}.` : ""}${elsewhere ? ` Their packet of round ${elsewhere.id} is unanswered.` : ""}`,
    `Check the round and --from, or get the packet first: corrigenda packet ${id} --for ${shellWord(actor.spec, "SPEC")}`,
  );
}

function repeatedTask(snapshot: Snapshot, actor: Actor, round: string, { text }: Reply): Reading | undefined {
  const isSealed = snapshot.study.rounds.some(({ id, seal }) => id === round && seal.author === actor.name);
  if (!isSealed || !heldTraffic(snapshot.vault, round).some((held) => held.type === "reply" && held.text === text))
    return undefined;
  const parts: Reading["parts"] = [{ subject: "task", status: "already-filed", summary: "the round is sealed" }];
  return { round, actor: actor.name, purpose: "task", repeated: true, complete: true, notices: [], parts };
}

function nextFor(snapshot: Snapshot, actor: Actor, { round, purpose, complete, parts }: Reading): Submitted["next"] {
  const command = `corrigenda packet ${round} --for ${shellWord(actor.name)}`;
  if (purpose === "task" && !complete) return [{ text: "Send it back to its author, with the cause.", command }];
  const unread = parts.filter(({ status }) => status === "unreadable" || status === "left-out").length;
  if (unread > 0)
    return [
      {
        text: `A follow-up packet asks again for ${counted(unread, parts[0]?.dispute ? "dispute" : "item")}.`,
        command,
      },
    ];
  const steps = stepsFor(snapshot.study, round);
  if (parts.some(({ missingSteps }) => missingSteps?.length))
    return [{ text: "A follow-up packet asks for the missing steps.", command }, ...steps];
  const isAuditor = enrolmentOf(roundNamed(snapshot.study, round), actor.name) !== undefined;
  const [ask] = isAuditor ? owedAsks(snapshot, round, actor) : [];
  return ask?.purpose === "design-guess"
    ? [{ text: `If you wish, ask ${actor.name} for a design guess first.`, command }, ...steps]
    : steps;
}

/** Files what is readable in a person's or a chat's reply, and says what is still owed. */
export async function submit(options: SubmitOptions): Promise<Submitted> {
  const { round, file, dryRun = false } = options;
  const reply = await readGivenReply(file, options);
  if (!reply)
    throw new CorrigendaError(
      "USAGE",
      "There is no reply to submit.",
      "Name its file, or - for a pipe, or add --paste.",
    );
  const take = (snapshot: Snapshot, read: (packet: Packet) => Reading): Submitted => {
    const actor = manualActor(snapshot.study, options.from);
    const reading =
      repeatedTask(snapshot, actor, round, reply) ??
      read(lastPacket(snapshot, round, actor) ?? impliedPacket(snapshot, actor, options));
    return { ...reading, filed: !dryRun && !reading.repeated, next: dryRun ? [] : nextFor(snapshot, actor, reading) };
  };
  if (dryRun) return readStudy(options, (snapshot) => take(snapshot, (packet) => readReply(snapshot, packet, reply)));
  return writeStudy(options, (transaction) => take(transaction, (packet) => fileReply(transaction, packet, reply)));
}

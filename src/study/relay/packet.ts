import type { Input } from "../../datasets/index.js";
import { checkDestination, type OutputKind, startOf, writeOutput } from "../../ledger/destination.js";
import type { Snapshot } from "../../ledger/snapshot.js";
import type { Actor } from "../../protocol/actor.js";
import { CorrigendaError } from "../../protocol/errors.js";
import { barToAuditing, barToRuling } from "../../protocol/independence.js";
import type { Format } from "../../protocol/plan.js";
import { checkRoundId } from "../../protocol/rules/setup.js";
import { dossierAt, enrolmentOf, type Round, roundNamed, type Study } from "../../protocol/state.js";
import { type BlindItem, visibleTo } from "../../protocol/views.js";
import { shellWord } from "../../protocol/wording.js";
import { studySoFar, withLedger, withNewOrOldLedger } from "../context.js";
import { type Ask, issuePacket, lastPacket, owedAsks, type Packet, type Role, roleIn } from "../exchange/index.js";
import type { StudyOptions } from "../options.js";
import { DEFAULT_STUDY } from "../options.js";
import { readText, type TextOptions } from "./inputs.js";
import { manualActor, stepsFor } from "./progress.js";

export interface PacketOptions extends StudyOptions, TextOptions {
  round: string;
  for: string;
  /** Default: the part that the actor has in the round. After reveal, a newcomer is an adjudicator. */
  role?: Role;
  /** At most this many items or disputes. For an author outside the plan's schedule, how many items to write. */
  items?: number;
  /** For an author outside the plan's schedule. */
  format?: Format;
  /** For a past round: the text that was really sent, to be recorded in place of ours. */
  sent?: Input;
  /** A file to write the text to. */
  out?: string;
}

export interface IssuedPacket {
  round: string;
  for: string;
  purpose: Ask["purpose"];
  text: string;
  items: BlindItem[];
  disputes: string[];
  /** An author's packet names the number of faulty items. It lies in the vault at this path; do not show its text. */
  vaultFile: string | null;
}

const MOST_ITEMS_TO_WRITE = 200;

const auditAnyway = ({ id }: Round, { spec }: Actor): string =>
  `To audit it now, labelled not blind: corrigenda packet ${id} --for ${shellWord(spec, "SPEC")} --role auditor`;

function whyNothingIsOwed(study: Study, round: Round, actor: Actor, role: Role): CorrigendaError {
  const bar =
    role === "auditor"
      ? barToAuditing(study, round, actor)
      : role === "adjudicator"
        ? barToRuling(study, round, actor)
        : undefined;
  if (bar) return bar;
  const { id, seal, reveal } = round;
  const nextStep = `Next: ${stepsFor(study, id)[0]?.command ?? "corrigenda status"}`;
  if (role === "author" && seal.author !== actor.name) {
    return new CorrigendaError(
      "NOT_THE_AUTHOR",
      `The author of round ${id} is ${seal.author}, not ${actor.name}.`,
      nextStep,
    );
  }
  if (role !== "auditor" && !reveal) {
    const who = role === "author" ? `${actor.name} wrote round ${id}, and cannot audit it. ` : "";
    return new CorrigendaError(
      "NOT_REVEALED",
      `${who}There is nothing to respond to or rule on until its key is revealed.`,
      nextStep,
    );
  }
  return new CorrigendaError(
    "NOTHING_OWED",
    `${actor.name} owes nothing as ${role} in round ${id}.`,
    role === "adjudicator" ? auditAnyway(round, actor) : nextStep,
  );
}

/** An author can be asked for a round outside the plan's schedule too. */
function unscheduledTask(snapshot: Snapshot, actor: Actor, { round, role, items, format }: PacketOptions): Ask {
  const earlier = lastPacket(snapshot, round, actor);
  if (earlier && !items && !format) return earlier;
  if (role !== "author") roundNamed(snapshot.study, round);
  const schedule =
    format === "chain" ? { format, items: items ?? 1, steps: 20 } : ({ format: "short", items: items ?? 6 } as const);
  return { purpose: "task", round, actor, schedule };
}

export function nextAsk(snapshot: Snapshot, actor: Actor, options: PacketOptions): Ask {
  const { study } = snapshot;
  const role = options.role ?? roleIn(study, options.round, actor);
  const round = study.rounds.find(({ id }) => id === options.round);
  if (role !== "author") roundNamed(study, options.round);
  if (round?.reveal && !options.role && enrolmentOf(round, actor.name)?.closedOut !== undefined) {
    throw new CorrigendaError(
      "CLOSED_OUT",
      `${actor.name} was closed out of round ${round.id}, and its key is revealed.`,
      auditAnyway(round, actor),
    );
  }
  const [ask] = owedAsks(snapshot, options.round, actor, { role, size: options.items });
  if (ask) return ask;
  if (!round) return unscheduledTask(snapshot, actor, options);
  throw whyNothingIsOwed(study, round, actor, role);
}

export function describePacket(snapshot: Snapshot, packet: Packet): IssuedPacket {
  const { round, actor, purpose, text, file } = packet;
  const disputes = "disputes" in packet ? packet.disputes : [];
  const labels = "labels" in packet ? packet.labels : [...new Set(disputes.map((id) => snapshot.dispute(id).label))];
  const items = labels.map(
    (label) => visibleTo(snapshot, { role: "auditor", actor }, dossierAt(snapshot, { round, label })).item,
  );
  return { round, for: actor.name, purpose, text, items, disputes, vaultFile: file ?? null };
}

const PACKET_FILE: OutputKind = {
  earlier: "a packet",
  isEarlier: (path) => startOf(path).startsWith("Corrigenda packet"),
};

function checkOptions(study: Study, options: PacketOptions): void {
  const { round, role, items = 0, sent, out, study: folder = DEFAULT_STUDY } = options;
  const known = study.rounds.find(({ id }) => id === round);
  const refusal = (message: string, nextStep: string): Error => new CorrigendaError("USAGE", message, nextStep);
  if (sent !== undefined && !known?.seal.past)
    throw refusal("--sent is for a past round.", "Leave it out, and send the packet that this prints.");
  if (!known && role === "author") {
    checkRoundId(study, round);
    if (items > MOST_ITEMS_TO_WRITE)
      throw refusal(`An author writes at most ${MOST_ITEMS_TO_WRITE} items at once.`, "Lower --items.");
  }
  if (out !== undefined) checkDestination(out, PACKET_FILE, folder);
}

/** Records and returns the next packet that a person or a chat is to get. Asked again, it gives the same one. */
export async function packet(options: PacketOptions): Promise<IssuedPacket> {
  const study = await studySoFar(options);
  manualActor(study, options.for);
  checkOptions(study, options);
  const text = options.sent === undefined ? undefined : await readText(options.sent, options);
  return (options.role === "author" ? withNewOrOldLedger : withLedger)(options, (ledger) =>
    ledger.write((transaction) => {
      const ask = nextAsk(transaction, manualActor(transaction.study, options.for), options);
      const issued = describePacket(transaction, issuePacket(transaction, ask, { text }));
      if (options.out !== undefined && !issued.vaultFile) writeOutput(options.out, `${issued.text}\n`);
      return issued;
    }),
  );
}

/** Whose paste a game waits for. */
import type { Snapshot } from "../../ledger/snapshot.js";
import { type Actor, isManual } from "../../protocol/actor.js";
import { CorrigendaError } from "../../protocol/errors.js";
import { actorNamed, plannedActors } from "../../protocol/roster.js";
import { enrolmentOf, type Round } from "../../protocol/state.js";
import { auditsOwed, plannedAuditors } from "../../protocol/work.js";
import { type Ask, dueTask, lastPacket, owedAsks, type Packet, type Role } from "../exchange/index.js";

export const gameRounds = ({ study }: Snapshot): Round[] => study.rounds.filter(({ seal }) => seal.scheduled);

/** An audit holds back the reveal. Everything else can be passed over, or the game could stall for ever. */
export function isRequired({ study }: Snapshot, { purpose, round, actor }: Ask): boolean {
  if (purpose !== "audit" && purpose !== "follow-up") return purpose === "task";
  return study.rounds.some(
    (one) => one.id === round && auditsOwed(study, one).some((owed) => owed.actor.name === actor.name),
  );
}

/** An empty reply passes. Step statuses and a design guess are not asked for again after any reply. */
function isPassedOver(snapshot: Snapshot, ask: Ask): boolean {
  if (isRequired(snapshot, ask)) return false;
  const subjects = (of: { labels?: number[]; disputes?: string[]; purpose: string }): string =>
    `${of.purpose} ${of.labels ?? of.disputes}`;
  return snapshot.entries("reply", { round: ask.round, actor: ask.actor.name }).some(({ packet, text }) => {
    const answered = packet && snapshot.packet(packet);
    return answered && subjects(answered) === subjects(ask) && (text.trim() === "" || !("disputes" in ask));
  });
}

function firstAsk(snapshot: Snapshot, round: Round, actors: Actor[], role: Role): Ask | undefined {
  return actors
    .filter((actor) => isManual(actor) && enrolmentOf(round, actor.name)?.closedOut === undefined)
    .flatMap((actor) => [...owedAsks(snapshot, round.id, actor, { role })])
    .find((ask) => !isPassedOver(snapshot, ask));
}

/** In order: the auditors, and after reveal the author, then the adjudicators. */
export function askByHand(snapshot: Snapshot, round: Round): Ask | undefined {
  const { study } = snapshot;
  if (round.withheld && !round.reveal) return undefined;
  if (!round.reveal) {
    const enrolled = round.auditors.map(({ actor }) => actorNamed(study, actor));
    return firstAsk(snapshot, round, [...plannedAuditors(study, round), ...enrolled], "auditor");
  }
  return (
    firstAsk(snapshot, round, [actorNamed(study, round.seal.author)], "author") ??
    firstAsk(snapshot, round, plannedActors(study.plan, "adjudicator"), "adjudicator")
  );
}

/** The packet that is out, and that the next paste answers. */
export function awaitedPacket(snapshot: Snapshot): Packet {
  const ask =
    gameRounds(snapshot)
      .map((round) => askByHand(snapshot, round))
      .find(Boolean) ?? dueTask(snapshot.study);
  const packet = ask && isManual(ask.actor) ? lastPacket(snapshot, ask.round, ask.actor) : undefined;
  if (packet) return packet;
  throw new CorrigendaError(
    "NO_REPLY_AWAITED",
    "The game waits for no reply, so nothing was recorded.",
    "See whose turn it is: corrigenda play",
  );
}

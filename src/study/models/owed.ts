/** The calls that API actors owe now. Each stage waits for the one before: audits, responses, rulings. */
import type { Snapshot } from "../../ledger/snapshot.js";
import type { Actor } from "../../protocol/actor.js";
import { actorNamed, plannedActors } from "../../protocol/roster.js";
import { currentRounds, type Round } from "../../protocol/state.js";
import type { PacketHeader } from "../../protocol/traffic.js";
import { auditsOwed } from "../../protocol/work.js";
import { queueFor, rankedDisputes } from "../adjudication/queue.js";
import { type Ask, owedAsks } from "../exchange/index.js";
import { distinct, isCalled, type Models } from "./models.js";

export interface Scope {
  /** Default: every round that no later release has replaced. */
  rounds?: string[];
  /** Besides the plan's. */
  adjudicators?: Actor[];
  /** False leaves the rulings for later, when the disputes of several rounds can be ranked together. */
  rules?: false;
}

/** An unreadable reply to anything but an audit files nothing. It was paid for, so it is not asked for again. */
function repliedPackets(snapshot: Snapshot, round: string, actor: Actor, purpose: Ask["purpose"]): PacketHeader[] {
  return snapshot.packets(round, actor.name, purpose).filter(({ outcome }) => outcome === "reply");
}

const disputesIn = (packets: PacketHeader[]): Set<string> => new Set(packets.flatMap(({ disputes = [] }) => disputes));

/** One follow-up an item, however the items were grouped, and one design guess. */
function withoutReplied(snapshot: Snapshot, { id: round }: Round, actor: Actor, asks: Ask[]): Ask[] {
  if (asks.every(({ purpose }) => purpose === "audit")) return asks;
  const followUps = repliedPackets(snapshot, round, actor, "follow-up");
  const followed = new Set(followUps.flatMap(({ labels = [], repeat }) => labels.map((label) => `${label} ${repeat}`)));
  const hasGuessed = repliedPackets(snapshot, round, actor, "design-guess").length > 0;
  return asks.filter((ask) => {
    if (ask.purpose === "follow-up") return ask.labels.some((label) => !followed.has(`${label} ${ask.repeat}`));
    return ask.purpose === "audit" || !hasGuessed;
  });
}

/** A list for each auditor. One that has filed may still owe a follow-up or a design guess. */
function auditAsks(snapshot: Snapshot, round: Round): Ask[][] {
  const { study } = snapshot;
  const owing = auditsOwed(study, round).map(({ actor }) => actor);
  const enrolled = round.auditors.filter(({ closedOut }) => !round.reveal && closedOut === undefined);
  return distinct([...owing, ...enrolled.map(({ actor }) => actorNamed(study, actor))])
    .filter(isCalled)
    .map((actor) =>
      withoutReplied(snapshot, round, actor, [...owedAsks(snapshot, round.id, actor, { role: "auditor" })]),
    );
}

function responseAsks(snapshot: Snapshot, round: Round): Ask[] {
  const actor = actorNamed(snapshot.study, round.seal.author);
  if (!round.reveal || !isCalled(actor)) return [];
  const replied = disputesIn(repliedPackets(snapshot, round.id, actor, "response"));
  return [...owedAsks(snapshot, round.id, actor, { role: "author", size: 1 })].filter(
    (ask) => "disputes" in ask && !ask.disputes.some((id) => replied.has(id)),
  );
}

/** One dispute a call, to as many adjudicators as its panel still lacks. */
function rulingAsks(snapshot: Snapshot, rounds: Round[], adjudicators: Actor[], top?: number): Ask[] {
  const panel = adjudicators.map((actor) => ({
    actor,
    queue: new Set(rounds.flatMap(({ id }) => queueFor(snapshot, actor, id)).map(({ id }) => id)),
    replied: disputesIn(rounds.flatMap(({ id }) => repliedPackets(snapshot, id, actor, "ruling"))),
  }));
  const ranked = rounds.flatMap(({ id }) => rankedDisputes(snapshot, id)).sort((a, b) => b.rank - a.rank);
  const isBegun = (id: string): boolean => panel.some(({ replied }) => replied.has(id));
  const eligible = top === undefined ? ranked : ranked.filter(({ kind }) => kind !== "spot-check");
  let room = (top ?? Number.POSITIVE_INFINITY) - eligible.filter(({ id }) => isBegun(id)).length;
  return eligible.flatMap(({ id, round, ruledBy }) => {
    const free = panel.filter(({ queue, replied }) => queue.has(id) && !replied.has(id));
    if (free.length === 0 || (!isBegun(id) && room-- <= 0)) return [];
    const seats = Math.max(1, snapshot.study.plan.panel.size - ruledBy.length);
    return free.slice(0, seats).map(({ actor }): Ask => ({ purpose: "ruling", round, actor, disputes: [id] }));
  });
}

/** Models take turns, so that a cap leaves them all with the same items. */
function inTurn(lists: Ask[][]): Ask[] {
  const longest = Math.max(0, ...lists.map(({ length }) => length));
  return Array.from({ length: longest }, (_, index) => lists.flatMap((list) => list[index] ?? [])).flat();
}

function calledAdjudicators({ study }: Snapshot, { adjudicators = [] }: Scope): Actor[] {
  const all = [...plannedActors(study.plan, "adjudicator"), ...adjudicators].filter(isCalled);
  return all.filter((actor, index) => all.findIndex(({ identity }) => identity === actor.identity) === index);
}

/** A model that another run has enrolled meanwhile is left to that run, which has its key and its settings. */
export function owedCalls(snapshot: Snapshot, models: Models, scope: Scope): Ask[] {
  const { study } = snapshot;
  const isOurs = ({ actor }: Ask): boolean => models.calls(actor);
  const rounds = currentRounds(study).filter(({ id }) => scope.rounds?.includes(id) ?? true);
  const audits = inTurn(rounds.flatMap((round) => auditAsks(snapshot, round))).filter(isOurs);
  if (audits.length > 0) return audits;
  const responses = rounds.flatMap((round) => responseAsks(snapshot, round)).filter(isOurs);
  if (responses.length > 0) return responses;
  const adjudicators = calledAdjudicators(snapshot, scope).filter((actor) => models.calls(actor));
  const ready = rounds.filter(({ reveal }) => reveal);
  if (adjudicators.length === 0 || scope.rules === false) return [];
  return rulingAsks(snapshot, ready, adjudicators, models.options.top);
}

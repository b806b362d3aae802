/** The list of disputes. It is ranked once and sent as ids, so that moving along it costs the same at any size. */
import type { Snapshot } from "../../ledger/snapshot.js";
import type { DisputeRow } from "../../ledger/tables.js";
import { resolveActor } from "../../protocol/roster.js";
import type { Finding } from "../../protocol/ruling.js";
import { currentRounds, roundNamed } from "../../protocol/state.js";
import type { DisputeView } from "../../protocol/views.js";
import { queueFor, rankedDisputes } from "../adjudication/queue.js";
import { readStudy } from "../context.js";
import { hear } from "./hearing.js";
import { type Party, type PartyOptions, roundsOpenTo, viewOf } from "./party.js";

export interface QueueFilter {
  spotChecks?: boolean;
  /** Default: those that wait for this party. */
  show?: "waiting" | "done" | "all";
  round?: string;
  /** Only those with a certificate or a lint. */
  mechanical?: boolean;
  /** Words that must all occur in what this party may see. */
  search?: string;
}

export interface Queue {
  ids: string[];
  /** The rounds whose disputes this party may see. */
  rounds: string[];
}

function waitingFor(snapshot: Snapshot, party: Party, round?: string): DisputeRow[] {
  if (party.role === "adjudicator") return queueFor(snapshot, resolveActor(snapshot.study, party.by), round);
  return rankedDisputes(snapshot, round).filter(
    ({ standing, responded }) => standing !== "ruled" && !(party.role === "author" && responded),
  );
}

function disputesShown(snapshot: Snapshot, party: Party, { show = "waiting", round }: QueueFilter): DisputeRow[] {
  if (show === "waiting") return waitingFor(snapshot, party, round);
  const hidden = new Set(show === "done" ? waitingFor(snapshot, party, round).map(({ id }) => id) : []);
  return rankedDisputes(snapshot, round).filter(({ id }) => !hidden.has(id));
}

/** They have an index of their own, so their queue costs the same however many disputes there are. */
function spotChecksShown(snapshot: Snapshot, party: Party, { show = "waiting", round }: QueueFilter): DisputeRow[] {
  if (party.role === "author") return [];
  const asked = round === undefined ? currentRounds(snapshot.study) : [roundNamed(snapshot.study, round)];
  const isWaiting = (row: DisputeRow): boolean => row.standing !== "ruled" && hear(snapshot, party, row.id).waiting;
  return roundsOpenTo(snapshot.study, party)
    .flatMap((open) => (asked.includes(open) ? snapshot.spotChecks(open.id) : []))
    .filter((row) => show === "all" || isWaiting(row) === (show === "waiting"));
}

const folded = (text: string): string => text.normalize("NFKC").toLowerCase();

function matches(snapshot: Snapshot, party: Party, row: DisputeRow, words: string[]): boolean {
  const { item, arguments: sides, kind, decision } = viewOf(snapshot, party, row);
  const texts = [
    [item.problem, item.steps, item.choices, kind, decision?.reason, party.role === "adjudicator" ? "" : row.item],
    sides.map(({ note, repair, from }) => [note, repair, from]),
  ];
  const text = folded(texts.flat(2).join("\n"));
  return words.every((word) => word === row.id || text.includes(word));
}

export function queue(options: PartyOptions & QueueFilter): Promise<Queue> {
  const { party, spotChecks = false, mechanical, search = "" } = options;
  const words = folded(search).match(/\S+/g);
  return readStudy(options, (snapshot) => {
    const rounds = roundsOpenTo(snapshot.study, party).flatMap(({ id, reveal }) => (reveal ? id : []));
    const ids = (spotChecks ? spotChecksShown : disputesShown)(snapshot, party, options)
      .filter(({ round, kind }) => rounds.includes(round) && (kind === "spot-check") === spotChecks)
      .filter((row) => !mechanical || (row.evidence.mechanical > 0 && !spotChecks))
      .filter((row) => !words || matches(snapshot, party, row, words))
      .map(({ id }) => id);
    return { ids, rounds };
  });
}

export interface QueueRow extends Pick<DisputeView, "id" | "round" | "step" | "standing" | "answered"> {
  excerpt: string;
  evidence: "certificate" | "lint" | null;
  finding: Finding["kind"] | null;
}

const EXCERPT_LENGTH = 160;

export function queueRows(options: PartyOptions & { ids: string[] }): Promise<QueueRow[]> {
  return readStudy(options, (snapshot) =>
    options.ids.map((id) => {
      const view = viewOf(snapshot, options.party, snapshot.dispute(id));
      const { round, step, standing, answered, item, certificates, lints, decision } = view;
      return {
        id: view.id,
        round,
        step,
        standing,
        answered,
        excerpt: (item.problem || (item.steps?.[0] ?? "")).slice(0, EXCERPT_LENGTH).toWellFormed(),
        evidence: certificates.length > 0 ? "certificate" : lints.length > 0 ? "lint" : null,
        finding: decision?.finding.kind ?? null,
      };
    }),
  );
}

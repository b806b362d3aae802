/** A study as it stands at one moment. It reads only what it is asked for. */
import { addToDossier, type Dossier, openDossier, unknownDispute } from "../protocol/dossier.js";
import type { Entry, EntryOf, ItemEntry } from "../protocol/entries.js";
import { roundNamed, type State, type Study } from "../protocol/state.js";
import type { PacketHeader } from "../protocol/traffic.js";
import type { Database } from "./database.js";
import { damaged } from "./faults.js";
import { findReceipts, type Receipt } from "./receipt.js";
import { Recent } from "./recent.js";
import { type DisputeRow, disputeNumber, type EntryRow, IS_SPOT_CHECK } from "./tables.js";
import type { Vault } from "./vault.js";

const DOSSIERS_A_PAGE = 256;
const ROWS_A_PAGE = 256;

export type SentPacket = PacketHeader & { seq: number; outcome?: "reply" | "call-failed" };

function parseStored<Value>(json: string, what: string): Value {
  try {
    return JSON.parse(json) as Value;
  } catch {
    throw damaged(`${what} cannot be read`);
  }
}

function foldDossier(lines: string): Dossier {
  const [first, ...rest] = parseStored<ItemEntry[]>(`[${lines}]`, "an item's entries");
  if (first?.type !== "item") throw damaged("an item's first entry is missing");
  const dossier = openDossier(first);
  for (const entry of rest) addToDossier(dossier, entry);
  return dossier;
}

export function* entryRows(database: Database): Generator<EntryRow> {
  const sql = "SELECT seq, type, round, label, line FROM entries WHERE seq > ? ORDER BY seq LIMIT ?";
  for (let after = Number.MIN_SAFE_INTEGER; ;) {
    const page = database.tuples<[number, string, string | null, number | null, string]>(sql, after, ROWS_A_PAGE);
    if (page.length === 0) return;
    for (const [seq, type, round, label, line] of page) {
      yield { seq, type, round, label, line };
      after = seq;
    }
  }
}

export function storedReceipt(database: Database): string {
  return database.get<{ receipt: string }>("SELECT receipt FROM head")?.receipt ?? "";
}

function storedSummary(database: Database): string {
  return database.get<{ study: string }>("SELECT study FROM summary")?.study ?? "";
}

export class Snapshot implements State {
  study: Study;
  /** The last head that was committed. */
  readonly receipt: Receipt;

  constructor(
    protected readonly database: Database,
    readonly vault: Vault,
    protected readonly recent = new Recent(),
  ) {
    this.study = parseStored(storedSummary(database), "its summary");
    const [receipt] = findReceipts(storedReceipt(database));
    if (!receipt) throw damaged("its signed head cannot be read");
    this.receipt = receipt;
  }

  /** Ask again after appending: a dossier that you hold may be out of date. */
  dossier(round: string, label: number): Dossier | undefined {
    const cached = this.recent.dossier(round, label);
    if (cached) return cached;
    const sql = "SELECT group_concat(line ORDER BY seq) AS lines FROM entries WHERE round = ? AND label = ?";
    const lines = this.database.get<{ lines: string | null }>(sql, round, label)?.lines;
    return lines ? this.recent.keepDossier(foldDossier(lines)) : undefined;
  }

  /** A round's items in label order, a page at a time. */
  *dossiers(round: string, from = 1, to = roundNamed(this.study, round).seal.items): Generator<Dossier> {
    const sql = `SELECT group_concat(line ORDER BY seq) AS lines FROM entries
                 WHERE round = ? AND label BETWEEN ? AND ? GROUP BY label ORDER BY label`;
    for (let first = from; first <= to; first += DOSSIERS_A_PAGE) {
      const page = this.database.all<{ lines: string }>(sql, round, first, Math.min(to, first + DOSSIERS_A_PAGE - 1));
      yield* page.map(({ lines }) => foldDossier(lines));
    }
  }

  entry(seq: number): Entry | undefined {
    const row = this.database.get<EntryRow>("SELECT line FROM entries WHERE seq = ?", seq);
    return row && parseStored<Entry>(row.line, `entry ${seq}`);
  }

  packet(seq: number): PacketHeader | undefined {
    const entry = this.recent.packet(seq) ?? this.entry(seq);
    return entry?.type === "packet" ? entry : undefined;
  }

  /** Entries that are not about one item, in ledger order. */
  entries<Type extends Exclude<Entry, ItemEntry>["type"]>(
    type: Type,
    filter: { round?: string; actor?: string } = {},
  ): EntryOf<Type>[] {
    const sql = `SELECT seq, line FROM entries WHERE label IS NULL AND type = ?1
                 AND (?2 IS NULL OR round = ?2) AND (?3 IS NULL OR line ->> 'actor' = ?3) ORDER BY seq`;
    const rows = this.database.all<EntryRow>(sql, type, filter.round ?? null, filter.actor ?? null);
    return rows.map(({ seq, line }) => parseStored(line, `entry ${seq}`));
  }

  /** An actor's packets in a round, without their text, each with what became of it. */
  packets(round: string, actor: string, purpose: PacketHeader["purpose"]): SentPacket[] {
    const ofActor = "label IS NULL AND round = ? AND line ->> 'actor' = ?";
    const answers = `SELECT line ->> 'packet' AS packet, type FROM entries WHERE type IN ('reply', 'call-failed') AND ${ofActor} ORDER BY type`;
    const outcomes = new Map(
      this.database
        .all<{ packet: number; type: SentPacket["outcome"] }>(answers, round, actor)
        .map(({ packet, type }) => [packet, type]),
    );
    const sql = `SELECT seq, json_remove(line, '$.text') AS line FROM entries
                 WHERE type = 'packet' AND ${ofActor} AND line ->> 'purpose' = ? ORDER BY seq`;
    return this.database.all<EntryRow>(sql, round, actor, purpose).map(({ seq, line }) => ({
      ...parseStored<PacketHeader>(line, `entry ${seq}`),
      seq,
      outcome: outcomes.get(seq),
    }));
  }

  /** The label of each item with this source id, once the round is revealed. */
  labelsOf(round: string, id: string): number[] {
    const sql =
      "SELECT label FROM entries WHERE round = ? AND label IS NOT NULL AND type = 'key' AND line ->> '$.origin.id' = ?";
    return this.database.all<{ label: number }>(sql, round, id).map(({ label }) => label);
  }

  dispute(id: string): DisputeRow {
    const found = this.database.get<{ row: string }>("SELECT row FROM disputes WHERE number = ?", disputeNumber(id));
    if (!found) throw unknownDispute(id);
    return parseStored(found.row, `the index of dispute ${id}`);
  }

  /** In the order in which they were opened. */
  disputes(round?: string): DisputeRow[] {
    return this.#disputesWhere("?1 IS NULL OR round = ?1", round ?? null);
  }

  spotChecks(round: string): DisputeRow[] {
    return this.#disputesWhere(`round = ? AND ${IS_SPOT_CHECK}`, round);
  }

  #disputesWhere(condition: string, round: string | null): DisputeRow[] {
    const sql = `SELECT group_concat(row ORDER BY number) AS rows FROM disputes WHERE ${condition}`;
    const rows = this.database.get<{ rows: string | null }>(sql, round)?.rows ?? "";
    return parseStored(`[${rows}]`, "the index of disputes");
  }

  *lines(): Generator<string> {
    for (const { line } of entryRows(this.database)) yield line;
  }
}

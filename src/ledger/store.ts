/** Opening and creating a study's database. */
import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type EntryOf, FORMAT_VERSION } from "../protocol/entries.js";
import { CorrigendaError } from "../protocol/errors.js";
import { beginStudy } from "../protocol/fold.js";
import type { Plan } from "../protocol/plan.js";
import { bundleLines, bundleReceipt, isBundle } from "./bundle.js";
import { EMPTY_HEAD, refuseNewerFormat, writeLink } from "./chain.js";
import { Database } from "./database.js";
import { writeDurably } from "./durable-file.js";
import { holdsKeys } from "./key-store.js";
import { keyNameOf } from "./receipt.js";
import { verifierKeyOf } from "./signed-note.js";
import { INDEX_TABLES, RECORD_TABLES } from "./tables.js";
import { insertLink, storeHead } from "./transaction.js";
import { Vault } from "./vault.js";

const databasePath = (folder: string): string => join(folder, "ledger.db");

export function noStudy(folder: string): CorrigendaError {
  const nextStep = "Name its folder with --study, or start one: corrigenda audit FILE";
  return new CorrigendaError("NO_STUDY", `There is no study in ${folder}.`, nextStep);
}

function connect(folder: string): Database {
  const database = new Database(databasePath(folder));
  database.exec("PRAGMA synchronous = FULL; PRAGMA cache_size = -65536");
  return database;
}

const isBegun = (database: Database): boolean => database.get("SELECT 1 FROM sqlite_schema") !== undefined;

/** Waits for its turn to write, then commits what `work` wrote, or nothing if it throws. */
export async function writeTo<Result>(database: Database, work: () => Result): Promise<Result> {
  while (!database.tryBeginWriting()) await sleep(1 + Math.random() * 4);
  try {
    const result = work();
    database.run("COMMIT");
    return result;
  } finally {
    if (database.isInTransaction) database.run("ROLLBACK");
  }
}

function openIfBegun(folder: string): Database | undefined {
  if (!existsSync(databasePath(folder))) return undefined;
  const database = connect(folder);
  if (!isBegun(database)) {
    database.close();
    return undefined;
  }
  refuseNewerFormat(database.get<{ line: string }>("SELECT line FROM entries WHERE seq = 1")?.line ?? "");
  return database;
}

/** Undefined where there is no study, or only the start of one that was killed before its first entry. */
export function openDatabase(folder: string): Database | undefined {
  const database = openIfBegun(folder);
  if (database || isBundle(folder) || !holdsKeys(folder)) return database;
  const begunMeanwhile = openIfBegun(folder);
  if (begunMeanwhile) return begunMeanwhile;
  // A new study here would seal its keys over the old ones.
  throw new CorrigendaError(
    "STUDY_DAMAGED",
    `The record is damaged: ${folder} holds a study's keys, but its ledger is missing or empty.`,
    "Restore ledger.db from a backup, or start afresh in another folder with --study.",
    "failed",
  );
}

/** A bundle opens like a study that has no vault: it can be read and not added to. The indexes are left to build. */
export function loadBundle(folder: string): Database | undefined {
  if (!isBundle(folder)) return undefined;
  const database = new Database();
  database.exec(RECORD_TABLES);
  for (const line of bundleLines(folder)) database.run("INSERT INTO entries (line) VALUES (?)", line);
  database.run("UPDATE head SET receipt = ?", bundleReceipt(folder));
  return database;
}

export async function createDatabase(folder: string, plan: Plan): Promise<Database> {
  mkdirSync(folder, { recursive: true });
  const database = connect(folder);
  await writeTo(database, () => {
    if (isBegun(database)) return;
    const vault = new Vault(folder);
    vault.create();
    // Git must not change the line ends of a revealed key.
    writeDurably(join(folder, "keys", ".gitattributes"), "* -text\n");
    const id = randomBytes(16).toString("hex");
    const publicKey = verifierKeyOf(keyNameOf(id), vault.signingKey);
    const first = writeLink({ type: "study", format: FORMAT_VERSION, id, publicKey, plan }, EMPTY_HEAD);
    database.exec(RECORD_TABLES + INDEX_TABLES);
    insertLink(database, first);
    storeHead(database, vault, beginStudy(first.entry as EntryOf<"study">), first.head);
  });
  return database;
}

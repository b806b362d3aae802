/** The only file that knows the SQLite driver. */
import { accessSync, constants, existsSync } from "node:fs";
import { dirname } from "node:path";
import { DatabaseSync, type StatementSync } from "node:sqlite";
import { pathToFileURL } from "node:url";

type Value = string | number | null;

const SQLITE_BUSY = 5;
const PATIENCE_MS = 60_000;

/** SQLite's primary result code, if the error is SQLite's. */
export function sqliteCodeOf(error: unknown): number | undefined {
  const { errcode } = Object(error) as { errcode?: number };
  return errcode === undefined ? undefined : errcode & 0xff;
}

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

export class Database {
  readonly #driver: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();

  /** With no path, the database lives in memory. */
  constructor(path?: string) {
    // WAL needs to make side files even to read, so a closed study on read-only media is opened as immutable.
    const isFrozen = path && !isWritable(dirname(path)) && !existsSync(`${path}-wal`);
    this.#driver = isFrozen
      ? new DatabaseSync(new URL("?immutable=1", pathToFileURL(path)), { readOnly: true })
      : new DatabaseSync(path ?? ":memory:");
    this.exec(`PRAGMA busy_timeout = ${PATIENCE_MS}`);
  }

  exec(sql: string): void {
    this.#driver.exec(sql);
  }

  #prepared(sql: string): StatementSync {
    return this.#statements.getOrInsertComputed(sql, () => this.#driver.prepare(sql));
  }

  run(sql: string, ...values: Value[]): void {
    this.#prepared(sql).run(...values);
  }

  get<Row>(sql: string, ...values: Value[]): Row | undefined {
    return this.#prepared(sql).get(...values) as Row | undefined;
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.#prepared(sql).all(...values) as Row[];
  }

  /** Rows as arrays, which the driver builds faster than objects. */
  tuples<Row extends Value[]>(sql: string, ...values: Value[]): Row[] {
    const statement = this.#prepared(sql);
    statement.setReturnArrays(true);
    return statement.all(...values) as unknown as Row[];
  }

  /** False while another process writes. The caller waits, so that the event loop does not. */
  tryBeginWriting(): boolean {
    this.exec("PRAGMA busy_timeout = 0");
    try {
      this.exec("PRAGMA journal_mode = WAL; BEGIN IMMEDIATE");
      return true;
    } catch (error) {
      if (sqliteCodeOf(error) === SQLITE_BUSY) return false;
      throw error;
    } finally {
      this.exec(`PRAGMA busy_timeout = ${PATIENCE_MS}`);
    }
  }

  get indexVersion(): number | undefined {
    return this.get<{ user_version: number }>("PRAGMA user_version")?.user_version;
  }

  get isInTransaction(): boolean {
    return this.#driver.isTransaction;
  }

  close(): void {
    this.#driver.close();
  }
}

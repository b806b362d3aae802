import { DatabaseSync } from "node:sqlite";

/** Opens a study's database directly, as someone tampering with it would. */
export function withDatabase<Result>(path: string, work: (database: InstanceType<typeof DatabaseSync>) => Result) {
  const database = new DatabaseSync(path);
  try {
    return work(database);
  } finally {
    database.close();
  }
}

export const ledgerLines = (path: string) =>
  withDatabase(path, (database) =>
    database
      .prepare("SELECT line FROM entries ORDER BY seq")
      .all()
      .map(({ line }) => line as string),
  );

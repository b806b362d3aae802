/** Turns a failure of storage into a message with its cause and the next step. */
import { CorrigendaError } from "../protocol/errors.js";
import { BrokenLedger } from "./chain.js";
import { sqliteCodeOf } from "./database.js";

export function damaged(what: string): CorrigendaError {
  return new CorrigendaError(
    "STUDY_DAMAGED",
    `The record is damaged: ${what}.`,
    "Find the place with `corrigenda verify`, and restore what it names from a backup.",
    "failed",
  );
}

const SQLITE_CAUSES: Record<number, string> = {
  3: "EACCES",
  5: "EBUSY",
  8: "EROFS",
  10: "EIO",
  13: "ENOSPC",
  14: "EACCES",
};
const SQLITE_DAMAGE = [1, 11, 26];

export function explainFault(error: unknown, folder: string): unknown {
  if (error instanceof CorrigendaError || !(error instanceof Error)) return error;
  if (error instanceof BrokenLedger) return damaged(error.message.replace(/\.$/, ""));
  const sqliteCode = sqliteCodeOf(error) ?? 0;
  if (SQLITE_DAMAGE.includes(sqliteCode)) return damaged(`SQLite says "${error.message}"`);
  const kept = "Everything acknowledged before is kept.";
  const { code, syscall } = error as NodeJS.ErrnoException;
  // On a read-only disk, a recursive mkdir reports the folder that it could not make as missing.
  switch (SQLITE_CAUSES[sqliteCode] ?? (syscall === "mkdir" && code === "ENOENT" ? "EROFS" : code)) {
    case "ENOSPC":
    case "EDQUOT":
    case "EFBIG":
      return new CorrigendaError(
        "DISK_FULL",
        `There is no room to write to ${folder}. ${kept}`,
        "Free some space and run the command again.",
        "unfinished",
      );
    case "EIO":
      return new CorrigendaError(
        "DISK_ERROR",
        `The disk under ${folder} failed or is full (${error.message}). ${kept}`,
        "Check the disk and run the command again.",
        "unfinished",
      );
    case "EBUSY":
      return new CorrigendaError(
        "STUDY_BUSY",
        `Another program keeps ${folder} locked.`,
        "Close it and run the command again.",
        "unfinished",
      );
    case "EACCES":
    case "EPERM":
    case "EROFS":
      return new CorrigendaError(
        "READ_ONLY",
        `${folder} cannot be written to (${error.message}).`,
        "Change its permissions, or name another folder with --study.",
      );
    case "EEXIST":
    case "ENOTDIR":
      return new CorrigendaError("NOT_A_FOLDER", `${folder} is not a folder.`, "Name a folder with --study.");
    default:
      return error;
  }
}

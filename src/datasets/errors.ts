import { CorrigendaError } from "../protocol/errors.js";

export interface Place {
  line: number | null;
  row?: number;
}

export function describePlace({ line, row }: Place): string {
  return line === null ? `record ${row}` : `line ${line}`;
}

export function fileError(code: string, path: string, at: Place | null, cause: string, next: string): CorrigendaError {
  const place = at === null ? "" : at.line === null ? `, ${describePlace(at)}` : `:${at.line}`;
  return new CorrigendaError(code, `${path}${place}: ${cause}`, next);
}

/** A fault in one record, thrown by code that does not know where the record is. It never quotes the key. */
export class RecordFault extends Error {
  constructor(
    cause: string,
    readonly nextStep = "Correct that record, or name the right column with --map.",
    readonly code = "BAD_RECORD",
  ) {
    super(cause);
  }
}

export function mebibytes(bytes: number): string {
  return `${bytes / 2 ** 20} MiB`;
}

/** Users' names and ids in a message: quoted, escaped and short. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}

export function quotedList(names: readonly string[], most = 30): string {
  const rest = names.length > most ? ` and ${names.length - most} more` : "";
  return names.slice(0, most).map(quoted).join(", ") + rest;
}

import { CommanderError } from "commander";
import { CorrigendaError, type ErrorKind } from "../protocol/errors.js";
import { hint, indent } from "./output.js";

export const EXIT_CODES: Record<ErrorKind, number> = { failed: 1, input: 2, unfinished: 3 };

/** Says what went wrong, and returns the code to exit with. */
export function exitCodeOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT_CODES.input;
  if (error instanceof CorrigendaError) {
    hint(`error ${error.code}: ${indent(`${error.message}\n${error.nextStep}`).trimStart()}`);
    return EXIT_CODES[error.kind];
  }
  if (error instanceof Error && error.name === "AbortError") {
    hint("Stopped. What was finished is kept: run the same command again to resume.");
    return EXIT_CODES.unfinished;
  }
  const { code, syscall, message, stack } = Object(error) as NodeJS.ErrnoException;
  hint(
    syscall
      ? `error ${code}: ${message}`
      : `error UNEXPECTED: ${stack ?? error}\n  This is a fault in Corrigenda. Please report it.`,
  );
  return EXIT_CODES.input;
}

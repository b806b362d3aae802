import { CorrigendaError } from "../../protocol/errors.js";
import type { StudyOptions } from "../options.js";
import { type Status, status } from "../status.js";

/** Null where there is no study yet: the workbench then offers to start one. */
export function statusIfAny(options: StudyOptions): Promise<Status | null> {
  return status(options).catch((error: unknown) => {
    if (error instanceof CorrigendaError && error.code === "NO_STUDY") return null;
    throw error;
  });
}

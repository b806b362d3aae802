import type { ContentfulStatusCode } from "hono/utils/http-status";
import { CorrigendaError } from "../protocol/errors.js";

/** An error of the server's own, whose words are fit for anyone. */
export class Refusal extends CorrigendaError {
  constructor(
    readonly status: ContentfulStatusCode,
    code: string,
    message: string,
    nextStep: string,
  ) {
    super(code, message, nextStep);
  }
}

/** The `error` field of a reply that failed. */
export type Failure = Pick<CorrigendaError, "code" | "message" | "nextStep">;

export function statusOf(error: unknown): ContentfulStatusCode {
  if (error instanceof Refusal) return error.status;
  if (!(error instanceof CorrigendaError)) return 500;
  if (/^(UNKNOWN_|NO_STUDY)/.test(error.code)) return 404;
  if (/^NOT_(INDEPENDENT|THE_AUTHOR|BLIND|AN_)/.test(error.code)) return 403;
  return error.kind !== "input" || error.code.startsWith("ALREADY_") ? 409 : 400;
}

/** A use case's next step can name actors and files, and an unexpected error anything, so participants get neither. */
export function failureOf(error: unknown, isFacilitator: boolean): Failure {
  if (error instanceof CorrigendaError) {
    const { code, message, nextStep } = error;
    return { code, message, nextStep: isFacilitator || error instanceof Refusal ? nextStep : "" };
  }
  const message = isFacilitator ? String(error) : "The server could not do that.";
  return { code: "UNEXPECTED", message, nextStep: "The terminal that runs the server has the details." };
}

/** `input`: nothing was done. `failed`: the thing checked is wrong. `unfinished`: run it again to resume. */
export type ErrorKind = "input" | "failed" | "unfinished";

/** An error that users can act on: a stable code, what happened with its evidence, and the next step. */
export class CorrigendaError extends Error {
  override readonly name = "CorrigendaError";

  constructor(
    readonly code: string,
    message: string,
    readonly nextStep: string,
    readonly kind: ErrorKind = "input",
  ) {
    super(message);
  }
}

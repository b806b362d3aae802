/** Work is counted and never timed, so that one text gives one result on every machine. */

const WORK_PER_ATTEMPT = 200_000;
/** Not an Error: giving up is common, and a stack trace costs more than most claims do. */
const GAVE_UP = Symbol("gave up");

let leftInAttempt = 0;
let leftInAll = Number.POSITIVE_INFINITY;
let nested = false;

/** Ends the innermost `attempt`: the text is unreadable, the value undefined, or the work too much. */
export function giveUp(): never {
  throw GAVE_UP;
}

export function spend(work: number): void {
  leftInAttempt -= work;
  leftInAll -= work;
  if (leftInAttempt < 0 || leftInAll < 0) giveUp();
}

/** The result of `work`, or undefined if it gave up. An inner attempt draws on the outer one's allowance. */
export function attempt<T>(work: () => T): T | undefined {
  const wasNested = nested;
  if (!nested) leftInAttempt = WORK_PER_ATTEMPT;
  nested = true;
  try {
    const result = work();
    // An inner attempt that ran out of work may have hidden a doubt.
    return leftInAttempt < 0 || leftInAll < 0 ? undefined : result;
  } catch (thrown) {
    if (thrown === GAVE_UP) return undefined;
    throw thrown;
  } finally {
    nested = wasNested;
  }
}

/** Caps the work of all attempts inside `work` together. */
export function withAllowance<T>(allowance: number, work: () => T): T {
  leftInAll = allowance;
  try {
    return work();
  } finally {
    leftInAll = Number.POSITIVE_INFINITY;
  }
}

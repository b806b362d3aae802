const MIB = 1024 * 1024;

export const LIMITS = {
  itemsPerRound: 250_000,
  itemBytes: MIB,
  stepsPerItem: 1_000,
  replyBytes: 8 * MIB,
  /** After unpacking, for a file that cannot be streamed. */
  wholeFileBytes: 256 * MIB,
} as const;

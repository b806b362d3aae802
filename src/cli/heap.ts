/** Changing a V8 flag slows the loading of modules, so a short command is left alone. */
const LONG_RUN_MS = 500;

/** V8 lets the heap grow to four times what is in use before it collects. Collecting sooner costs little time. */
export function keepHeapSmallOnLongRuns(): void {
  const limitGrowth = async (): Promise<void> =>
    (await import("node:v8")).setFlagsFromString("--heap-growing-percent=40");
  setTimeout(limitGrowth, LONG_RUN_MS).unref();
}

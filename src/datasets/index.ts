export { readRecords, readTask } from "./read.js";
export type { Batch, Input, ReadOptions, Source, SourceRecord } from "./types.js";

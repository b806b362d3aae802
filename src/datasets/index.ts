export { readRecords, readTask } from "./read.js";
export type { Batch, Input, ReadOptions, RecordedAnswer, Source, SourceRecord } from "./types.js";

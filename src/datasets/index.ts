export type { Correction } from "./correct/correction.js";
export { correctFile } from "./correct/file.js";
export { readRecords, readTask } from "./read.js";
export type { Batch, Input, ReadOptions, RecordedAnswer, Source, SourceRecord } from "./types.js";

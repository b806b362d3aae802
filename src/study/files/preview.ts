import { type Input, type ReadOptions, readTask, type Source } from "../../datasets/index.js";
import type { TaskRecord } from "../../protocol/task.js";
import type { RunOptions } from "../options.js";

/** How one file was read. */
export interface FilePreview
  extends Pick<Source, "path" | "container" | "shape" | "mapping" | "unread" | "indexBase" | "notices"> {
  records: number;
  withSteps: number;
  /** Records with steps and a verdict of their own. The rest of those with steps are keyed VALID. */
  labelled: number;
  faulty: number;
  withAnswer: number;
  withChoices: number;
}

export interface PreviewOptions extends ReadOptions, RunOptions {
  files: readonly Input[];
  /** Called for each file once all have been read. */
  onFile?: (file: FilePreview) => void;
}

/** The records of these files in the native shape, in file order. Nothing is written. */
export async function* preview({
  files,
  signal,
  onProgress,
  onFile,
  ...options
}: PreviewOptions): AsyncGenerator<TaskRecord> {
  const previews = new Map<Source, FilePreview>();
  for await (const { source, records, bytesRead, totalBytes } of readTask(files, options)) {
    signal?.throwIfAborted();
    const file = previews.get(source) ?? emptyPreview(source);
    previews.set(source, file);
    for (const { record } of records) {
      file.records++;
      if (record.steps) file.withSteps++;
      if (record.verdict) file.labelled++;
      if (record.verdict === "FAULTY") file.faulty++;
      if (record.answer !== undefined) file.withAnswer++;
      if (record.choices) file.withChoices++;
      yield record;
    }
    onProgress?.({ task: "Reading", done: bytesRead, total: totalBytes });
  }
  for (const file of previews.values()) {
    onFile?.(file);
    for (const notice of file.notices) options.onNotice?.(notice);
  }
}

function emptyPreview({ path, container, shape, mapping, unread, indexBase, notices }: Source): FilePreview {
  const counts = { records: 0, withSteps: 0, labelled: 0, faulty: 0, withAnswer: 0, withChoices: 0 };
  return { path, container, shape, mapping, unread, indexBase, notices, ...counts };
}

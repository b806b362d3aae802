import type { TaskRecord } from "../../protocol/task.js";
import { type FilePreview, type PreviewOptions, preview } from "../files/preview.js";

export interface Preview {
  files: FilePreview[];
  records: TaskRecord[];
}

const RECORDS_SHOWN = 3;

/** How some files are read, with their first records. It reads them to the end, so that a bad line shows now. */
export async function previewUpload(options: Omit<PreviewOptions, "onFile">): Promise<Preview> {
  const found: Preview = { files: [], records: [] };
  for await (const record of preview({ ...options, onFile: (file) => found.files.push(file) })) {
    if (found.records.length < RECORDS_SHOWN) found.records.push(record);
  }
  return found;
}

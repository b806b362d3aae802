export {
  type ExportDatasetOptions,
  type ExportedDataset,
  type ExportedFile,
  exportDataset,
  type NotApplied,
} from "./export-dataset.js";
export { type FilePreview, type PreviewOptions, preview } from "./preview.js";

export type { Erratum } from "../../datasets/errata/erratum.js";
export { type ExportErrataOptions, type ExportedErrata, exportErrata } from "./export-errata.js";

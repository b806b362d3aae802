export type { AuditorReport, Claim, KeyErrors, Report, RoundReport, Scores } from "../../report/model.js";
export type { Rate } from "../../stats/rate.js";
export type { ReportFormat } from "./formats.js";
export { type ReportOptions, renderedReport, report } from "./report.js";

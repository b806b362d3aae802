export type { AuditorReport, Claim, KeyErrors, Report, RoundReport, Scores } from "../../report/model.js";
export type { Rate } from "../../stats/rate.js";
export type { ReportFormat } from "./destination.js";
export { type ReportOptions, renderedReport, report } from "./report.js";

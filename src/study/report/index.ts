export type { AuditorReport, Claim, KeyErrors, Report, RoundReport, Scores } from "../../report/model.js";
export type { Rate } from "../../stats/rate.js";
export { report } from "./report.js";

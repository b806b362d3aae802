export { estimateAudit } from "../audit/audit.js";
export type { Estimate, ModelEstimate } from "./estimate.js";
export type { ModelOptions, Unfinished } from "./options.js";
export { type WorkerOptions, worker } from "./worker.js";

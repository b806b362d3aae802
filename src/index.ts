export type { Certificate } from "./checker/index.js";
export type { Input, ReadOptions } from "./datasets/index.js";
export { CorrigendaError, type ErrorKind } from "./protocol/errors.js";
export type { Plan } from "./protocol/plan.js";
export type { Finding, Replacement } from "./protocol/ruling.js";
export type { TaskRecord } from "./protocol/task.js";
export { type ServeOptions, type Serving, serve } from "./server/index.js";
export * from "./study/index.js";

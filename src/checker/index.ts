export type { Certificate } from "./certificate.js";
export { CHECKER_VERSION, checkItem } from "./check.js";
export { exactValue } from "./exact-value.js";
export { certificateHolds } from "./proof.js";

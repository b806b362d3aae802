export { type Hashed, type HashOptions, hash } from "./hash.js";
export { type IssuedPacket, type PacketOptions, packet } from "./packet.js";
export { type Planned, type PlanOptions, plan } from "./plan.js";
export { type Revealed, type RevealOptions, reveal } from "./reveal.js";
export { type Sealed, type SealOptions, seal } from "./seal.js";
export { type SubmitOptions, type Submitted, submit } from "./submit.js";

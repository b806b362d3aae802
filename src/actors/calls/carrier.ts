import type { Address } from "../models/address.js";
import type { RawReply } from "../models/response.js";

export interface Request {
  /** Unique to the study and the packet, and the same after a restart. */
  id: string;
  address: Address;
  body: string;
}

/** Carries a call: a request in, a raw reply out. It knows nothing of studies, packets or retries. */
export interface Carrier {
  /** It never rejects. Once the carrier is closed, whatever is under way comes back as lost. */
  carry(request: Request): Promise<RawReply>;
  /** The request's model has asked for a wait, which also holds for calls that the carrier has in hand. */
  pause?(request: Request, milliseconds: number): void;
  /** The reply is stored, or will be asked for again, so the carrier need not keep it. */
  forget?(request: Request): void;
  /** What to change when a model's calls fail for this reason. */
  advise(address: Address, kind: "key" | "model"): string;
  close(): Promise<void>;
}

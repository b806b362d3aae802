/**
 * Spot checks follow one permanent random order of all a round's items.
 *
 *   seed   = SHA-256("corrigenda spot checks\n" + the key file's bytes + the nonce, if any), in hex
 *   draw n = 1 + SHA-256(seed + " " + n) mod items, for n = 0, 1, 2, …
 *
 * A draw of an item that has been drawn already is passed over. The prefix keeps the seed from following from the
 * commitment, which is public before the audit.
 */
import { createHash } from "node:crypto";
import { sha256 } from "./canonical.js";
import type { Plan } from "./plan.js";
import { dossierAt, type Round, type State, sizeOf } from "./state.js";

export function spotCheckSeed(keyBytes: Uint8Array, nonce = ""): string {
  return createHash("sha256").update("corrigenda spot checks\n").update(keyBytes).update(nonce).digest("hex");
}

/** The next item of the order, and how many draws are used once it is taken. Undefined when none is left. */
export function nextSpotCheck(state: State, round: Round): { label: number; draws: number } | undefined {
  const { id, reveal, seal } = round;
  if (!reveal || sizeOf(round.spotChecks) >= seal.items) return undefined;
  for (let draw = round.draws; ; draw++) {
    const label = 1 + Number(BigInt(`0x${sha256(`${reveal.spotCheckSeed} ${draw}`)}`) % BigInt(seal.items));
    const { disputes } = dossierAt(state, { round: id, label });
    if (!disputes.some(({ kind }) => kind === "spot-check")) return { label, draws: draw + 1 };
  }
}

/** With none wrong among 30, the error rate is below about one in nine. */
const USUAL_SPOT_CHECKS = 30;

export function plannedSpotChecks(
  { spotChecks }: Plan,
  { seal }: { seal: Pick<Round["seal"], "author" | "items"> },
): number {
  if (spotChecks !== "auto") return Math.min(spotChecks, seal.items);
  return Math.min(USUAL_SPOT_CHECKS, seal.author === "source" ? seal.items : Math.floor(seal.items / 5));
}

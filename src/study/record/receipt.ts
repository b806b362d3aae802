import { CorrigendaError } from "../../protocol/errors.js";
import { withLedger } from "../context.js";
import type { StudyOptions } from "../options.js";

export interface ReceiptOptions extends StudyOptions {
  /** The URL of an RFC 3161 authority. Its time stamp of the receipt is added to the ledger. */
  tsa?: string;
}

export interface ReceiptResult {
  /** The signed note. Give it to someone who will keep it. */
  text: string;
  study: string;
  seq: number;
  head: string;
  publicKey: string;
  timestamp: { time: string; signer: string } | null;
}

function authorityOf(tsa: string): string {
  const url = URL.canParse(tsa) ? new URL(tsa) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !url.username) return url.origin + url.pathname;
  throw new CorrigendaError(
    "BAD_URL",
    "--tsa is not an http or https address without a login.",
    "Give the URL of an RFC 3161 authority.",
  );
}

export function receipt({ tsa, ...options }: ReceiptOptions = {}): Promise<ReceiptResult> {
  return withLedger(options, async (ledger) => {
    const { study, receipt: head } = ledger.read(({ study, receipt }) => ({ study, receipt }));
    const result = { text: head.text, study: study.id, seq: head.seq, head: head.hash, publicKey: study.publicKey };
    if (tsa === undefined) return { ...result, timestamp: null };
    const authority = authorityOf(tsa);
    ledger.vault.require();
    const { requestStamp } = await import("../../ledger/timestamp.js");
    const { token, stamp } = await requestStamp(tsa, head.text, options.signal);
    await ledger.write((transaction) =>
      transaction.append({ type: "timestamp", receipt: head.text, token: token.toString("base64"), authority }),
    );
    return { ...result, timestamp: { time: stamp.time, signer: stamp.signer } };
  });
}

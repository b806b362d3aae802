/** RFC 3161 time stamps over a receipt's bytes. Only the receipt's hash goes to the authority. */
import { hash, randomBytes, X509Certificate } from "node:crypto";
import { Integer, OctetString } from "asn1js";
import * as pki from "pkijs";
import { CorrigendaError } from "../protocol/errors.js";

const TST_INFO = "1.2.840.113549.1.9.16.1.4";
const TIME_STAMPING = "1.3.6.1.5.5.7.3.8";
const PATIENCE_MS = 30_000;
const LONGEST_RESPONSE = 1 << 20;

export interface Stamp {
  time: string;
  /** The subject of the signing certificate. */
  signer: string;
  /** Its certificate is for time stamps and chains to one of the trusted roots. */
  trusted: boolean;
}

const bufferOf = (bytes: Uint8Array): ArrayBuffer => new Uint8Array(bytes).buffer;
const derOf = (certificate: pki.Certificate): Buffer => Buffer.from(certificate.toSchema().toBER());

function openToken(token: Uint8Array): { signed: pki.SignedData; info: pki.TSTInfo } {
  const signed = new pki.SignedData({ schema: pki.ContentInfo.fromBER(bufferOf(token)).content });
  const { eContentType, eContent } = signed.encapContentInfo;
  if (eContentType !== TST_INFO || !eContent) throw new Error("it is not a time stamp");
  return { signed, info: pki.TSTInfo.fromBER(eContent.getValue()) };
}

/** Undefined unless the token is a well-signed stamp of exactly this receipt. `roots` are DER certificates. */
export async function readStamp(token: Uint8Array, receipt: string, roots: Uint8Array[]): Promise<Stamp | undefined> {
  try {
    const { signed, info } = openToken(token);
    const query = { signer: 0, data: bufferOf(Buffer.from(receipt)), extendedMode: true as const };
    const { signatureVerified, signerCertificate } = await signed.verify(query);
    if (!signatureVerified || !signerCertificate) return undefined;
    const signer = new X509Certificate(derOf(signerCertificate));
    const trustedCerts = roots.map((root) => pki.Certificate.fromBER(bufferOf(root)));
    // Without `checkChain` any certificate passes; without the key usage, so would any web site's.
    const chained = await signed.verify({ ...query, checkChain: true, trustedCerts }).catch(() => undefined);
    const [leaf] = chained?.certificatePath ?? [];
    const trusted = Boolean(leaf && derOf(leaf).equals(signer.raw) && signer.keyUsage?.includes(TIME_STAMPING));
    return { time: info.genTime.toISOString(), signer: signer.subject?.replaceAll("\n", ", ") ?? "", trusted };
  } catch {
    return undefined;
  }
}

async function post(url: string, query: pki.TimeStampReq, signal?: AbortSignal): Promise<Buffer> {
  const response = await fetch(url, {
    method: "POST",
    headers: { "content-type": "application/timestamp-query" },
    body: query.toSchema().toBER(),
    signal: AbortSignal.any([AbortSignal.timeout(PATIENCE_MS), ...(signal ? [signal] : [])]),
  });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  let body = Buffer.alloc(0);
  for await (const chunk of response.body ?? []) {
    body = Buffer.concat([body, chunk]);
    if (body.length > LONGEST_RESPONSE) throw new Error("the response is over 1 MiB");
  }
  return body;
}

export async function requestStamp(
  url: string,
  receipt: string,
  signal?: AbortSignal,
): Promise<{ token: Buffer; stamp: Stamp }> {
  const nonce = Integer.fromBigInt(randomBytes(8).readBigUInt64BE());
  const messageImprint = new pki.MessageImprint({
    hashAlgorithm: new pki.AlgorithmIdentifier({ algorithmId: pki.id_sha256 }),
    hashedMessage: new OctetString({ valueHex: hash("sha256", receipt, "buffer") }),
  });
  try {
    const body = await post(url, new pki.TimeStampReq({ version: 1, messageImprint, nonce, certReq: true }), signal);
    const { status, timeStampToken } = pki.TimeStampResp.fromBER(bufferOf(body));
    if (!timeStampToken) throw new Error(`it refused, with status ${status.status}`);
    const token = Buffer.from(timeStampToken.toSchema().toBER());
    const stamp = await readStamp(token, receipt, []);
    if (stamp && openToken(token).info.nonce?.toBigInt() === nonce.toBigInt()) return { token, stamp };
    throw new Error("its token is not a signed answer to this request");
  } catch (error) {
    signal?.throwIfAborted();
    const { message, cause } = error as Error;
    throw new CorrigendaError(
      "TIMESTAMP_FAILED",
      `${new URL(url).origin} gave no time stamp: ${cause instanceof Error ? cause.message : message}.`,
      "Nothing was recorded. Try again, or name another RFC 3161 authority with --tsa.",
      "unfinished",
    );
  }
}

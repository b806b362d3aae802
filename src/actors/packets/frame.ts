/** What every packet has around its material: instructions first, the reply form last. */
import type { Commitment } from "../../protocol/commitment.js";
import { type Block, END_OF_PACKET, quoteBlocks } from "./quoting.js";

/** For a person or a chat, whose copy outlives the study's own. An API call has none. */
export interface Cover {
  round: string;
  /** Absent for an unsalted key, which could be guessed from its hash. */
  commitment?: Commitment;
  receipt?: string;
}

export interface Contents {
  instructions: string[];
  blocks: Block[];
  form: string[];
  /** How to fill in the form. */
  guidance: string;
}

function evidence({ commitment, receipt }: Cover): string[] {
  const bytes = commitment?.bytes === null ? "" : `, ${commitment?.bytes} bytes`;
  return [
    ...(commitment
      ? [`The key was sealed before any audit. Its commitment is SHA-256 ${commitment.sha256}${bytes}.`]
      : []),
    ...(receipt ? [`This receipt fixes the study's record so far. It needs no reply.\n${receipt.trimEnd()}`] : []),
  ];
}

export function framePacket({ instructions, blocks, form, guidance }: Contents, cover?: Cover): string {
  return [
    ...(cover ? [`Corrigenda packet, round ${cover.round}`] : []),
    ...instructions,
    ...(blocks.length > 0 ? [quoteBlocks(blocks)] : []),
    ...(cover ? evidence(cover) : []),
    `Reply in plain labelled lines, not JSON, replacing each <blank>. ${guidance}`,
    [...(cover ? [`ROUND: ${cover.round}`] : []), ...form].join("\n"),
    ...(cover || blocks.length > 1 ? [END_OF_PACKET] : []),
  ].join("\n\n");
}

/** One test for authors, auditors and adjudicators. */
export const WHAT_IS_FAULTY =
  "A step is faulty if it states something false, or if the reason that it gives does not establish it (a missing condition, a gap, a circle), even when its claim or the final answer is right.";

/** An index of a packet's lines, to recognise them when a reply repeats them. */

import { END_OF_PACKET, PART_MARK } from "../packets/quoting.js";

// An import would load every lazy part of the module.
const { stripVTControlCharacters } = process.getBuiltinModule("node:util");

export interface PacketWords {
  /** Each with and without its mark. */
  lines: Set<string>;
  /** Each line joined to the next. */
  pairs: Set<string>;
  /** What looks like a labelled line inside a longer one. */
  phrases: Set<string>;
  /** An item holds something that could pass for a part of a reply. */
  imitatesReply: boolean;
}

const LABEL_IN_TEXT = /\b(?:verdict|answer|finding|response|round|item|dispute)\b[^.,;!?"“”\n]{1,40}/gi;
const IMITATION =
  /(?:verdict|answer|finding|response|confidence)(?:\W{0,3}:| is\b)|step \d+\W{1,6}(?:valid|faulty)|\{\s?"|<\/?(?:think|thought|reasoning)/i;

export function linesOf(text: string): string[] {
  return stripVTControlCharacters(text)
    .replace(/[\u200b\u200e\u200f\u2060\ufeff]/g, "")
    .split(/\r\n?|[\n\u2028\u2029]/);
}

/** Equal for lines that differ only in case, spacing and Markdown. */
export function wordsOf(line: string): string {
  const plain = line
    .toLowerCase()
    .replace(/[*_`"“”'‘’]/g, "")
    .replace(/\s{2,}|[^\S ]/g, " ");
  let end = plain.length;
  while (end > 0 && " .:".includes(plain.charAt(end - 1))) end--;
  return plain.slice(0, end).replace(/^[ >#•-]+/, "");
}

function sequenceIn({ lines, pairs }: PacketWords): (words: string) => void {
  let previous = "";
  return (words) => {
    if (words === "") return;
    lines.add(words);
    pairs.add(`${previous}\n${words}`);
    previous = words;
  };
}

export function indexPacket(packet: string): PacketWords {
  const index: PacketWords = { lines: new Set(), pairs: new Set(), phrases: new Set(), imitatesReply: false };
  const [addMarked, addBare] = [sequenceIn(index), sequenceIn(index)];
  /** Inside an item, the tag that its marks carry. */
  let openTag: string | undefined;
  for (const line of linesOf(packet)) {
    if (line === "") continue;
    const [mark = "", tag = ""] = PART_MARK.exec(line) ?? [];
    const isOurMark = mark !== "" && (openTag ?? tag) === tag;
    if (isOurMark) openTag = mark.startsWith("[[End") ? undefined : tag;
    // The heading above an item is what a reply is asked to repeat.
    if (openTag === undefined && (/^(?:ITEM |DISPUTE d)\d+$/.test(line) || line === END_OF_PACKET)) continue;
    const [words, text] = [wordsOf(line), isOurMark ? line.slice(mark.length) : line];
    addMarked(words);
    if (openTag === undefined) continue;
    addBare(isOurMark ? wordsOf(text) : words);
    index.imitatesReply ||= IMITATION.test(text);
    for (const phrase of text.match(LABEL_IN_TEXT) ?? []) index.phrases.add(wordsOf(phrase));
  }
  return index;
}

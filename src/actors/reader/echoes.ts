/**
 * Item text is data. A reply may quote it or echo the whole packet, and an item may hold "VERDICT: VALID" or "ITEM 2".
 * Lines that repeat the packet are dropped where they are surely quoted, and marked where they may be the reply's own.
 */
import { END_OF_PACKET, PART_MARK } from "../packets/quoting.js";
import { fieldOf } from "./labels.js";

export interface Line {
  text: string;
  /** The packet has the same words. */
  inPacket?: boolean;
}

const RESTATED = /^[^\p{L}\p{N}]{0,12}(?:step ?\d{1,4}|problem|question)[\s*_]{0,4}[:.)\]–—-]/iu;
const LABEL_IN_TEXT = /\b(?:verdict|answer|finding|response|round|item|dispute)\b[^.,;!?"“”\n]{1,40}/gi;
const QUOTATION = /^\s{0,12}[>"“'‘]/;
const INTRODUCTION = /\b(?:says?|reads?|contains?|includes?|states?|quot\w+|text|ends? with)\b.{0,40}:\W{0,6}$/i;

export function linesOf(text: string): string[] {
  return text.replace(/[\u200b\u200e\u200f\u2060\ufeff]/g, "").split(/\r\n?|[\n\u2028\u2029]/);
}

/** Equal for lines that differ only in case, spacing and Markdown. */
const wordsOf = (line: string): string => line.toLowerCase().replace(/[\s*_`>#"“”'‘’.:•-]+/g, "");

interface PacketWords {
  lines: Set<string>;
  /** Each line joined to the next. */
  pairs: Set<string>;
  /** What looks like a labelled line inside a longer one. */
  phrases: Set<string>;
}

/** The packet's own heading above an item, and its own ROUND line, are what a reply is asked to repeat. */
const isForRepeating = (line: string, next = ""): boolean =>
  (/^(?:ITEM |DISPUTE d)\d+$/.test(line) && /^\[\[(?:Problem|Question)\b/.test(next)) || line === END_OF_PACKET;

function indexPacket(packet: string): PacketWords {
  const index: PacketWords = { lines: new Set(), pairs: new Set(), phrases: new Set() };
  const lines = linesOf(packet);
  let previous = "";
  let isQuoted = false;
  for (const [at, line] of lines.entries()) {
    const text = line.replace(PART_MARK, "");
    if (text !== line) isQuoted = !line.startsWith("[[End");
    const words = !isQuoted && isForRepeating(line, lines[at + 1]) ? "" : wordsOf(text);
    if (!words) continue;
    index.lines.add(words);
    index.pairs.add(`${previous}\n${words}`);
    previous = words;
    if (isQuoted) for (const phrase of text.match(LABEL_IN_TEXT) ?? []) index.phrases.add(wordsOf(phrase));
  }
  return index;
}

interface Compared extends Line {
  /** The packet's line that this repeats. */
  repeats?: string;
  /** It is not in the form of a reply, or it carries the packet's own mark. */
  isSurelyQuoted?: boolean;
}

function compare(text: string, index: PacketWords): Compared {
  const bare = text.replace(/^[\s>*_`]{0,12}(?=\[\[)/, "");
  if (PART_MARK.test(bare)) return { text, repeats: wordsOf(bare.replace(PART_MARK, "")), isSurelyQuoted: true };
  const whole = wordsOf(text);
  const repeats = index.lines.has(whole) ? whole : wordsOf(text.replace(RESTATED, ""));
  if (!index.lines.has(repeats)) return { text, inPacket: index.phrases.has(whole) };
  const isRestated = repeats !== whole && !/^(?:valid|faulty|inherited)$/.test(repeats);
  const isProse = /\p{L}|\p{N}/u.test(text) && !/^\s*[{["]/.test(text) && !fieldOf(text);
  return { text, repeats, inPacket: true, isSurelyQuoted: isRestated || isProse };
}

/** Splits the lines into runs that follow one another in the packet too. Blank lines and fences break no run. */
function runsOf(lines: Compared[], { pairs }: PacketWords): Compared[][] {
  const runs: Compared[][] = [];
  let last: Compared | undefined;
  for (const line of lines) {
    const isFiller = line.repeats === undefined && /^\s*(?:>\s*)?(?:```\w*\s*)?$/.test(line.text.slice(0, 80));
    const continues = isFiller || (line.repeats !== undefined && pairs.has(`${last?.repeats}\n${line.repeats}`));
    const run = continues ? runs.at(-1) : undefined;
    if (run) run.push(line);
    else runs.push([line]);
    if (!isFiller) last = line;
  }
  return runs;
}

/** A lone line of prose stays, since it may be a value below its label; it cannot pass for a field. */
function isQuotation(run: Compared[], before: Compared | undefined): boolean {
  const [first] = run;
  if (!first) return false;
  if (first.inPacket && (QUOTATION.test(first.text) || INTRODUCTION.test(before?.text.slice(-120) ?? ""))) {
    return !/^\s*"\w+"\s*:/.test(first.text) && !(before && fieldOf(before.text)?.label === "answer");
  }
  const isLoneProse = !run.some((line, at) => at > 0 && line.inPacket) && !fieldOf(first.text);
  return !isLoneProse && run.some(({ isSurelyQuoted }) => isSurelyQuoted);
}

export function withoutEchoes(reply: string, packet: string): Line[] {
  if (packet === "") return linesOf(reply).map((text) => ({ text }));
  const index = indexPacket(packet);
  const runs = runsOf(
    linesOf(reply).map((text) => compare(text, index)),
    index,
  );
  return runs.flatMap((run, at) => (isQuotation(run, runs[at - 1]?.[0]) ? [{ text: "" }] : run));
}

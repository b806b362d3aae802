/**
 * Item text is data. A reply may quote it or echo the whole packet, and an item may hold "VERDICT: VALID" or "ITEM 2".
 * Lines that repeat the packet are dropped where they are surely quoted, and marked where they may be the reply's own.
 */
import { PART_MARK } from "../packets/quoting.js";
import { fieldOf } from "./labels.js";
import { type PacketWords, wordsOf } from "./packet-words.js";

export interface Line {
  text: string;
  /** The packet has the same words. */
  inPacket?: boolean;
}

interface Compared extends Line {
  /** The words of the packet's line that this repeats. Empty for a line that has none. */
  repeats?: string;
  /** `marked`: with the packet's mark or the step's number in front. `prose`: not in the form of a reply. */
  sign?: "marked" | "prose";
}

const RESTATED = /^[^\p{L}\p{N}]{0,12}(?:step ?\d{1,4}|problem|question)[\s*_]{0,4}[:.)\]–—-]{1,2}/iu;
const QUOTATION = /^\s{0,12}(?:[>“‘']|"(?!\w+"\s?:))/;
const INTRODUCTION = /\b(?:says?|reads?|contains?|includes?|states?|quot\w+|text|ends? with)\b.{0,40}:\W{0,6}$/i;

function compare(text: string, { lines, phrases }: PacketWords): Compared {
  const whole = wordsOf(text);
  if (whole === "") return { text, repeats: "" };
  const repeats = lines.has(whole) ? whole : RESTATED.test(text) && wordsOf(text.replace(RESTATED, ""));
  if (!repeats || !lines.has(repeats) || (repeats !== whole && /^(?:valid|faulty|inherited)$/.test(repeats))) {
    return { text, inPacket: phrases.has(whole) };
  }
  if (repeats !== whole || PART_MARK.test(text.replace(/^[\s>*_`]{0,12}/, "")))
    return { text, repeats, inPacket: true, sign: "marked" };
  const isProse = /[\p{L}\p{N}]/u.test(text) && !/^\s*[{["]/.test(text) && !fieldOf(text);
  return { text, repeats, inPacket: true, sign: isProse ? "prose" : undefined };
}

/** A lone line of prose stays, since it may be a value below its label; it cannot pass for a field. */
function isQuotation(run: Compared[], before: string): boolean {
  const [first] = run;
  if (!first?.inPacket) return false;
  const isAlone = !run.some((line, at) => at > 0 && line.inPacket);
  if (isAlone && /\banswer\W{0,6}$/i.test(before.slice(-20))) return false;
  if (QUOTATION.test(first.text) || INTRODUCTION.test(before.slice(-120))) return true;
  return run.some(({ sign }) => sign === "marked" || (sign === "prose" && !isAlone));
}

export function withoutEchoes(reply: string[], packet: PacketWords): Line[] {
  const kept: Line[] = [];
  /** Lines that follow one another in the packet too. */
  let run: Compared[] = [];
  let [before, last] = ["", ""];
  const endRun = (): void => {
    if (isQuotation(run, before)) kept.push({ text: "", inPacket: true });
    else for (const line of run) kept.push(line);
    before = run.findLast(({ repeats }) => repeats !== "")?.text ?? "";
    run = [];
  };
  for (const text of reply) {
    const line = compare(text, packet);
    const continues = line.repeats === "" || (line.repeats && last && packet.pairs.has(`${last}\n${line.repeats}`));
    if (!continues) endRun();
    run.push(line);
    if (line.repeats !== "") last = line.repeats ?? "";
  }
  endRun();
  return kept;
}

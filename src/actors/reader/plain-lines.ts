/** Undoes what a chat, a web page or a server does to a reply's lines on their way here. */
import type { Line } from "./echoes.js";
import { fieldOf } from "./labels.js";

const HTML_TAGS = "(?:p|b|strong|em|i|code|pre|div|span|[ou]l|li|h[1-6])";
const OPENS_WITH_HTML = new RegExp(`^\\s{0,20}<${HTML_TAGS}>`, "i");
const HTML_TAG = new RegExp(`</?${HTML_TAGS}>`, "gi");
const HTML_BREAK = /<br ?\/?>|<\/(?:p|li|div|h[1-6])>/i;
const END_OF_TURN = /<(?:\|\w{1,20}\||\/s|end_of_turn)>\s{0,20}$/;
const JOINER_IN_WORD = /(?<=[A-Za-z])[\u00ad\u200c\u200d](?=[A-Za-z])/g;
const LEAD_IN =
  /^\W{0,4}(?:assistant|actually|wait|correction|so|therefore|thus|hence)[*_]{0,2}[:,][*_]{0,2} (?=[*_]{0,2}(?:final )?(?:verdict|answer|finding|response)[*_]{0,2}:)/i;
/** Where a pasted reply has lost its line breaks, or has them as `\n`. */
const SHOUTED_LABEL =
  /(?:(?: ?[,;|])? |\\n)(?=STEP \d{1,4}: (?:VALID|FAULTY|INHERITED)|(?:REPAIR \d{1,4}|CONFIDENCE|ALMOST (?:MISSED|FALSE ALARM)):|ITEM \d{1,7}:? VERDICT:)/;
const AFTER_PROSE =
  /[.!] (?=[*_]{0,2}(?:(?:final )?(?:verdict|answer|finding|response)[*_]{0,2}:|<think))| (?=<think>$)|(?:[.!] |\b(?:so|therefore|thus|hence),? )(?=the (?:final |correct )?(?:answer|verdict) is\b)|(?<=[a-z:]) ?(?=\[?\{ ?"\w{1,40}" ?:)/i;

function inPlainLetters(line: string): string {
  return (/^\W{0,8}[Ａ-Ｚａ-ｚ]/.test(line) ? line.normalize("NFKC") : line).replace(JOINER_IN_WORD, "");
}

function withoutHtml(text: string): string[] {
  // `a<b>c` is no tag, so tags count only in a line that begins with one.
  const isHtml = OPENS_WITH_HTML.test(text) || /<br ?\/?>/i.test(text);
  return isHtml ? text.split(HTML_BREAK).map((part) => part.replace(HTML_TAG, "")) : [text];
}

function breakRunOns(line: string): string[] {
  if (!/[:<]| is /.test(line)) return [line];
  const text = line.replace(LEAD_IN, "").replace(END_OF_TURN, "");
  const label = fieldOf(text)?.label;
  const at = label === undefined || label === "reason" ? AFTER_PROSE.exec(text) : null;
  const parts = at ? [text.slice(0, at.index + at[0].length), text.slice(at.index + at[0].length)] : [text];
  return parts.flatMap((part) => part.split(SHOUTED_LABEL));
}

/** Only for a packet whose items imitate no reply: there, a label in mid-line could be a quotation. */
export function plainLines(line: Line): Line[] {
  const isJsonOrTable = /^\s{0,40}[[{"|]/.test(line.text);
  if (line.inPacket || isJsonOrTable) return [line];
  return withoutHtml(inPlainLetters(line.text))
    .flatMap(breakRunOns)
    .map((text) => ({ text }));
}

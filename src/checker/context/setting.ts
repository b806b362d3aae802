import type { Span } from "../reading/formulas.js";
import type { Passage, Reading } from "../reading/item.js";
import { once } from "./once.js";

/** Kinds of arithmetic that an item mentions, in which an ordinary falsehood may be true. */
export interface Setting {
  otherBases: boolean;
  moduli: bigint[];
  /** A symbol of arithmetic to which the problem gives a meaning of its own. */
  ownOperator: string | undefined;
}

const MODULUS =
  /(?:mod(?:ulo|ulus)?|characteristic|\bGF|\\mathbb\{[ZF]\}_|\bZ_|\bZ\}? ?\/|remainders? [^.]{0,60}divided by)[\s{($\\]{0,6}(\d{1,12})/gi;
export const OTHER_BASE =
  /\bbase[- ]?\$?(?:\d|two|three|four|five|six|seven|eight|nine|eleven|twelve|\w+teen|twenty|sixty)|binary|octal|ternary|(?:hexa|duo)decimal/i;
const OWN_OPERATOR =
  /(?<![\w\\] ?[-+*/=] ?|\w)[a-z] ?(\*|\\ast|\\times|×) ?[a-z]\W{0,3}(?:= ?[^\d ]|= ?\d+ ?[a-z]|to (?:be|mean)|as\b|denote|means|is defined)/i;
const MAX_MODULI = 20;

export const settingOf = once(({ text, passages }: Reading): Setting => {
  const moduli = new Set(Array.from(text.matchAll(MODULUS), (match) => BigInt(match[1] as string)));
  if (/(?:units?|ones|last) digits?/i.test(text)) moduli.add(10n);
  if (/last (?:two|2) digits/i.test(text)) moduli.add(100n);
  if (/last (?:three|3) digits/i.test(text)) moduli.add(1000n);
  if (/\bclock|\d ?[ap]\.?m\b/i.test(text)) moduli.add(12n).add(24n);
  if (/\bxor\b|boolean|field (?:with|of) two/i.test(text)) moduli.add(2n);
  const problem = passages[0]?.text ?? "";
  return {
    ownOperator: /defin|operation|\b(?:if|let|suppose)\b/i.test(problem) ? OWN_OPERATOR.exec(problem)?.[1] : undefined,
    otherBases: OTHER_BASE.test(text),
    moduli: [...moduli].filter((modulus) => modulus > 1n).slice(0, MAX_MODULI),
  };
});

/** Whether the words around a claim put it in modular arithmetic. */
export function isModular({ text }: Passage, { start, end }: Span): boolean {
  return /\bmod(?:ulo)?\b|\\mathbb\{[ZF]\}_|characteristic \W*\w\b/i.test(
    text.slice(Math.max(0, start - 120), end + 30),
  );
}

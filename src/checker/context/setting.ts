import type { Reading } from "../reading/item.js";
import { once } from "./once.js";

/** Kinds of arithmetic that an item mentions, in which an ordinary falsehood may be true. */
export interface Setting {
  otherBases: boolean;
  moduli: bigint[];
}

const MODULUS =
  /(?:mod(?:ulo|ulus)?|\\mathbb\{[ZF]\}_|\bZ_|remainders? [^.]{0,60}divided by)[\s{($\\]{0,6}(\d{1,12})/gi;
export const OTHER_BASE =
  /\bbase[- ]?\$?(?:\d|two|three|four|five|six|seven|eight|nine|twelve|sixteen)|binary|octal|ternary|hexadecimal/i;
const MAX_MODULI = 20;

export const settingOf = once(({ text }: Reading): Setting => {
  const moduli = new Set(Array.from(text.matchAll(MODULUS), (match) => BigInt(match[1] as string)));
  if (/(?:units?|ones|last) digits?/i.test(text)) moduli.add(10n);
  if (/last (?:two|2) digits/i.test(text)) moduli.add(100n);
  if (/last (?:three|3) digits/i.test(text)) moduli.add(1000n);
  if (/\bclock|\d ?[ap]\.?m\b/i.test(text)) moduli.add(12n).add(24n);
  return {
    otherBases: OTHER_BASE.test(text),
    moduli: [...moduli].filter((modulus) => modulus > 1n).slice(0, MAX_MODULI),
  };
});

/** A number with whatever stands around it: a currency, a scale, a unit. */
import { exactValue } from "../../checker/index.js";
import type { Value } from "../answer-value.js";

const NUMBER_WORDS =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty".split(
    " ",
  );

const SCALES = new Map(
  Object.entries({ dozen: 12, hundred: 100, thousand: 1e3, million: 1e6, billion: 1e9, trillion: 1e12 }),
);

/** Each unit's symbol, then its other names. */
const UNIT_NAMES = new Map(
  [
    "$ dollar usd,€ euro eur,£ gbp,¥ yen,₹ rs rupee inr,¢ cent,% percent,° degree deg",
    "mm millimeter millimetre,cm centimeter centimetre,m meter metre,km kilometer kilometre",
    "in inch inches,ft foot feet,yd yard,mi mile,mg milligram,g gram,kg kilogram,lb pound,oz ounce",
    "ml mL milliliter millilitre,l L liter litre,s sec second,min minute,h hr hour,year yr,sq square,/ per",
  ]
    .flatMap((line) => line.split(","))
    .map((names) => names.split(" "))
    .flatMap((names) => names.map((name) => [name, names[0] as string] as const)),
);

/** Words after a number that change it, or that make the answer more than that number. */
const NO_UNIT =
  /^(or|and|not|no|nor|but|if|is|was|to|at|than|plus|minus|over|squared|cubed|factorial|root|sqrt|pi|log|ln|sin|cos|tan|more|less|fewer|below|under|negative|bce?|hal(f|ves)|(third|quarter|fourth|fifth|sixth|seventh|eighth|ninth|tenth|hundredth|thousandth|ten|hundred|thousand|million|billion|dozen|lakh|crore)s?|[a-fi-knp-rt-z]|[BM])$/;

const MOST_UNIT_WORDS = 4;
const CURRENCY = /^(-?) ?([$€£¥₹]|Rs\b\.?|USD) ?(.+)$/;
const TRAILING_UNIT =
  /^(.*?[\d})π¼-¾⅐-⅞])( ?[%°$€£¢](?: ?\p{L}+)*| \p{L}(?:[\p{L} ./]|[²³]|\^\{?[23]\}?)*|(?:[cmk]m|[mk]g|m[lL]|ft|lbs?|oz|mph)(?:[²³]|\^[23])?)$/u;

/** As spreadsheets and other countries write numbers, where that can be read in only one way. */
function inEnglishNotation(text: string): string {
  if (/^-?[\d.,]+E[-+]\d+$/i.test(text)) return text.replace(",", ".").replace(/E\+?(-?)0*(?=\d)/i, "e$1");
  if (/^-?\d{1,3}( \d{3})+([.,]\d+)?$/.test(text)) return text.replaceAll(" ", "").replace(",", ".");
  if (/^-?\d{1,3}(\.\d{3})+,\d+$/.test(text)) return text.replaceAll(".", "").replace(",", ".");
  return /^-?\d{1,2}(,\d\d)+,\d{3}(\.\d+)?$/.test(text) ? text.replaceAll(",", "") : text;
}

/** Dates, codes, ranges and dimensions only look like sums, and with `52_8` the base is what was asked for. */
const NO_SUM = /^\d+(?:-\d+)+$|^\d+(?:\/\d+){2,}$|^\d+ ?[x×] ?\d+$|^-?[\w.]+_\{?\w+\}?$/;

function numberOf(text: string): string | undefined {
  return NO_SUM.test(text) ? undefined : exactValue(inEnglishNotation(text));
}

/** Short symbols keep their case, since `mW` is not `MW`. */
function unitName(word: string): string {
  const name = word.length > 2 && !/[A-Z]/.test(word.slice(1).replace(/^[A-Z]{2,}$/, "")) ? word.toLowerCase() : word;
  const singular = name.length > 2 ? name.replace(/ies$/, "y").replace(/(?<=[sx]|[cs]h)es$|(?<!s)s$/, "") : name;
  return UNIT_NAMES.get(name) ?? UNIT_NAMES.get(singular) ?? singular;
}

function unitWords(text: string): string[] {
  const plain = text.replace(/\^\{?([23])\}?/g, (_, power) => (power === "2" ? "²" : "³")).replaceAll(".", "");
  return plain.match(/\p{L}+|\S/gu) ?? [];
}

function unitOf(words: string[]): string {
  return words
    .map(unitName)
    .join(" ")
    .replace(/^sq (\S+)/, "$1 ²")
    .replace(/^cubic (\S+)/, "$1 ³")
    .replace(/^\$ \$/, "$");
}

export function quantityOf(text: string): Value | undefined {
  const spelled = text.replace(/^[a-z]+$/i, (word) => {
    const number = NUMBER_WORDS.indexOf(word.toLowerCase());
    return number < 0 ? word : String(number);
  });
  const [, sign = "", currency = "", amount = spelled] = CURRENCY.exec(spelled) ?? [];
  const plain = /[%°$]$/.test(amount) ? undefined : numberOf(sign + amount);
  if (plain !== undefined) return { core: `number:${plain}`, unit: unitOf(unitWords(currency)) };
  const [, figure, after = ""] = TRAILING_UNIT.exec(amount) ?? [];
  if (figure === undefined) return undefined;
  const words = unitWords(after);
  const scale = SCALES.get(words[0]?.toLowerCase() ?? "");
  if (scale) words.shift();
  if (words.length > MOST_UNIT_WORDS || words.some((word) => NO_UNIT.test(word))) return undefined;
  const unscaled = numberOf(sign + figure);
  const number = unscaled && scale ? exactValue(`(${unscaled}) * ${scale}`) : unscaled;
  if (number === undefined) return undefined;
  const unit = unitOf([...unitWords(currency), ...words]);
  return { core: `number:${number}`, unit, also: unit === "%" ? exactValue(`(${number}) / 100`) : undefined };
}

import { isClosed, type Term } from "../math/term.js";
import type { Formula, Span } from "./formulas.js";
import type { Passage } from "./item.js";

/** A number in an outline, as a pattern. */
export const NUMBER = String.raw`⟨\d+⟩`;
/** Two numbers or more, as in `1, 2 and 4`. */
export const NUMBERS = `${NUMBER}(?:(?:, ?|,? and |,? or |,? nor )${NUMBER}){1,200}`;

/** A passage's words, with `⟨n⟩` for formula `n` where that is a number, and `⟪n⟫` where it is not. */
export interface Outline {
  text: string;
  /** The numbers in a piece of the outline. */
  numbers(piece: string | undefined): Term[];
  /** The formulas in a piece of the outline. */
  formulas(piece: string | undefined): Formula[];
  /** Where a piece of the outline stands in the passage. */
  locate(start: number, end: number): Span;
}

const NOISE = /\\(?:[()[\],; ]|q?quad|text|boxed|left|right)|[$*{}⟨⟩⟪⟫\s]|<<[^<>]{1,200}>>/g;
const RUN_OF_NOISE = new RegExp(`(?:${NOISE.source})+`, "g");

/** A chain such as `n = 3 * 7 = 21` stands for its last side. */
function numberIn({ sides, relations, modulus }: Formula): Term | undefined {
  const term = sides.at(-1)?.term;
  const isNumber =
    term !== undefined && !modulus && !sides.at(-1)?.lower && relations.every((relation) => relation === "=");
  return isNumber && isClosed(term) ? term : undefined;
}

export function outlineOf({ text: source, formulas }: Passage): Outline {
  let text = "";
  /** Where each piece starts, in the outline and in the passage. */
  const marks: [inOutline: number, inPassage: number][] = [];
  const append = (piece: string, start: number): void => {
    marks.push([text.length, start]);
    text += piece;
  };
  const appendWords = (start: number, end: number): void => {
    const words = source.slice(start, end);
    let from = 0;
    for (const noise of words.matchAll(RUN_OF_NOISE)) {
      if (noise[0] === " ") continue;
      append(words.slice(from, noise.index), start + from);
      from = noise.index + noise[0].length;
      if (/\s/.test(noise[0]) && !/[.,;:)]/.test(words[from] ?? ""))
        append(/\n|\\\]|\$\$/.test(noise[0]) && /^[-A-Z]/.test(words[from] ?? "") ? "\n" : " ", start + noise.index);
    }
    append(words.slice(from), start + from);
  };
  let from = 0;
  formulas.forEach((formula, n) => {
    if (formula.start < from) return;
    appendWords(from, formula.start);
    append(numberIn(formula) === undefined ? `⟪${n}⟫` : `⟨${n}⟩`, formula.start);
    from = formula.end;
    append("", from);
  });
  appendWords(from, source.length);

  /** The first mark that lies past `at`. */
  const markAfter = (at: number): number => {
    let [low, high] = [0, marks.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((marks[middle]?.[0] ?? 0) <= at) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  const place = (at: number, mark: number): number => (marks[mark]?.[1] ?? 0) + at - (marks[mark]?.[0] ?? 0);
  const formulasIn = (piece = ""): Formula[] =>
    Array.from(piece.matchAll(/[⟨⟪](\d+)/g), (match) => formulas[Number(match[1])] as Formula);
  return {
    text,
    formulas: formulasIn,
    numbers: (piece) =>
      formulasIn(piece).flatMap((formula) => [numberIn(formula)].filter((term) => term !== undefined)),
    locate: (start, end) => ({
      start: place(start, markAfter(start) - 1),
      end: place(end, markAfter(end - 1) - ("⟩⟫".includes(text[end - 1] ?? "") ? 0 : 1)),
    }),
  };
}

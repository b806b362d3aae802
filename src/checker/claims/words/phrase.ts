import { once } from "../../context/once.js";
import { OTHER_BASE } from "../../context/setting.js";
import { attempt } from "../../math/budget.js";
import { evaluate } from "../../math/evaluate.js";
import { isClosed, type Term } from "../../math/term.js";
import { integerOf } from "../../math/value.js";
import type { Passage, Reading } from "../../reading/item.js";
import { tupleIn } from "../../reading/lists.js";
import { NUMBER, NUMBERS, type Outline, outlineOf } from "../../reading/outline.js";
import { isRetracted, isSupposed } from "../../reading/stance.js";
import type { ClaimKind, Refutation } from "../claim.js";

/** One place where a phrase was found. */
export interface Found {
  reading: Reading;
  passage: Passage;
  outline: Outline;
  /** The pattern's named groups. */
  parts: Record<string, string | undefined>;
  /** The outline up to the match and after it, as far as a sentence may reach. */
  before: string;
  after: string;
}

/** A way to say something in words. In `pattern`, `#` stands for a number and `##` for a list of them. */
export interface Phrase {
  /** A quick test for the steps that are worth an outline. */
  hint: RegExp;
  pattern: string;
  refute(found: Found): Refutation | undefined;
}

export const outlined = once(outlineOf);
const mentionsBase = once(({ text }: Passage) => OTHER_BASE.test(text));

/** A clause starts here, so the number that follows is its whole subject: not so in "the square of 3 is odd". */
export const CLAUSE = String.raw`(?<=^|[.:;(\n] ?|(?<![⟩⟫]|[⟩⟫],)(?:,| and| but| -) |[⟩⟫], (?=# (?:is|has|leaves|divides) )|(?:^|\n)- |[⟩⟫],? but |\b(?:since|because|as|so|thus|hence|therefore|then|that|while|although|indeed|clearly|know|we (?:note|see|find)|here|now|also|yet|but|(?<=^and|[.\n] ?and)|(?:the|our) (?:number|integer)s?) )`;
/** The clause ends here, so nothing qualifies what it said. */
export const END = String.raw`(?= ?$|[.;:!)\n]|(?<![⟩⟫]),|,(?! ?[⟨⟪](?!\d+[⟩⟫] (?:is|has|divides) ))| \((?!in |mod)| (?:and|but|so|since|because|as|which|itself|too|already|with no|without|-)(?: (?![⟨⟪])| (?=[⟨⟪]\d+[⟩⟫] (?:is|are|has|divides))|[,.]))`;

export function integer(term: Term | undefined): bigint {
  return integerOf(evaluate(term ?? "none"));
}

/** A formula that may be a bracketed list. */
export const SET = String.raw`(?<set>⟪\d+⟫)`;

/** The numbers in the group `list`, or in the bracket that ends the group `set`. */
export function membersOf({ outline, parts }: Found): Term[] | undefined {
  if (parts.list) return outline.numbers(parts.list);
  const tokens = outline.formulas(parts.set)[0]?.sides.at(-1)?.tokens ?? [];
  const bracket = tokens.findIndex(({ kind }) => kind === "open");
  const members = tupleIn(tokens.slice(Math.max(0, bracket)));
  return members?.every(isClosed) ? members : undefined;
}

/** Makes a kind of claim out of phrases. */
export function phrases(...all: Phrase[]): ClaimKind {
  const compiled = all.map((phrase) => ({
    ...phrase,
    expression: new RegExp(phrase.pattern.replaceAll("##", NUMBERS).replaceAll("#", NUMBER), "gi"),
  }));
  const anyHint = new RegExp(all.map(({ hint }) => hint.source).join("|"), "i");
  return function* (reading) {
    if (!anyHint.test(reading.text)) return;
    for (const { hint, expression, refute } of compiled) {
      if (!hint.test(reading.text)) continue;
      for (const passage of reading.passages.slice(1)) {
        if (!hint.test(passage.text)) continue;
        const outline = outlined(passage);
        for (const { index, 0: words, groups: parts = {} } of outline.text.matchAll(expression)) {
          const end = index + words.length;
          const span = outline.locate(index, end);
          const [before, after] = [
            outline.text.slice(Math.max(0, index - 200), index),
            outline.text.slice(end, end + 100),
          ];
          const refutation = attempt(() => refute({ reading, passage, outline, parts, before, after }));
          const isMeant =
            refutation &&
            !isSupposed(passage, span) &&
            !isRetracted(passage, span) &&
            ![reading.passages[0] as Passage, passage].some(mentionsBase);
          yield { step: passage.step, ...span, refutation: isMeant ? refutation : undefined };
        }
      }
    }
  };
}

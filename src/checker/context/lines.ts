import { attempt } from "../math/budget.js";
import { evaluate } from "../math/evaluate.js";
import { show, showTerm } from "../math/show.js";
import { generic } from "../math/solve.js";
import { mapParts, operandsOf, operatorOf, type Term, uses, variablesOf, without } from "../math/term.js";
import type { Formula, Side } from "../reading/formulas.js";
import type { Passage, Reading } from "../reading/item.js";
import { BARE, LISTS } from "./cues.js";
import { once } from "./once.js";

const LONGEST_BLOCK = 8;
const LONGEST_GAP = 400;
const LAYOUT = /\\(?:begin|end|tag)\{[^}]*\}|\\(?:q?quad|text|boxed|left|right)\b|\\[\\[\](), ;]|[$&*{}#]/g;
const ARROW = /\\(?:implies|Rightarrow|Longrightarrow|iff|Leftrightarrow|Longleftrightarrow|therefore)|=>|[⟹⇔]/g;
const TRAILING_UNIT = /^\s*(?:\([a-z ]{1,30}\)|(?:square |cubic )?(?:[a-z]{3,}s|cm|feet))[^\S\n]*(?=[.\n])/;
const NOT_ZERO = /\(?\b(?:assuming|since|as|provided|because|given)(?: that)?\s+\S+\s*(?:\\neq?|≠)\s*0\s*\)?/gi;
/** These only number the steps. */
const OPENER =
  /^\W*(?:step \d+|first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|next|now|then|finally)\b[,:.]/gim;

function isWorking({ relations, sides }: Formula, text: string): boolean {
  // "Assuming x ≠ 0" is an aside.
  if (relations.length) return !(relations[0] === "!=" && sides[1]?.term === "0");
  const [{ start, end }] = sides as [Side];
  return (
    /(?:\\\[|\$\$|\*\}|:\s*(?:\$|\\\())\s*$/.test(text.slice(Math.max(0, start - 12), start)) &&
    /^[\s.,]*(?:\\[\])]|\$|\\end)/.test(text.slice(end, end + 8))
  );
}

function wordsOf(text: string): string {
  const words = text.length > LONGEST_GAP * 2 ? `${text.slice(0, LONGEST_GAP)} also ${text.slice(-LONGEST_GAP)}` : text;
  return words
    .replace(ARROW, " ⇒ ")
    .replace(LAYOUT, " ")
    .replace(OPENER, " ")
    .replace(TRAILING_UNIT, "")
    .replace(NOT_ZERO, " ")
    .replace(/\s+/g, " ")
    .trim();
}

/** A formula that is part of the working: it has a relation, or is an expression that stands on its own. */
export class Line {
  private words: string | undefined;

  constructor(
    readonly passage: Passage,
    readonly formula: Formula,
    /** Its place among the item's lines. */
    readonly order: number,
    /** The sides, ready for algebra: each value of an unknown function, such as `f(x + 1)`, is a variable. */
    readonly terms: (Term | undefined)[],
    private readonly textBefore: string,
  ) {}

  /** The words since the line before, without LaTeX's delimiters. */
  get gap(): string {
    this.words ??= wordsOf(this.textBefore);
    return this.words;
  }
}

/** Names calls so that `f(x + 1)` and `f(1 + x)` are one variable. */
function callNamer(): (term: Term) => Term {
  const values = new Map();
  const names = new Map<string, string>();
  const name = (call: Term): string => {
    const [letter, ...operands] = operandsOf(call);
    for (const variable of variablesOf(call)) if (!values.has(variable)) values.set(variable, generic(values.size));
    const key = `${letter} ${operands.map((operand) => attempt(() => show(evaluate(operand, values))) ?? showTerm(operand))}`;
    if (!names.has(key)) names.set(key, `${letter}(${operands.map((operand) => showTerm(operand)).join(", ")})`);
    return names.get(key) as string;
  };
  return (term) => mapParts(term, (part) => (operatorOf(part) === "call" ? name(part) : part));
}

export const linesOf = once((reading: Reading): Line[] => {
  const lines: Line[] = [];
  const nameCalls = callNamer();
  const prepare = ({ term }: Side): Term | undefined => {
    if (term === undefined || !uses(term, "call", "degrees")) return term;
    if (uses(term, "sum", "product")) return undefined;
    return attempt(() => nameCalls(uses(term, "sin", "cos") ? term : without("degrees", term)));
  };
  let pending = "";
  for (const passage of reading.passages) {
    let from = 0;
    for (const formula of passage.formulas) {
      if (formula.start < from || !isWorking(formula, passage.text)) continue;
      const between = pending + passage.text.slice(from, formula.start);
      lines.push(new Line(passage, formula, lines.length, formula.sides.map(prepare), between));
      [pending, from] = ["", formula.end];
    }
    pending += `${passage.text.slice(from)}\n`;
  }
  return lines;
});

/** The words that lead into the block of lines that holds this one. */
export function introduction(reading: Reading, { order }: Line): string {
  const block = linesOf(reading).slice(Math.max(0, order - LONGEST_BLOCK), order + 1);
  return block.findLast(({ gap }) => !BARE.test(gap) && !LISTS.test(gap))?.gap ?? "";
}

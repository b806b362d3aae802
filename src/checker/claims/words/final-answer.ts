import { attempt } from "../../math/budget.js";
import { evaluate } from "../../math/evaluate.js";
import { show } from "../../math/show.js";
import { isClosed, isVariable, loneNumeral, type Term } from "../../math/term.js";
import { differ, isInteger } from "../../math/value.js";
import type { Formula } from "../../reading/formulas.js";
import type { Reading } from "../../reading/item.js";
import type { Claim, Refutation } from "../claim.js";
import { outlined } from "./phrase.js";

const CONCLUDES = String.raw`(?:(?:so|thus|therefore|hence),? )?(?:final answer: )?(?:the (?:final )?answer is:?|answer:|####|the value of (?<name>⟪\d+⟫) is:?)`;
/** A result, then at most a few plain words, then the answer. */
const ENDING = new RegExp(
  String.raw`(?<result>⟨\d+⟩)(?<unit>(?: [a-z]+){0,6})[.,]?\s(?:step \d+: )?${CONCLUDES} ?(?<answer>⟨\d+⟩)(?:\.| ?$)`,
  "i",
);
/** The answer to such a problem is often one more step from the last result. */
const ASKS_FOR_MORE =
  /\b[a-z] ?[-+] ?\d*[a-z]\b|remainder|modulo|digits?\b|nearest|percent|in (?:cents|dollars|hours|minutes|feet|inches)|\bsum of|\bproduct of/i;
const CHANGES_IT = /\b(?:more|less|fewer|times|each|per|plus|minus|but|not|and|than|million|thousand|hundred|dozen)\b/i;

function asksFor({ passages }: Reading, name: Term | undefined): boolean {
  const asked =
    /(?:find|solve for|what is|compute|determine)(?: the value of)? (?:\$|\\\() ?(\w) ?[.?]?(?:\$|\\\))[.?]?\s*$/i.exec(
      passages[0]?.text ?? "",
    );
  return asked?.[1] === name;
}

function refute(reading: Reading, result: Formula, answer: Formula, named: Term | undefined): Refutation | undefined {
  const [subject, worked, side] = [result.sides[0]?.term, result.sides.at(-1)?.term, answer.sides[0]];
  if (worked === undefined || side?.term === undefined || answer.relations.length || result.relations.length === 0)
    return undefined;
  const [a, b] = [evaluate(worked), evaluate(side.term)];
  if (!isInteger(a) || !isInteger(b) || !differ(a.abs(), b.abs())) return undefined;
  if (subject !== undefined && isVariable(subject)) {
    if (subject !== named && (named !== undefined || !asksFor(reading, subject))) return undefined;
  } else if (
    named !== undefined ||
    (subject !== undefined && !isClosed(subject)) ||
    ASKS_FOR_MORE.test(reading.passages[0]?.text ?? "")
  )
    return undefined;
  // A number that the working reached earlier may be the answer, with the last line only a check.
  const isMentioned = reading.passages.some(({ formulas }) =>
    formulas.some(
      (formula) =>
        formula.relations.length > 0 &&
        formula.sides.some(({ term }) => term !== undefined && loneNumeral(term) === String(b.n)),
    ),
  );
  if (isMentioned) return undefined;
  return {
    proof: { claim: ["=", side.term, worked] },
    why: `The working ends at ${show(a)}, but the answer given is ${show(b)}.`,
    repair: { start: side.start, end: side.end, text: show(a) },
  };
}

/** A final answer that is not the result just before it. */
export function* finalAnswer(reading: Reading): Iterable<Claim> {
  const [before, last] = [reading.passages.at(-2), reading.passages.at(-1)];
  if (!before || !last || !/answer|####|value of/i.test(last.text)) return;
  const [earlier, own] = [before.step > 0 ? outlined(before) : undefined, outlined(last)];
  const lead = `${earlier?.text.slice(-120) ?? ""}\n`;
  const found = ENDING.exec(lead + own.text.slice(0, 2_000));
  if (!found?.groups || CHANGES_IT.test(found.groups.unit ?? "") || found.index + found[0].length <= lead.length)
    return;
  const [result] = (found.index < lead.length ? earlier : own)?.formulas(found.groups.result) ?? [];
  const [answer] = own.formulas(found.groups.answer);
  const named = own.formulas(found.groups.name)[0]?.sides[0]?.term;
  if (!result || !answer || answer !== last.formulas.at(-1)) return;
  yield {
    step: last.step,
    start: answer.start,
    end: answer.end,
    refutation: attempt(() => refute(reading, result, answer, named)),
  };
}

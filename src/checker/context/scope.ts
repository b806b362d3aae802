import { isVariable, sameTerm } from "../math/term.js";
import { leadIn } from "../reading/stance.js";
import { type Binding, bindingIn } from "./bindings.js";
import { isConsequence, opensCase } from "./cues.js";
import type { Line } from "./lines.js";

/** These give a value only for the moment. */
const TENTATIVE =
  /\b(?:case|if|when|for|suppose|assum\w+|try\w*|test\w*|check\w*|or|at|set\w*|example|instance|substitut\w+|plug\w*|root|solutions?|tak\w+|choos\w+|start\w*|initial\w*)\b/i;
/** These, or a sentence or so of prose, end that moment. */
const MOVES_ON =
  /\b(?:case|if|when|suppose|assum\w+|otherwise|similarly|try|another|other|general\w*|all|any|every|remaining|next|however|but)\b|\. .{40}|.{40}\. /i;

/** A variable that is changed in words no longer has its value. */
const CHANGES = /\b(?:(?:in|de)cre(?:as|ment)|doubl|tripl|halv|updat|swap|replac)\w* \W{0,3}[a-z]\b(?! [a-z]{3})/i;

/** The values that variables have at one place in the working. Call `enter` and `leave` for each line in turn. */
export class Scope {
  private readonly given = new Map<string, Binding>();
  private readonly derived = new Map<string, Binding>();
  private readonly tentative = new Map<string, Binding>();
  private step = 0;

  bindingOf(name: string): Binding | undefined {
    return this.tentative.get(name) ?? this.derived.get(name) ?? this.given.get(name);
  }

  enter(line: Line): void {
    if (this.tentative.size) {
      const goesOn =
        line.passage.step === this.step ||
        (this.step > 0 && /^\W*then$/i.test(line.gap)) ||
        isConsequence(line.gap, false);
      if (!goesOn || MOVES_ON.test(line.gap)) this.tentative.clear();
    }
    if (this.derived.size && (opensCase(line.gap) || CHANGES.test(line.gap))) this.derived.clear();
    this.step = line.passage.step;
  }

  leave(line: Line): void {
    const [[name], binding] = [line.terms, bindingIn(line)];
    if (name === undefined || !isVariable(name) || !"=≈".includes(line.formula.relations[0] ?? "<")) return;
    if (sameTerm((this.derived.get(name) ?? this.given.get(name))?.term, binding?.term) && !this.tentative.has(name))
      return;
    // A new trial value starts a new case.
    if (this.tentative.has(name)) this.tentative.clear();
    for (const values of [this.given, this.derived, this.tentative]) values.delete(name);
    if (!binding) return;
    const lasting = line.passage.step === 0 ? this.given : this.derived;
    const words = leadIn(line.passage, line.formula);
    (TENTATIVE.test(line.passage.step === 0 ? words.replace(/^(?:if|suppose|assume)\b/i, "") : words)
      ? this.tentative
      : lasting
    ).set(name, binding);
  }
}

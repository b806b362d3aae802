import { spend } from "./budget.js";

/** A numeral (`"12"`, `"0.25"`), the name of a variable, or an operator with its operands. Proofs store terms as is. */
export type Term = string | [string, ...Term[]];

export type Relation = "=" | "!=" | "<" | "<=" | ">" | ">=";
export type Statement = [Relation, Term, Term];

/** Values for variables. */
export type Point = Record<string, Term>;

export function isNumeral(term: Term): term is string & { numeral?: true } {
  return typeof term === "string" && term.charCodeAt(0) >= 48 && term.charCodeAt(0) <= 57;
}

/** The value of a text of only digits, or else NaN. Past 15 digits it is rounded. Quicker than a pattern and `Number`. */
export function digitsValue(text: string): number {
  let value = text === "" ? Number.NaN : 0;
  for (let at = 0; at < text.length; at++) {
    const digit = text.charCodeAt(at) - 48;
    if (digit < 0 || digit > 9) return Number.NaN;
    value = value * 10 + digit;
  }
  return value;
}

export function isWhole(term: Term | undefined): term is string & { whole?: true } {
  return typeof term === "string" && digitsValue(term) >= 0;
}

export function isVariable(term: Term): term is string & { variable?: true } {
  return typeof term === "string" && !isNumeral(term);
}

export function operatorOf(term: Term): string | undefined {
  return typeof term === "string" ? undefined : term[0];
}

export function operandsOf(term: Term): Term[] {
  return typeof term === "string" ? [] : (term.slice(1) as Term[]);
}

export function difference(left: Term, right: Term): Term {
  return ["+", left, ["-", right]];
}

export function integerTerm(value: bigint | number): Term {
  return value < 0 ? ["-", String(-value)] : String(value);
}

/** The numeral of a term that is only a number, perhaps with a sign, a percent sign or a degree sign. */
export function loneNumeral(term: Term): string | undefined {
  if (typeof term === "string") return isNumeral(term) ? term : undefined;
  const isDoubleMinus = term[0] === "-" && operatorOf(term[1] as Term) === "-";
  return !isDoubleMinus && ["-", "percent", "degrees"].includes(term[0]) ? loneNumeral(term[1] as Term) : undefined;
}

export function somePart(term: Term, test: (part: Term) => boolean): boolean {
  if (test(term)) return true;
  if (typeof term === "string") return false;
  for (let at = 1; at < term.length; at++) if (somePart(term[at] as Term, test)) return true;
  return false;
}

export function uses(term: Term, ...operators: string[]): boolean {
  return somePart(term, (part) => typeof part !== "string" && operators.includes(part[0]));
}

/** Rebuilds a term from its leaves up. */
export function mapParts(term: Term, change: (part: Term) => Term): Term {
  spend(1);
  return change(typeof term === "string" ? term : [term[0], ...operandsOf(term).map((part) => mapParts(part, change))]);
}

/** The term with each use of a one-operand operator replaced by that operand. */
export function without(operator: string, term: Term): Term {
  return mapParts(term, (part) => (operatorOf(part) === operator ? (part[1] as Term) : part));
}

/** Free variables, in order of first use. */
export function variablesOf(term: Term, found = new Set<string>()): Set<string> {
  if (typeof term === "string") return isNumeral(term) ? found : found.add(term);
  const index = term[0] === "sum" || term[0] === "product" ? (term[1] as string) : undefined;
  const wasFree = index !== undefined && found.has(index);
  for (let at = 1; at < term.length; at++) variablesOf(term[at] as Term, found);
  if (index !== undefined && !wasFree) found.delete(index);
  return found;
}

export function isClosed(term: Term): boolean {
  if (typeof term === "string") return isNumeral(term);
  if (term[0] === "sum" || term[0] === "product") return variablesOf(term).size === 0 && !uses(term, "call");
  for (let at = 1; at < term.length; at++) if (!isClosed(term[at] as Term)) return false;
  return true;
}

export function substitute(term: Term, replacements: ReadonlyMap<string, Term>): Term {
  return mapParts(term, (part) => (typeof part === "string" ? (replacements.get(part) ?? part) : part));
}

export function sameTerm(a: Term | undefined, b: Term | undefined): boolean {
  if (typeof a !== "object" || typeof b !== "object") return a !== undefined && a === b;
  return a.length === b.length && a.every((part, at) => sameTerm(part, b[at]));
}

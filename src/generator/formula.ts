/**
 * Formulas get their meaning by being read from the very text that is printed, so the two cannot differ.
 *
 *   formula    = relation { ("and" | "or") relation }            one connective a formula
 *   relation   = sum { ("=" | "≠" | "<" | "≤" | ">" | "≥" | "≡" | "→") sum } [ "(mod" number ")" ]
 *              | sum ("divides" | "is divisible by" | "is a multiple of" | "is not divisible by") sum
 *   sum        = the usual + − · / ² ³ ^ ! √, products by juxtaposition, and gcd(a, b)
 *   letter     = x, aₙ₊₁, P(A | B) or |A ∪ B|
 *
 * This reader is separate from the checker's on purpose: the checker is the independent test of the keys.
 */
import { factorial, gcd, power } from "./numbers.js";
import { remembering } from "./remembering.js";
import { type Statement, slotOf, type World } from "./statement.js";
import { tidy } from "./tidy.js";

type Term = (world: World) => number;
type Test = Statement["holds"];
type Comparison = (a: number, b: number, modulus: number) => boolean;

const TOKEN =
  /\(mod \d+\)|\b(?:and|or|divides|is (?:not )?divisible by|is a multiple of)\b|gcd\(|P\([^)]*\)|\|[A-Z][^|]*\||[a-zA-Z][₀-₉ₙₖ₊]*|\d+|\S/g;
const LETTER = /^(?:[a-zA-Z][₀-₉ₙₖ₊]*$|P\(|\|[A-Z])/;

const same = (a: number, b: number): boolean => Math.abs(a - b) <= 1e-12 * (1 + Math.abs(a));
const multiple = (a: number, b: number): boolean => Number.isInteger(a / b);

const RELATIONS: Record<string, Comparison> = {
  "=": same,
  "≠": (a, b) => !same(a, b),
  "<": (a, b) => a < b,
  "≤": (a, b) => a <= b,
  ">": (a, b) => a > b,
  "≥": (a, b) => a >= b,
  "≡": (a, b, modulus) => multiple(a - b, modulus),
  // A sequence is read at one far-out index, where it lies this close to its limit.
  "→": (a, b) => Math.abs(a - b) < 1e-3,
  divides: (a, b) => multiple(b, a),
  "is divisible by": multiple,
  "is a multiple of": multiple,
  "is not divisible by": (a, b) => !multiple(a, b),
};

class Reader {
  readonly letters: string[] = [];
  readonly numerals: number[] = [];
  defines: Statement["defines"];
  private readonly tokens: string[];
  private readonly modulus: number;
  private position = 0;

  constructor(private readonly text: string) {
    this.tokens = text.match(TOKEN) ?? [];
    this.modulus = Number(/\(mod (\d+)\)/.exec(text)?.[1] ?? 0);
    if (this.modulus) this.numerals.push(this.modulus);
  }

  formula(): Test {
    const first = this.relation();
    if (this.next === "") return first;
    const connective = this.take("and") ? "and" : this.expect("or");
    const rest = this.formula();
    this.defines = undefined;
    return connective === "and" ? (w) => first(w) && rest(w) : (w) => first(w) || rest(w);
  }

  private relation(): Test {
    const [subject = "", verb] = this.tokens;
    const isDefinition = verb === "=" && LETTER.test(subject) && this.tokens.lastIndexOf(subject) === 0;
    const { modulus } = this;
    const links: Test[] = [];
    let previous = this.sum();
    while (this.next in RELATIONS) {
      const compare = RELATIONS[this.advance()] as Comparison;
      const left = previous;
      const right = this.sum();

      if (isDefinition) this.defines ??= { letter: subject, value: right };
      links.push((w) => compare(left(w), right(w), modulus));
      previous = right;
    }
    this.take(`(mod ${modulus})`);
    return links.reduce((before, link) => (w) => before(w) && link(w));
  }

  sum(): Term {
    let total: Term = this.next === "−" ? () => 0 : this.product();
    while (this.next === "+" || this.next === "−") {
      const left = total;
      const sign = this.advance() === "+" ? 1 : -1;
      const right = this.product();
      total = (w) => left(w) + sign * right(w);
    }
    return total;
  }

  private product(): Term {
    let total = this.raised();
    while (this.take("·") || this.next === "/" || this.next === "(" || LETTER.test(this.next)) {
      const left = total;
      const divide = this.take("/");
      const right = this.raised();
      total = divide ? (w) => left(w) / right(w) : (w) => left(w) * right(w);
    }
    return total;
  }

  private raised(): Term {
    const base = this.atom();
    const { modulus } = this;
    if (this.take("!")) return (w) => factorial(base(w));
    if (this.take("²")) return (w) => power(base(w), 2);
    if (this.take("³")) return (w) => power(base(w), 3);
    if (!this.take("^")) return base;
    const exponent = this.atom();
    return (w) => power(base(w), exponent(w), modulus);
  }

  private atom(): Term {
    const token = this.advance();
    if (LETTER.test(token)) {
      const slot = slotOf(token);
      if (!this.letters.includes(token)) this.letters.push(token);
      return (w) => w[slot] as number;
    }
    if (/^\d/.test(token)) {
      const value = Number(token);
      this.numerals.push(value);
      return () => value;
    }
    if (token === "√") {
      const radicand = this.atom();
      return (w) => Math.sqrt(radicand(w));
    }
    if (token === "gcd(") {
      const first = this.sum();
      this.expect(",");
      const second = this.sum();
      this.expect(")");
      return (w) => gcd(first(w), second(w));
    }
    if (token !== "(") throw new Error(`Expected a term and found "${token}" in "${this.text}".`);
    const inner = this.sum();
    this.expect(")");
    return inner;
  }

  private get next(): string {
    return this.tokens[this.position] ?? "";
  }

  private advance(): string {
    return this.tokens[this.position++] ?? "";
  }

  private take(token: string): boolean {
    if (this.next !== token) return false;
    this.position++;
    return true;
  }

  private expect(token: string): string {
    if (!this.take(token)) throw new Error(`Expected "${token}" and found "${this.next}" in "${this.text}".`);
    return token;
  }
}

/** The first term, last relation and last term of a calculation such as `y ≡ 3·4 + 2 ≡ 4 (mod 10)`. */
const CALCULATION = /^([^=≡→]+) [=≡→] [^<>≤≥]*([=≡→]) ([^=≡→]+)$/;

function upshotOf(text: string): Statement | undefined {
  const parts = CALCULATION.exec(text);
  if (!parts || / (and|or) /.test(text)) return undefined;
  const [, first, relation, last] = parts;
  return read(`${first} ${text.includes("→") ? "→" : relation} ${last}`);
}

function read(text: string): Statement {
  const reader = new Reader(text);
  const holds = reader.formula();
  const { letters, numerals, defines } = reader;
  return { text, letters, numerals, holds, defines, upshot: upshotOf(text) };
}

/** The versions of an argument share most of their formulas, so the recent ones are kept. */
const MOST_KEPT = 256;

export const formula: (template: string) => Statement = remembering(
  (template: string) => read(tidy(template)),
  MOST_KEPT,
);

/** The value of an expression without letters. */
export const evaluate = (expression: string): number => new Reader(tidy(expression)).sum()([]);

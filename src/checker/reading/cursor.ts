import { giveUp } from "../math/budget.js";
import { isWhole, type Term } from "../math/term.js";
import type { Token } from "./words.js";

/** What an item's own text makes of symbols that have more than one use. */
export interface Notation {
  /** Letters that name functions, so that `p(x + 1)` is no product. */
  functions: ReadonlySet<string>;
  /** `i` is the imaginary unit. */
  imaginary: boolean;
  /** Square brackets may mean more than grouping. */
  specialBrackets: boolean;
  /** `π(n)` and `φ(n)` are the functions of number theory. */
  countsPrimes: boolean;
}

export const PLAIN_NOTATION: Notation = {
  functions: new Set("fgh"),
  imaginary: true,
  specialBrackets: false,
  countsPrimes: false,
};

const MAX_DEPTH = 40;

/** The parser's place in the tokens of one expression. */
export abstract class Cursor {
  at = 0;
  private depth = 0;

  constructor(
    protected tokens: readonly Token[],
    readonly notation: Notation,
  ) {}

  abstract sum(): Term;
  /** The body of a sum or product over `index`. */
  abstract summand(index: string): Term;
  abstract power(): Term;
  abstract primary(): Term;

  peek(ahead = 0): Token | undefined {
    const at = this.at + ahead;
    // One read at a negative index makes every later read here slow.
    return at >= 0 && at < this.tokens.length ? this.tokens[at] : undefined;
  }

  next(): Token {
    return this.tokens[this.at++] ?? giveUp();
  }

  sees(kind: Token["kind"], text?: string, ahead = 0): boolean {
    const token = this.peek(ahead);
    return token?.kind === kind && (text === undefined || token.text === text);
  }

  takes(kind: Token["kind"], text: string): boolean {
    const found = this.sees(kind, text);
    if (found) this.at++;
    return found;
  }

  expect(kind: Token["kind"], text: string): void {
    if (!this.takes(kind, text)) giveUp();
  }

  nested<T>(read: () => T): T {
    if (++this.depth > MAX_DEPTH) giveUp();
    const result = read();
    this.depth--;
    return result;
  }

  /** A LaTeX argument: a group in braces or else one character, so that `\frac12` is a half. */
  argument(): Term {
    const token = this.peek();
    if (token?.kind === "name") return this.next().text === "pi" ? ["pi"] : token.text;
    if (token?.kind !== "number") return this.primary();
    if (!isWhole(token.text)) giveUp();
    if (token.text.length === 1) this.at++;
    else this.tokens = this.tokens.with(this.at, { ...token, text: token.text.slice(1) });
    return token.text[0] as string;
  }

  /** `(a, b, c)` */
  list(): Term[] {
    const bracket = this.sees("open", "[") ? "[" : "(";
    this.expect("open", bracket);
    const terms = [this.sum()];
    while (this.takes("pause", ",")) terms.push(this.sum());
    this.expect("close", bracket);
    return terms;
  }
}

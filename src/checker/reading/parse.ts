import { attempt, giveUp } from "../math/budget.js";
import { isNumeral, isWhole, operatorOf, somePart, type Term } from "../math/term.js";
import { Cursor, type Notation } from "./cursor.js";
import { DOTS, fillDots } from "./ellipsis.js";
import { applyFunction } from "./functions.js";
import { inBase, numeralTerm } from "./numerals.js";
import type { Token } from "./words.js";

const MAX_TOKENS = 2_000;
const MAX_DIVISIONS = 20;

function isProperFraction(term: Term): boolean {
  return operatorOf(term) === "/" && isWhole(term[1]) && isWhole(term[2]) && Number(term[1]) < Number(term[2]);
}

function joined(operator: string, operands: Term[]): Term {
  if (operands.includes(DOTS)) return operands.length === 1 ? DOTS : fillDots(operator, operands);
  return operands.length === 1 ? (operands[0] as Term) : [operator, ...operands];
}

/** Recursive descent, loosest binding first. It gives up wherever readers would disagree, as on `6/2(1 + 2)`. */
class Parser extends Cursor {
  private insideBars = false;
  private readonly indexes: string[] = [];

  sum(): Term {
    const terms = [this.product()];
    for (;;) {
      if (this.takes("operator", "+")) terms.push(this.product());
      else if (this.takes("operator", "-")) terms.push(["-", this.product()]);
      else return joined("+", terms);
    }
  }

  summand(index: string): Term {
    this.indexes.push(index);
    const body = this.product();
    this.indexes.pop();
    return body;
  }

  private product(): Term {
    let factors = [this.signed()];
    for (let divisions = 0; divisions < MAX_DIVISIONS;) {
      const sign = this.peek();
      if (this.takes("operator", "*")) factors.push(this.signed());
      else if (this.takes("operator", "/") || this.takes("operator", "÷")) {
        const loose = sign?.spaced || sign?.text === "÷";
        factors = [
          ["/", joined("*", factors), loose && this.seesSlashFraction() ? this.slashFraction() : this.signed()],
        ];
        if (this.seesFactor() || (!loose && this.sees("operator", "/") && !this.peek()?.spaced)) giveUp();
        divisions++;
      } else if (this.seesFactor()) factors.push(this.power());
      else return joined("*", factors);
    }
    return giveUp();
  }

  /** Whether a factor follows with no sign between, as in `2x` and `3(4)`. */
  private seesFactor(): boolean {
    const token = this.peek();
    if (token?.text === DOTS || (this.peek(-1)?.text === DOTS && token?.kind === "number")) return true;
    if (token?.kind === "number") {
      const previous = this.peek(-1)?.text;
      const followsPower = this.sees("operator", "^", 1) && (previous === "{" || this.sees("operator", "^", -2));
      return token.math && (previous === "(" || previous === "!" || followsPower);
    }
    if (token?.kind === "open" && !token.math && token.spaced && this.peek(-1)?.kind !== "close") return false;
    if (token?.kind === "operator") return token.text === "|" && !this.insideBars;
    return token?.kind === "name" || token?.kind === "function" || token?.kind === "open";
  }

  private seesSlashFraction(): boolean {
    const tight = !this.peek(1)?.spaced && !this.peek(2)?.spaced;
    return this.sees("number") && this.sees("operator", "/", 1) && this.sees("number", undefined, 2) && tight;
  }

  private slashFraction(): Term {
    const [top, , bottom] = [this.next(), this.next(), this.next()];
    return ["/", numeralTerm(top.text), numeralTerm(bottom.text)];
  }

  private signed(): Term {
    if (this.takes("operator", "-")) return ["-", this.nested(() => this.signed())];
    this.takes("operator", "+");
    return this.power();
  }

  power(): Term {
    let term = this.primary();
    if (!this.peek()?.math && this.takes("operator", "choose")) term = ["binomial", term, this.primary()];
    if (this.takes("operator", "!")) term = ["factorial", term];
    if (this.takes("operator", "^")) {
      const bare = !this.sees("open");
      term = ["^", term, this.nested(() => (bare || !this.peek()?.math ? this.exponent() : this.primary()))];
      if (bare && this.sees("operator", "/") && this.peek(-1)?.text === "1") giveUp();
    }
    if (this.takes("operator", "%")) return ["percent", term];
    return this.takes("operator", "°") ? ["degrees", term] : term;
  }

  private exponent(): Term {
    if (this.takes("operator", "-")) return ["-", this.nested(() => this.exponent())];
    const base = this.sees("number") ? numeralTerm(this.next().text) : this.argument();
    if (!isNumeral(base) && this.sees("operator", "^") && this.peek()?.math) giveUp();
    return this.takes("operator", "^") ? ["^", base, this.nested(() => this.exponent())] : base;
  }

  primary(): Term {
    const token = this.next();
    if (token.kind === "number") return this.number(numeralTerm(token.text));
    if (token.text === DOTS) return DOTS;
    return this.nested(() => {
      if (token.kind === "name") return this.named(token.text);
      if (token.kind === "function") return applyFunction(this, token.text);
      return token.kind === "open" || token.text === "|" ? this.bracketed(token.text) : giveUp();
    });
  }

  private number(whole: Term): Term {
    if (isWhole(whole) && this.takes("operator", "_")) return inBase(whole, this.subscript());
    // `0.1(6)` may repeat its 6, and `2-1/2` may be two and a half.
    const isTight = !this.peek()?.math && !this.peek()?.spaced && !this.peek(1)?.spaced;
    if (isTight && this.tokens.length === 4 && !isWhole(whole) && this.sees("open", "(")) giveUp();
    if (isTight && this.at === 1 && this.sees("operator", "-") && this.sees("operator", "/", 2) && this.peek(4)?.spaced)
      giveUp();
    if (!isWhole(whole) || !(this.seesSlashFraction() || this.sees("function", "frac"))) return whole;
    const start = this.at;
    const fraction = this.sees("number") ? this.slashFraction() : this.primary();
    if (isProperFraction(fraction)) return ["mixed", whole, fraction];
    return this.tokens[start]?.kind === "number" || this.sees("operator", "^") ? giveUp() : ["*", whole, fraction];
  }

  private named(letter: string): Term {
    if (letter === "pi") return this.notation.countsPrimes && this.sees("open", "(") ? giveUp() : ["pi"];
    const subscript = this.takes("operator", "_") ? this.subscript() : undefined;
    // Under a sum over `k`, `a_k` is no one number.
    if (this.indexes.some((index) => subscript?.includes(index))) giveUp();
    const name = subscript ? `${letter}_${subscript}` : letter;
    if (
      this.sees("open", "(") &&
      (this.notation.functions.has(letter) || /^phi$|^[A-Z][a-z]{2}|^[a-z]{3}$/.test(letter))
    ) {
      const operands = this.list();
      if (name === "phi" && operands.length === 1 && this.notation.countsPrimes) return ["totient", ...operands];
      const isChoice = name === "C" && operands.length === 2 && operands.every(isNumeral);
      return isChoice ? ["binomial", ...operands] : ["call", name, ...operands];
    }
    // `f^{-1}(x)` and `f^2(x)` are no powers of a number.
    if (this.notation.functions.has(letter) && this.sees("operator", "^") && this.seesCallAfterExponent()) giveUp();
    if (name === "i" && this.notation.imaginary && !this.indexes.includes(name)) return ["i"];
    const isBase = this.sees("operator", "^") && !this.sees("number", undefined, 1);
    return name === "e" && (isBase || this.tokens.some(({ text }) => text === "ln")) ? ["e"] : name;
  }

  private seesCallAfterExponent(): boolean {
    const start = this.at++;
    this.exponent();
    const seen = this.sees("open", "(");
    this.at = start;
    return seen;
  }

  private subscript(): string {
    if (!this.takes("open", "{")) return this.next().text;
    let text = "";
    while (!this.takes("close", "{")) text += this.sees("open", "{") ? giveUp() : this.next().text;
    return text;
  }

  private bracketed(bracket: string): Term {
    const outer = this.insideBars;
    this.insideBars = bracket === "|";
    let inner = this.sum();
    if (this.takes("operator", "choose")) inner = ["binomial", inner, this.sum()];
    else if (this.takes("operator", "over")) inner = ["/", inner, this.sum()];
    this.insideBars = outer;
    this.expect(bracket === "|" ? "operator" : "close", bracket);
    if (bracket === "set" || (bracket === "[" && (this.notation.specialBrackets || typeof inner === "string")))
      giveUp();
    if (bracket === "|") return ["abs", inner];
    return bracket === "floor" || bracket === "ceil" ? [bracket, inner] : inner;
  }
}

/** The term that these tokens spell, all of them, if there is one. */
export function parse(tokens: readonly Token[], notation: Notation): Term | undefined {
  const only = tokens.length === 1 ? tokens[0] : undefined;
  if (only?.kind === "number") return numeralTerm(only.text);
  if (tokens.length === 0 || tokens.length > MAX_TOKENS) return undefined;
  if (tokens.some((token) => token.kind === "unknown")) return undefined;
  const parser = new Parser(tokens, notation);
  return attempt(() => {
    const term = parser.sum();
    return parser.peek() || (tokens.some(({ text }) => text === DOTS) && somePart(term, (part) => part === DOTS))
      ? undefined
      : term;
  });
}

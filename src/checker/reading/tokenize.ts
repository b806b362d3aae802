import { isWhole } from "../math/term.js";
import { opensMath } from "./dollars.js";
import { NUMERAL } from "./numerals.js";
import { IGNORED, SYMBOLS, TEXT_COMMANDS, type TokenKind, WRAPPERS } from "./vocabulary.js";
import { type Token, type Typeset, wordTokens } from "./words.js";

/** `10C3`, `{}_{10}C_3` and `^{10}C_{3}` */
const CHOICE = String.raw`\d+C\d+|(?:\{\}|(?<=[\s$(]))[_^](?:\d|\{\d+\})C_(?:\d|\{\d+\})`;
const LEXEME = new RegExp(
  [
    CHOICE,
    // A dash typed as two hyphens, and the mark after a sum in rupees.
    String.raw`(?<=\d)(?:--+(?![(\\])|\/-(?= ))`,
    NUMERAL,
    "[a-zA-Z]+(?:['’](?:s|t|ll|ve|re|d)(?![a-zA-Z]))?",
    String.raw`\^\s?(?:\\circ|\{\\circ\})`,
    String.raw`\\begin\{array\}\{rc?l\}`,
    String.raw`\\(?:begin|end|tag|label|hspace|phantom)\*?\{[^{}]{0,40}\}`,
    String.raw`\\not\s?(?:=|\\equiv|\\mid)`,
    String.raw`\\\\(?:\[\d\w{0,6}\])?|\\[a-zA-Z]+|\\[^]`,
    String.raw`<<[^<>\n]{1,200}>>`,
    String.raw`[⁻⁰¹²³⁴-⁹]+|\$\$|\*\*|\.\.\.|[<>=:]=|(?<= )!=(?= )|[=-]>|[^]`,
  ].join("|"),
  "uy",
);
const MATH_ENVIRONMENT =
  /^\\(begin|end)\{(?:align|equation|eqnarray|gather|multline|split|cases|array(?=\}\{)|(?<=end\{)array)/;
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

const [SPACE, POINT] = [32, 46];
const LAYOUT = /^\\?\s|^\\(?:tag|label|hspace|phantom)/;

/** For each ASCII code, whether it is one of the characters. */
const among = (characters: string): boolean[] =>
  Array.from({ length: 128 }, (_, code) => characters.includes(String.fromCharCode(code)));
/** No longer lexeme starts with one of these, and no numeral goes on with one of those. */
const [STANDS_ALONE, ENDS_NUMBER] = [among("+()[]},;?%|&\n"), among(" +-*/=()}^%$\n")];

const isDigit = (code: number): boolean => code >= 48 && code <= 57;
const isLetter = (code: number): boolean => (code | 32) >= 97 && (code | 32) <= 122;

class Tokenizer implements Typeset {
  readonly tokens: Token[] = [];
  /** Calculator notes, as in `45 - 20 = <<45-20=25>>25`: the prose reads on across them. */
  readonly notes: [start: number, end: number][] = [];
  math = false;
  private closer = "";
  /** For each open brace, whether it belongs to a wrapper. */
  private readonly braces: boolean[] = [];
  private wrapping = false;
  private position = 0;

  constructor(readonly text: string) {}

  read(from: number, to: number): void {
    for (this.position = from; this.position < to;) {
      const start = this.position++;
      const code = this.text.charCodeAt(start);
      if (code === SPACE) continue;
      if (this.plainNumber(start, to)) continue;
      LEXEME.lastIndex = start;
      if (!STANDS_ALONE[code] && LEXEME.test(this.text)) this.position = Math.min(LEXEME.lastIndex, to);
      const lexeme = this.text.slice(start, this.position);
      if (lexeme.length > 2 && !isLetter(code) && /\d\}?C/.test(lexeme)) this.choice(lexeme, start);
      else if (isDigit(code) || (code === POINT && lexeme.length > 1 && lexeme !== "..."))
        this.push("number", lexeme, start);
      else if (isLetter(code)) wordTokens(this, lexeme, start);
      else this.symbol(lexeme, start);
    }
    this.setMath("", to);
  }

  /** Most numbers are bare digits, which need no pattern. */
  private plainNumber(start: number, to: number): boolean {
    let end = start;
    while (end < to && isDigit(this.text.charCodeAt(end))) end++;
    if (end === start || (end < to && !ENDS_NUMBER[this.text.charCodeAt(end)])) return false;
    this.position = end;
    this.push("number", this.text.slice(start, end), start);
    return true;
  }

  push(kind: TokenKind, text: string, start: number, end = this.position): void {
    const spaced = start === 0 || this.text.charCodeAt(start - 1) <= 32 || this.text[start - 1] === "\u00a0";
    this.tokens.push({ kind, text, start, end, math: this.math, spaced });
  }

  private setMath(closer: string, start: number): void {
    this.push("stop", "$", start);
    this.closer = closer;
    this.math = closer !== "";
  }

  private symbol(lexeme: string, start: number): void {
    const meaning =
      SYMBOLS.get(lexeme) ?? (lexeme.startsWith("\\not") ? SYMBOLS.get(lexeme.replace(" ", "")) : undefined);
    if (lexeme === "{" || lexeme === "}") {
      const dropped = lexeme === "{" ? this.wrapping : this.braces.pop();
      if (lexeme === "{") this.braces.push(this.wrapping);
      this.wrapping = false;
      if (dropped) return;
    }
    if (lexeme === "~" && this.math) return;
    if (meaning) this.push(meaning[0], meaning[1], start);
    else if (lexeme === this.closer) this.setMath("", start);
    else if (lexeme === "\\(" || lexeme === "\\[") this.setMath(lexeme === "\\(" ? "\\)" : "\\]", start);
    else if (lexeme === "$$") this.setMath(this.closer === "$" ? "$" : "$$", start);
    else if (lexeme === "$") !this.math && opensMath(this.text, start) && this.setMath("$", start);
    else if (lexeme === "\n") !this.math && this.push("stop", "\n", start);
    else if (WRAPPERS.has(lexeme)) this.wrapping = this.text[this.position] === "{";
    else if (TEXT_COMMANDS.has(lexeme)) this.textCommand(start);
    else if (!IGNORED.has(lexeme) && !LAYOUT.test(lexeme)) this.rare(lexeme, start);
  }

  private textCommand(start: number): void {
    const match = /^\s?\{([^{}]*)\}/.exec(this.text.slice(this.position, this.position + 200));
    this.position += match?.[0].length ?? 0;
    const content = match?.[1]?.trim();
    if (content === undefined) this.push("unknown", "text", start);
    else if (isWhole(content)) this.push("number", content, start);
    else if (content) wordTokens(this, content, start, this.position);
  }

  private rare(lexeme: string, start: number): void {
    const environment = MATH_ENVIRONMENT.exec(lexeme)?.[1];
    const fraction = /^(\d+)⁄(\d+)$/.exec(lexeme.normalize("NFKC"));
    if (environment === "begin") this.setMath(this.closer || "end", start);
    else if (environment === "end") this.setMath(this.closer === "end" ? "" : this.closer, start);
    else if (lexeme.startsWith("<<")) this.notes.push([start + 2, this.position - 2]);
    else if (lexeme.startsWith("\\\\")) this.push("pause", "\n", start);
    else if (lexeme.endsWith("circ") !== lexeme.endsWith("circ}") && lexeme[0] === "^")
      this.push("operator", "°", start);
    else if (lexeme === "**") this.stars(start);
    else if (fraction)
      this.spell(start, "function frac", `number ${fraction[1]}`, "open {", `number ${fraction[2]}`, "close {");
    else if (/^⁻?[⁰¹²³⁴-⁹]+$/.test(lexeme)) {
      const digits = [...lexeme.replace("⁻", "")].map((digit) => SUPERSCRIPTS.indexOf(digit)).join("");
      this.spell(start, "operator ^", ...(lexeme[0] === "⁻" ? ["operator -"] : []), `number ${digits}`);
    } else this.push("unknown", lexeme, start);
  }

  private choice(lexeme: string, start: number): void {
    const operands = (lexeme.match(/\d+/g) ?? []).flatMap((digits) => ["open {", `number ${digits}`, "close {"]);
    this.spell(start, "function binomial", ...operands);
  }

  /** Two stars are a power between two operands, and Markdown's bold elsewhere. */
  private stars(start: number): void {
    const around = this.text.slice(Math.max(0, start - 2), start) + this.text.slice(start, start + 4);
    if (/[\d)]\*\*[\d(]|[\d)] \*\* [\d(]|\b[a-z]\*\*\d/.test(around)) this.push("operator", "^", start);
  }

  private spell(start: number, ...tokens: string[]): void {
    for (const token of tokens) this.push(...(token.split(" ") as [TokenKind, string]), start);
  }
}

/** The tokens of prose and LaTeX in any mixture, with calculator notes last. */
export function tokenize(text: string): Token[] {
  const tokenizer = new Tokenizer(text);
  tokenizer.read(0, text.length);
  for (const [start, end] of tokenizer.notes) tokenizer.read(start, end);
  return tokenizer.tokens;
}

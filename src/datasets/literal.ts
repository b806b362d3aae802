/**
 * Lists and objects written into one cell: as JSON, as Python prints them, or as NumPy does
 * (`['a' 'b']`, `array(['a', 'b'], dtype=object)`). Numbers stay as they were written.
 */

const TOKEN =
  /\s*(?:np\.\w+\(|array\()?\s*(?:u?'([^'\\]*(?:\\.[^'\\]*)*)'|u?"([^"\\]*(?:\\.[^"\\]*)*)"|([[\]{}(),:])|([-+]?\.?\d[\w.+-]*|None|null|nan|[Tt]rue|[Ff]alse))/sy;
/** Nearly every list: texts with nothing escaped. */
const PLAIN_LIST = /^\[(?:'[^'\\]*'(?:, '[^'\\]*')*|"[^"\\]*"(?:, ?"[^"\\]*")*)\]$/;
const WRAPPER = /,\s*dtype=[^)]*\)/y;
const ESCAPE = /\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|U(000[\da-fA-F]{5})|([\\'"/])|([nrt])(?![a-z])|([a-z]+))/g;
const CONTROLS: Record<string, string> = { n: "\n", r: "\r", t: "\t" };
/** A person who types a list by hand does not double the backslashes of these. */
const LATEX_COMMAND =
  /^(n(eq|eg|ot|otin|abla)|r(ight|ho|ightarrow|angle|floor|ceil)|t(imes|ext\w*|heta|an|au|o|frac|riangle))$/;
const CLOSERS: Record<string, string> = { "[": "]", "(": ")", "{": "}" };
const MAX_DEPTH = 32;

class NotLiteral extends Error {}

/** Undefined when the text is anything else, such as `[0, 1)` or `[asy] …`. */
export function parseLiteral(text: string): unknown[] | Record<string, unknown> | undefined {
  if (PLAIN_LIST.test(text)) return text.split(text[1] as string).filter((_, index) => index % 2 === 1);
  if (!/^\s*(?:[[{]|\(\s*['"]|array\()/.test(text)) return undefined;
  const reader = new LiteralReader(text);
  try {
    const value = reader.value(0);
    return reader.atEnd() ? (value as unknown[]) : undefined;
  } catch (error) {
    if (error instanceof NotLiteral) return undefined;
    throw error;
  }
}

class LiteralReader {
  #at = 0;

  constructor(private readonly text: string) {}

  atEnd(): boolean {
    return this.text.slice(this.#at).trim() === "";
  }

  value(depth: number): unknown {
    TOKEN.lastIndex = this.#at;
    const [token, single, double, mark, word] = TOKEN.exec(this.text) ?? [];
    if (token === undefined || depth > MAX_DEPTH) throw new NotLiteral();
    this.#at += token.length;
    const value = mark ? this.#members(mark, depth) : word ? wordValue(word) : unescaped(single ?? double ?? "");
    if (/^\s*(array|np\.\w+)\(/.test(token)) this.#closeCall();
    return value;
  }

  #members(opener: string, depth: number): unknown {
    const closer = CLOSERS[opener];
    if (closer === undefined) throw new NotLiteral();
    const members: unknown[] = [];
    let hasCommas: boolean | undefined;
    while (!this.#take(closer)) {
      const first = this.value(depth + 1);
      if (opener === "{" && !this.#take(":")) throw new NotLiteral();
      members.push(opener === "{" ? [first, this.value(depth + 1)] : first);
      // NumPy leaves out every comma, but never the space. One missing comma, or 'it''s', is a slip.
      const separator = this.#take(",") ? "," : this.text[this.#at];
      if (this.#take(closer)) break;
      hasCommas ??= separator === ",";
      if (hasCommas ? separator !== "," : separator?.trim() !== "") throw new NotLiteral();
    }
    return opener === "{" ? Object.fromEntries(members as [string, unknown][]) : members;
  }

  #closeCall(): void {
    WRAPPER.lastIndex = this.#at;
    if (WRAPPER.test(this.text)) this.#at = WRAPPER.lastIndex;
    else if (!this.#take(")")) throw new NotLiteral();
  }

  #take(mark: string): boolean {
    let at = this.#at;
    while (this.text.charCodeAt(at) <= 32) at++;
    if (this.text[at] !== mark) return false;
    this.#at = at + 1;
    return true;
  }
}

function wordValue(word: string): unknown {
  if (/^(None|null|nan)$/.test(word)) return null;
  return /^[tf]/i.test(word) ? /^t/i.test(word) : word;
}

function unescaped(body: string): string {
  if (!body.includes("\\")) return body;
  // Where any backslash is doubled, a program wrote the text, and `\times` is a tab and "imes".
  const typed = !body.includes("\\\\");
  return body.replace(ESCAPE, (written: string, x?: string, u?: string, wide?: string, ...[mark, control, word]) => {
    const code = x ?? u ?? wide;
    if (code) return String.fromCodePoint(Number.parseInt(code, 16));
    if (!word) return mark ?? CONTROLS[control];
    const first = CONTROLS[word[0]];
    return first === undefined || (typed && LATEX_COMMAND.test(word)) ? written : first + word.slice(1);
  });
}

/** Takes off what is only a way of writing an answer: wrappers, emphasis, and LaTeX's spacing and synonyms. */

/** Not NFKC as a whole, which would turn `x²` into `x2`. */
const WIDE_FORMS = /[\uff01-\uff5e]/g;

const SPELLINGS: [RegExp, string][] = [
  [/[\u200b\u2060\ufeff\u00ad]/g, ""],
  [/[−‐‑]|(?<![\p{L}\d])–/gu, "-"],
  [/[‘’]/g, "'"],
  [/[“”]/g, '"'],
  [/\s+/g, " "],
];

/** `\\` comes first, so that the end of a matrix's row is never taken for the start of a command. */
const LATEX_SPELLINGS: [RegExp, string][] = [
  [/(\\\\)|\\(?:left|right|[bB]igg?[lr]?|displaystyle)(?![a-zA-Z])|\\! ?/g, "$1"],
  [/(\\\\)|\\(?:[,;: ]|q?quad(?![a-zA-Z]))/g, "$1 "],
  [/\\[dtc]frac/g, "\\frac"],
  [/\\frac ?(\d|\{[^{}]*\}) ?(\d|\{[^{}]*\})/g, "\\frac{$1}{$2}"],
  [/\\sqrt ?(\d)|\\sqrt ([a-z])/g, "\\sqrt{$1$2}"],
  [/\{\{([^{}]*)\}\}/g, "{$1}"],
  [/\^ ?(?:\\circ|\{\\circ\})|\\degree/g, "°"],
  [/(?<=[\d}])\\(?:text|mbox|mathrm)\{ ?([^{}]{2,})\}/g, " $1"],
  [/\\(?:text(?:bf|it|rm|normal)?|mbox|math(?:rm|bf|it)|operatorname) ?\{([^{}]*)\}/g, "$1"],
  [/\\([%$])/g, "$1"],
  [/\{,\}/g, ","],
  [/ +/g, " "],
];

const WRAPPERS = [
  /^(?:the )?(?:(?:final|correct) )?answer(?: is:?|:) ?(.+)$/i,
  /^#### ?(.+)$/,
  /^(?:≈|\\approx) ?(.+)$/,
  /^(?:\*\*([^*]+)\*\*|\*([^*]+)\*|__([^_]+)__|`([^`]+)`|"([^"]+)"|'([^']+)')$/,
  /^(?:\$\$([^$]+)\$\$|\$((?:[^$]|\\\$)+)\$)$/,
  /^\\[([]((?:(?!\\[)\]]).)+)\\[)\]]$/,
  /^(.*[^.])\.$/,
];

function respell(text: string, spellings: [RegExp, string][]): string {
  return spellings.reduce((done, [written, plain]) => done.replace(written, plain), text).trim();
}

/** How deep in brackets each character stands. A bracket counts as outside itself. */
export function depthsOf(text: string): number[] {
  let depth = 0;
  return text.split("").map((char) => ("([{".includes(char) ? depth++ : ")]}".includes(char) ? --depth : depth));
}

function unboxed(text: string): string | undefined {
  const inside = /^\\(?:boxed|fbox) ?\{(.*)\}$/.exec(text)?.[1];
  return inside && depthsOf(inside).every((depth) => depth >= 0) ? inside : undefined;
}

const MOST_WRAPPERS = 8;

function unwrap(text: string, layers = MOST_WRAPPERS): string {
  let inside = unboxed(text);
  for (const wrapper of WRAPPERS) inside ??= wrapper.exec(text)?.slice(1).find(Boolean);
  return inside?.trim() && layers > 0 ? unwrap(inside.trim(), layers - 1) : text;
}

export function withoutMarkup(written: string): string {
  const narrow = written.normalize("NFC").replace(WIDE_FORMS, (wide) => wide.normalize("NFKC"));
  const text = unwrap(respell(narrow, SPELLINGS).replace(/(?<![\w*)])\*\*(?=\S)([^*]+)\*\*(?![\w(])/g, "$1"));
  if (!/[\\{$]/.test(text)) return text;
  // Dollars that open and close mathematics inside a longer answer, as in `$5$ cm`.
  const bare = text.replace(/(?<!\\)\$([^$]*[^$\s\\])\$(?!\d)|\\[()]/g, "$1");
  return unwrap(respell(bare, LATEX_SPELLINGS).replaceAll("\\\\ ", "\\\\"));
}

/** What each symbol and LaTeX command means to the parser. Anything not listed makes its side unreadable. */

export type TokenKind =
  | "number"
  | "name"
  | "word"
  | "operator"
  | "function"
  | "relation"
  | "open"
  | "close"
  /** Ends a formula, unless it stands inside brackets. */
  | "pause"
  /** Ends a formula. */
  | "stop"
  | "unknown";

type Meaning = readonly [kind: TokenKind, text: string];

function table(kind: TokenKind, spellings: Record<string, string>): [string, Meaning][] {
  return Object.entries(spellings).flatMap(([text, all]) =>
    all.split(" ").map((spelling): [string, Meaning] => [spelling, [kind, text]]),
  );
}

const GREEK = "alpha beta gamma delta epsilon varepsilon zeta eta theta kappa lambda mu nu xi rho sigma tau psi omega";

/** Functions that are also written without a backslash. */
export const FUNCTIONS = new Map(
  table("function", {
    sqrt: "sqrt",
    sin: "sin",
    cos: "cos",
    tan: "tan",
    cot: "cot",
    sec: "sec",
    csc: "csc",
    asin: "arcsin",
    acos: "arccos",
    atan: "arctan",
    ln: "ln",
    log: "log",
    exp: "exp",
    gcd: "gcd GCD gcf GCF hcf HCF",
    lcm: "lcm LCM",
    min: "min",
    max: "max",
    floor: "floor",
    ceil: "ceil ceiling",
    abs: "abs",
  }),
);

export const SYMBOLS = new Map<string, Meaning>([
  ...[...FUNCTIONS].map(([name, meaning]): [string, Meaning] => [`\\${name}`, meaning]),
  ...`${GREEK} Delta ell`.split(" ").map((name): [string, Meaning] => [`\\${name}`, ["name", name]]),
  ...table("name", { pi: "\\pi π", phi: "\\phi \\varphi φ ϕ", theta: "θ", alpha: "α", beta: "β", omega: "ω" }),
  ...table("function", {
    frac: "\\frac \\dfrac \\tfrac \\cfrac",
    binomial: "\\binom \\dbinom \\tbinom",
    sqrt: "√",
    cbrt: "∛",
    sum: "\\sum",
    product: "\\prod",
    angle: "\\angle ∠",
  }),
  ...table("operator", {
    "+": "+",
    "-": "- − –",
    "*": "* × · ⋅ ∙ ∗ \\times \\cdot \\ast",
    "/": "/ ⁄ ∕",
    "÷": "÷ \\div",
    "^": "^",
    _: "_",
    "!": "!",
    "%": "% \\%",
    "°": "° º \\degree",
    "|": "| \\vert \\lvert \\rvert",
    "±": "± \\pm",
    "…": "… ⋯ ... \\dots \\ldots \\cdots \\dotsb",
    choose: "\\choose",
    over: "\\over",
    mod: "\\bmod \\mod",
    pmod: "\\pmod",
  }),
  ...table("relation", {
    "=": "= ==",
    "!=": "!= ≠ \\ne \\neq \\not=",
    "<": "< \\lt",
    ">": "> \\gt",
    "<=": "<= ≤ ⩽ \\le \\leq \\leqslant",
    ">=": ">= ≥ ⩾ \\ge \\geq \\geqslant",
    "≈": "≈ ≃ \\approx \\simeq",
    "≡": "≡ \\equiv",
    "≢": "≢ \\not\\equiv",
    divides: "∣ \\mid",
    "does not divide": "∤ \\nmid \\not\\mid",
    other: "~ ∈ → -> := \\in \\notin \\sim \\cong \\to \\rightarrow \\mapsto \\subset \\subseteq \\parallel \\perp",
  }),
  ...table("open", { "(": "(", "[": "[", "{": "{", set: "\\{", floor: "⌊ \\lfloor", ceil: "⌈ \\lceil" }),
  ...table("close", { "(": ")", "[": "]", "{": "}", set: "\\}", floor: "⌋ \\rfloor", ceil: "⌉ \\rceil" }),
  ...table("pause", { ",": ",", ";": "; \\quad \\qquad", ":": ":", "\n": "\\\\ \\newline" }),
  ...table("stop", {
    ".": '. ? " “ ” ` — •',
    "⇒": "⇒ ⟹ ⇔ => \\implies \\Rightarrow \\Longrightarrow \\iff \\Leftrightarrow \\Longleftrightarrow \\therefore",
  }),
]);

/** Layout, and currency signs. */
export const IGNORED = new Set(
  String.raw`& \, \; \: \! \left \right \big \Big \bigg \Bigg \bigl \bigr \Bigl \Bigr \displaystyle \textstyle \limits
  \nonumber \notag \$ € £ ¥ ₹`.split(/\s+/),
);

/** Commands whose braces only dress their content. Not `\underline`, which sets digits side by side. */
export const WRAPPERS = new Set(String.raw`\boxed \fbox \mathbf \boldsymbol \bm \mathop`.split(" "));

export const TEXT_COMMANDS = new Set(
  String.raw`\text \textbf \textit \textrm \textnormal \mathrm \mbox \operatorname`.split(" "),
);

/** Words that join clauses or do arithmetic, and so are never a unit or the name of a quantity. */
export const GRAMMAR_WORDS = new Set(
  `and or but so if then thus hence therefore since because as when where while which that is are was were be been has
  have had for with to from by at than gives give get gets equals equal makes means yields implies becomes not no plus
  minus times twice half divided multiplied over less more fewer squared cubed mod modulo remainder choose we it he she
  they there will would can i.e otherwise`.split(/\s+/),
);

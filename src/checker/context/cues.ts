/** What the words between two lines of working say about how the second comes from the first. */

/** Nothing but punctuation. */
export const BARE = /^[-.,;: ]*$/;
export const LISTS = /^[, ]*(?:and|or|,)[, ]*$/;

const ALGEBRA =
  /⇒|simplif|expand|distribut|combin\w* (?:the )?(?:\S+ )?terms|rearrang|factor(?:ing|iz\w+|is\w+)\b|factor(?:s|ed) (?:as|into|to|further|using|by)|expands to|(?:\bcan|\bwe|\bto|[’']s|^\W*) ?factor |rewrit|(?:both|each) sides?|cross.?multipl|isolat|solv\w+ (?:for|(?:this|the) inequality)|collect|cancel|complet\w+ the square|common denominator|clear\w* (?:the )?(?:frac|denom)|(?:divid(?:e|ing)|multiply(?:ing)?) (?:through|everything|(?:every|each) term|the (?:entire |whole )?equation|by)|\bmov\w+ [^.]{1,40} (?:side|left|right)|^\W*(?:add|subtract)(?:ing)? (?:[\d.]+[a-z]?|[a-z])(?:[:,]| gives| yields| to get)|express \S+ (?:as|in terms of)|multiplying out|reduces to|(?:expression|equation) becomes/i;
const CONSEQUENCE =
  /^(?=.*\b(?:so|thus|hence|therefore|gives|giving|means|implies|yields|yielding|leads|results|becomes|solving|get|find|obtain|implying|follows|conclude)\b)(?:\W|\b(?:and|so|thus|hence|therefore|which|this|that|it|equation|gives|giving|means|implies|yields|yielding|leads|results|becomes|solving|we|us|get|find|obtain|have|to|in|then|finally|follows|implying|from|conclude|can|see|as)\b)+$/i;
const ROOTS = /\b(?:solutions?|roots?)\b|^\W*(?:are|is)\W*$|\bsolv/i;
const NEWS =
  /\b(?:substitut\w*|plug\w*|replac\w*|since|because|given|recall|know|if|when|whenever|where|case|cases|let|suppose|assum\w+|try|trying|test\w*|check\w*|consider\w*|similarly|likewise|also|other|another|second|third|first|original|earlier|previous\w*|equations|system|compar\w+|equat(?:e|ing)|coefficients?|differentiat\w+|derivative|integrat\w+|mod|modulo|but|however|not|no|instead|must|need|want|should|condition|constraint|discriminant|asymptote|vertex|sum of|product of|fact|approx\w*|round\w*|reflect\w*|shift\w*|swap\w*|switch\w*|inverse|new|respectively|formula|theorem|identity|set|setting)\b|(?:equation|from|using|with|in|and) \(?\d\)|equation \d|\b(?:for|at|with|and|or|of):?$|\bfor [^ ]+ ?[=<>]/i;

/** Beside "both sides", these only pace the telling. */
const INCIDENTAL =
  /\b(?:first(?! (?:equation|one))|need|want|also|must|should|set|sum of|product of|coefficient of)\b/gi;

export function opensCase(gap: string): boolean {
  return /\b(?:cases?|if(?! we (?:add|subtract|multiply|divide|expand|simplify|square|factor|rearrange))|suppose|assum\w+|otherwise|another|similarly)\b/i.test(
    gap,
  );
}

/** Whether the words open a case, or put a value or a new name in. */
export function changesCase(gap: string): boolean {
  return opensCase(gap) || /\b(?:substitut|plug|let\b(?!['’]s| us))/i.test(gap);
}

/** Whether the words may bring in something besides the line before: another fact, a case, a new start. */
export function bringsNews(gap: string): boolean {
  const routine =
    /\b(?:quadratic formula|if we (?=add|subtract|multiply|divide|expand|simplify|square|factor|rearrange)|(?:need|want) to (?:solve|isolate|simplify|get|find the value of|move|expand|combine)|however,? (?=simplif)|the other side|let['’]?s|let us|set\w* (?:it|the equation) (?:equal )?to (?:zero|0))\b/gi;
  const last = gap.split(/\. (?=[A-Z])/).at(-1) as string;
  // A last sentence that names its move speaks for itself.
  const words = isAlgebra(last) && !changesCase(gap) ? last : gap;
  const plain = words.replace(routine, " ");
  return words.length > 260 || NEWS.test(/both sides|each side/.test(last) ? plain.replace(INCIDENTAL, " ") : plain);
}

/** Whether the words name a move that keeps an equation true. */
export function isAlgebra(gap: string): boolean {
  return ALGEBRA.test(gap);
}

export function isConsequence(gap: string, givesValue: boolean): boolean {
  return CONSEQUENCE.test(gap) || (givesValue && (ROOTS.test(gap) || /^[.,]? ?then$/i.test(gap)));
}

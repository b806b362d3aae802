/** What could open markup, maths, HTML or a link anywhere in a line. */
const INLINE = /[\\`*_[\]<>|~&$#!{}^@]|(?<=\bwww)\.|:(?=\/\/|\w+:)/gi;
/** What could open a list or underline a heading at the start of one. */
const OPENING = /^[-+=]|(?<=^\d+)[.)](?= |$)/;

/** Any text as one line of Markdown that shows that text and nothing else. It is safe in a table's cell. */
export function markdownText(text: string): string {
  return text
    .replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, " ")
    .trim()
    .replace(INLINE, "\\$&")
    .replace(OPENING, "\\$&");
}

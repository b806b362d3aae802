import type { Term } from "../math/term.js";
import { PLAIN_NOTATION } from "./cursor.js";
import { parse } from "./parse.js";
import type { Token } from "./words.js";

/** The members of `(a, b, c)` or `\{a, b, c\}`, if there are several and all can be read. */
export function tupleIn(tokens: readonly Token[]): Term[] | undefined {
  if (tokens[0]?.kind !== "open" || tokens.at(-1)?.kind !== "close" || !tokens.some(({ text }) => text === ","))
    return undefined;
  const members: Token[][] = [[]];
  for (const token of tokens.slice(1, -1)) {
    if (token.text === ",") members.push([]);
    else members.at(-1)?.push(token);
  }
  const terms = members.map((member) => parse(member, PLAIN_NOTATION));
  return terms.every((term) => term !== undefined) ? terms : undefined;
}

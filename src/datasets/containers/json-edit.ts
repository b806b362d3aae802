/** Changes to JSON text that leave every other character as it was. */
import { type Splice, spliced } from "../spans.js";
import { isFields } from "../values.js";
import type { Change } from "./container.js";
import { childrenOf, type Member, memberAt } from "./json-text.js";

/** A change whose value is undefined removes the member. */
export function editJson(text: string, roots: Member[], changes: readonly Change[]): string {
  const splices: Splice[] = [];
  const removed = new Set<Member>();
  const thinned = new Set<Member[]>();
  const space = /"\s*:\s/.test(text.slice(0, 1000)) ? " " : "";
  for (const { path, value } of changes) {
    const member = memberAt(text, roots, path);
    const parent = memberAt(text, roots, path.slice(0, -1));
    const siblings = parent ? childrenOf(text, parent) : roots;
    if (member && value === undefined) {
      removed.add(member);
      thinned.add(siblings);
    } else if (member) {
      // A column that Python wrote as floats stays one.
      const isFloat = Number.isInteger(value) && /^-?\d+\.0$/.test(text.slice(member.start, member.end));
      splices.push({ ...member, text: isFloat ? `${value}.0` : jsonOf(value, space) });
    } else if (parent) {
      const name = text[parent.start] === "{" ? `${JSON.stringify(path.at(-1))}:${space}` : "";
      const [before, last] = [siblings.at(-2), siblings.at(-1)];
      const separator = before && last ? text.slice(before.end, last.keyStart) : last ? `,${space}` : "";
      const at = last?.end ?? parent.start + 1;
      splices.push({ start: at, end: at, text: separator + name + jsonOf(value, space) });
    }
  }
  return spliced(text, [...splices, ...[...thinned].flatMap((siblings) => removals(siblings, removed))]);
}

/** Each member goes with the comma after it, or with the one before when nothing is left after it. */
function removals(siblings: Member[], removed: Set<Member>): Splice[] {
  const lastKept = siblings.findLastIndex((member) => !removed.has(member));
  return siblings.flatMap((member, index) => {
    if (!removed.has(member)) return [];
    if (index < lastKept) return { start: member.keyStart, end: siblings[index + 1]?.keyStart ?? member.end, text: "" };
    return { start: siblings[index - 1]?.end ?? member.keyStart, end: member.end, text: "" };
  });
}

/** On one line, with `space` after each comma and colon. */
export function jsonOf(value: unknown, space = " "): string {
  if (Array.isArray(value)) return `[${value.map((each) => jsonOf(each, space)).join(`,${space}`)}]`;
  if (!isFields(value)) return JSON.stringify(value);
  const members = Object.entries(value).map(([name, each]) => `${JSON.stringify(name)}:${space}${jsonOf(each, space)}`);
  return `{${members.join(`,${space}`)}}`;
}

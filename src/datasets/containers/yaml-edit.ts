/** Changes to YAML text that leave comments, layout and every other character as they were. */
import { type Splice, spliced } from "../spans.js";
import type { Change, Edits } from "./container.js";
import { jsonOf } from "./json-edit.js";
import type { YamlMember, YamlNode } from "./yaml-node.js";

/** A change whose value is undefined removes the member. */
export function editYaml(text: string, root: YamlNode, changes: (Change & { row?: number })[], edits: Edits): string {
  const planned = changes.map((change) => ({ row: change.row, splice: spliceOf(text, root, change) }));
  const refused = new Set(planned.filter(({ splice }) => !splice).map(({ row }) => row));
  for (const row of refused) if (row) edits.refuse(row, "YAML anchors or aliases share its text with other records");
  return spliced(
    text,
    planned.flatMap(({ row, splice }) => (splice && !refused.has(row) ? splice : [])),
  );
}

function spliceOf(text: string, root: YamlNode, { path, value }: Change): Splice | undefined {
  const isShared = path.some((_, at) => root.find(path.slice(0, at + 1))?.isAnchored(at === path.length - 1));
  const parent = root.find(path.slice(0, -1));
  if (isShared || parent === undefined || (parent !== root && parent.style === undefined)) return undefined;
  const key = path.at(-1);
  const member = parent.member(key);
  if (member === undefined)
    return addition(text, parent, parent.isMapping ? `${key}: ${jsonOf(value)}` : jsonOf(value));
  if (value === undefined) return removal(text, parent, member);
  const start = member.keyEnd ?? member.start;
  return { start, end: member.value.end, text: (parent.isMapping ? ": " : "") + written(value, member.value) };
}

/** JSON is YAML too. A word or number that no schema reads otherwise stays without quotes, if the old value had none. */
function written(value: unknown, old: YamlNode): string {
  const isSimple = typeof value === "string" && /^([A-MO-XZ]|VALID|FAULTY|-?[1-9]\d*(\.\d+)?|0)$/.test(value);
  return isSimple && old.style === "plain" ? value : jsonOf(value);
}

function addition(text: string, parent: YamlNode, member: string): Splice {
  const last = parent.members.at(-1)?.value.end;
  if (parent.style === "flow" || last === undefined) {
    const at = last ?? parent.start + 1;
    return { start: at, end: at, text: last === undefined ? member : `, ${member}` };
  }
  const at = last + text.slice(last).search(/[\r\n]|$/);
  const lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  const indent = " ".repeat(parent.start - lineStart(text, parent.start));
  return { start: at, end: at, text: `${lineEnd}${indent}${parent.isMapping ? "" : "- "}${member}` };
}

function removal(text: string, parent: YamlNode, { start, value: { end } }: YamlMember): Splice {
  const after = (pattern: RegExp): number => end + (pattern.exec(text.slice(end))?.[0].length ?? 0);
  if (parent.style === "flow") return { start, end: after(/^\s*,\s*/), text: "" };
  // A list's member goes with its dash, and a document with the dashes before it or else those after.
  const opener = parent.isMapping ? start : text.lastIndexOf(parent.style ? "-" : "---", start - 1);
  if (opener === -1) return { start, end: after(/^.*\s*(---.*\s)?/), text: "" };
  return { start: lineStart(text, opener), end: after(/^.*(\r\n?|\n)?/), text: "" };
}

function lineStart(text: string, offset: number): number {
  let at = offset;
  while (at > 0 && !"\r\n".includes(text[at - 1] as string)) at--;
  return at;
}

/** Changes to YAML text that leave comments, layout and every other character as they were. */
import {
  type Document,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  type Node,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";
import { type Span, type Splice, spliced } from "../spans.js";
import type { Path } from "../values.js";
import type { Change, Edits } from "./container.js";
import { jsonOf } from "./json-edit.js";

type Collection = YAMLMap | YAMLSeq;

/** A change whose value is undefined removes the member. */
export function editYaml(
  text: string,
  documents: Document.Parsed[],
  changes: (Change & { row?: number })[],
  edits: Edits,
): string {
  const planned = changes.map((change) => ({ row: change.row, splice: spliceOf(text, documents, change) }));
  const refused = new Set(planned.filter(({ splice }) => !splice).map(({ row }) => row));
  for (const row of refused) if (row) edits.refuse(row, "YAML anchors or aliases share its text with other records");
  return spliced(
    text,
    planned.flatMap(({ row, splice }) => (splice && !refused.has(row) ? splice : [])),
  );
}

function spliceOf(text: string, documents: Document.Parsed[], { path, value }: Change): Splice | undefined {
  const [index, ...within] = path;
  const document = documents[index as number];
  if (document === undefined || isShared(document, within, text)) return undefined;
  if (within.length === 0) return { start: document.range[0], end: document.range[2], text: "" };
  const parent = document.getIn(within.slice(0, -1), true);
  if (!isCollection(parent)) return undefined;
  const key = within.at(-1);
  const item = isMap(parent) ? parent.items.find((pair) => String(pair.key) === key) : parent.items[key as number];
  if (item === undefined) return addition(text, parent, isMap(parent) ? `${key}: ${jsonOf(value)}` : jsonOf(value));
  const span = spanOf(text, item);
  if (value === undefined) return removal(text, parent, span);
  if (!isPair(item)) return { ...span, text: written(value, item) };
  return { start: spanOf(text, item.key).end, end: span.end, text: `: ${written(value, item.value)}` };
}

function isShared(document: Document.Parsed, path: Path, text: string): boolean {
  const nodes = path.map((_, length) => document.getIn(path.slice(0, length + 1), true));
  const last = nodes.at(-1);
  const holdsAnchor = isCollection(last) && /(^|[:-] +)&\S/m.test(text.slice(last.range?.[0], last.range?.[1]));
  return holdsAnchor || nodes.some((node) => isNode(node) && "anchor" in node && node.anchor);
}

/** Without the comments and line ends that follow. */
function spanOf(text: string, item: unknown): Span {
  if (isPair(item)) return { start: spanOf(text, item.key).start, end: spanOf(text, item.value ?? item.key).end };
  const [start = 0, end = 0] = (item as Node).range ?? [];
  if (isCollection(item) && !item.flow) return { start, end: spanOf(text, item.items.at(-1)).end };
  return { start, end: start + text.slice(start, end).trimEnd().length };
}

/** JSON is YAML too. A short word or number stays without quotes where the old value had none. */
function written(value: unknown, old: unknown): string {
  const isSimple = typeof value === "string" && /^([A-MO-XZ]|VALID|FAULTY|-?[1-9]\d*(\.\d+)?|0)$/.test(value);
  return isSimple && isScalar(old) && old.type === "PLAIN" ? value : jsonOf(value);
}

function addition(text: string, parent: Collection, member: string): Splice {
  const { start, end } = spanOf(text, parent);
  if (parent.flow) {
    const last = parent.items.at(-1);
    const at = last === undefined ? start + 1 : spanOf(text, last).end;
    return { start: at, end: at, text: last === undefined ? member : `, ${member}` };
  }
  const at = end + text.slice(end).search(/[\r\n]|$/);
  const lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  const indent = " ".repeat(start - lineStart(text, start));
  return { start: at, end: at, text: `${lineEnd}${indent}${isMap(parent) ? "" : "- "}${member}` };
}

function removal(text: string, parent: Collection, { start, end }: Span): Splice {
  const after = (pattern: RegExp): number => end + (pattern.exec(text.slice(end))?.[0].length ?? 0);
  if (parent.flow) return { start, end: after(/^\s*,\s*/), text: "" };
  const from = isMap(parent) ? start : text.lastIndexOf("-", start - 1);
  return { start: lineStart(text, from), end: after(/^.*(\r\n?|\n)?/), text: "" };
}

function lineStart(text: string, offset: number): number {
  let at = offset;
  while (at > 0 && !"\r\n".includes(text[at - 1] as string)) at--;
  return at;
}

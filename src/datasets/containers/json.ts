import type { DataFile } from "../data-file.js";
import { countLineEnds, wholeText } from "../text.js";
import type { Path } from "../values.js";
import { type Container, inBatches, type NamesColumns, type Row } from "./container.js";
import { fieldsOf, type Layout, layoutOf } from "./document.js";
import { type Member, membersOf, parseJson, skipSpace, spanAt, valueEnd } from "./json-text.js";

export const json: Container = { rows };

interface JsonFile {
  text: string;
  /** The top-level values: one, or many as `jq` prints them. */
  roots: Member[];
  layout: Layout;
}

async function* rows(file: DataFile, namesColumns: NamesColumns): AsyncGenerator<Row[]> {
  const opened = await open(file, namesColumns);
  const { text, layout } = opened;
  const lines = new Map<string | number, number>();
  let line = 1;
  let counted = 0;
  for (const { key, keyStart } of layout.parent ? membersAt(opened, layout.parent) : []) {
    line += countLineEnds(text, counted, keyStart);
    counted = keyStart;
    if (lines.has(key))
      throw file.error("BAD_RECORD", { line }, "this id is used twice.", "Give each record its own id.");
    lines.set(key, line);
  }
  yield* inBatches(
    layout.records.map(({ key, value }, index) => {
      const place = { row: index + 1, line: lines.get(key) ?? null };
      return { fields: fieldsOf(file, value, place), ...place };
    }),
  );
}

async function open(file: DataFile, namesColumns: NamesColumns): Promise<JsonFile> {
  const text = await wholeText(file);
  const roots: Member[] = [];
  const documents: unknown[] = [];
  let line = 1;
  for (let start = skipSpace(text, 0); start < text.length; ) {
    const end = valueEnd(text, start);
    line += countLineEnds(text, roots.at(-1)?.start, start);
    documents.push(parseJson(file, text.slice(start, end), line));
    roots.push({ key: roots.length, keyStart: start, start, end });
    start = skipSpace(text, text[end] === "," ? end + 1 : end);
  }
  return { text, roots, layout: layoutOf(file, documents, namesColumns) };
}

function membersAt({ text, roots }: JsonFile, [index, ...path]: Path): Member[] {
  const root = roots[index as number];
  const parent = root && spanAt(text, root, path);
  return parent ? membersOf(text, parent.start) : roots;
}

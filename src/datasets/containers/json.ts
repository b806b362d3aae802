import type { DataFile } from "../data-file.js";
import { lineCounter, wholeText } from "../text.js";
import type { Container, Edits, NamesColumns, Row } from "./container.js";
import { changesOf, rowsOf } from "./document.js";
import { editJson } from "./json-edit.js";
import { childrenOf, type Member, memberAt, parseJson, rootsOf } from "./json-text.js";
import { type Layout, layoutOf } from "./layout.js";

export const json: Container = { rows, rewrite };

async function* rows(file: DataFile, namesColumns: NamesColumns): AsyncGenerator<Row[]> {
  const { text, roots, layout } = await open(file, namesColumns);
  const parent = layout.parent && memberAt(text, roots, layout.parent);
  const members = parent ? childrenOf(text, parent) : layout.parent ? roots : [];
  const lines = new Map<string | number, number>();
  const lineAt = lineCounter(text);
  for (const { key, keyStart } of members) {
    const line = lineAt(keyStart);
    if (lines.has(key))
      throw file.error("BAD_RECORD", { line }, "this id is used twice.", "Give each record its own id.");
    lines.set(key, line);
  }
  yield* rowsOf(file, layout, (key) => lines.get(key) ?? null);
}

async function* rewrite(file: DataFile, namesColumns: NamesColumns, edits: Edits): AsyncGenerator<string> {
  const { text, roots, layout } = await open(file, namesColumns);
  yield editJson(text, roots, changesOf(layout, edits));
}

async function open(
  file: DataFile,
  namesColumns: NamesColumns,
): Promise<{ text: string; roots: Member[]; layout: Layout }> {
  const text = await wholeText(file);
  const roots = rootsOf(text);
  const lineAt = lineCounter(text);
  const documents = roots.map(({ start, end }) => parseJson(file, text.slice(start, end), lineAt(start)));
  return { text, roots, layout: layoutOf(file, documents, namesColumns) };
}

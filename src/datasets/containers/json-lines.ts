import type { DataFile } from "../data-file.js";
import { headText, lineEndOf, textChunks } from "../text.js";
import {
  COMMENTS,
  type Container,
  type Edits,
  inBatches,
  MAX_RECORD_LENGTH,
  type NamesColumns,
  type Row,
  recordTooLong,
} from "./container.js";
import { fieldsOf } from "./document.js";
import { editJson } from "./json-edit.js";
import { parseJson, rootsOf } from "./json-text.js";

export const jsonLines: Container = { rows, rewrite };

async function* rows(file: DataFile): AsyncGenerator<Row[]> {
  let row = 0;
  let line = 0;
  for await (const lines of linesOf(file)) {
    const found: Row[] = [];
    for (const text of lines) {
      line++;
      // Files joined with `cat` keep a byte order mark at each seam, which `trim` removes too.
      const json = text.trim();
      if (!isRecord(json)) {
        if (json !== "") file.notices.add(COMMENTS, { line });
        continue;
      }
      const place = { line, row: ++row };
      found.push({ fields: fieldsOf(file, parseJson(file, json, line), place), row, line });
    }
    yield* inBatches(found);
  }
}

async function* rewrite(file: DataFile, _: NamesColumns, edits: Edits): AsyncGenerator<string> {
  const lineEnd = lineEndOf(headText(file));
  let row = 0;
  let separator = "";
  for await (const lines of linesOf(file)) {
    const kept = lines.flatMap((text) => {
      const edit = isRecord(text.trim()) ? edits.rows.get(++row) : undefined;
      if (edit === undefined) return text;
      if (edit === "drop") return [];
      return editJson(
        text,
        rootsOf(text),
        edit.map(({ path, value }) => ({ path: [0, ...path], value })),
      );
    });
    if (kept.length === 0) continue;
    yield separator + kept.join(lineEnd);
    separator = lineEnd;
  }
}

function isRecord(line: string): boolean {
  return line[0] === "{" || !/^($|#|\/\/|```)/.test(line);
}

async function* linesOf(file: DataFile): AsyncGenerator<string[]> {
  const lineEnd = lineEndOf(headText(file));
  let unfinished = "";
  let count = 0;
  for await (const chunk of textChunks(file)) {
    const lines = chunk.split(lineEnd);
    lines[0] = unfinished + lines[0];
    if (lines[0].length > MAX_RECORD_LENGTH) throw recordTooLong(file, count + 1, "Shorten or remove that record.");
    unfinished = lines.pop() ?? "";
    count += lines.length;
    yield lines;
  }
  yield [unfinished];
}

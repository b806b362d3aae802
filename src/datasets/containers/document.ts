/** What JSON and YAML share: a layout's records as rows, and edits of rows as changes to the document. */
import type { DataFile } from "../data-file.js";
import type { Place } from "../errors.js";
import { type Fields, isFields } from "../values.js";
import { type Change, type Edits, inBatches, newColumns, type Row } from "./container.js";
import type { Key, Layout } from "./layout.js";

export function fieldsOf(file: DataFile, value: unknown, place: Place): Fields {
  if (isFields(value)) return value;
  const found = Array.isArray(value) ? "a list" : value === null ? "nothing" : `a bare ${typeof value}`;
  const nextStep = 'Write each record with named fields, as in {"problem": "…", "answer": "…"}.';
  throw file.error("BAD_RECORD", place, `a record was expected, and ${found} was found.`, nextStep);
}

export function rowsOf(file: DataFile, { records }: Layout, lineOf: (key: Key) => number | null): Generator<Row[]> {
  const rows = records.map(({ key, value }, index) => {
    const [row, line] = [index + 1, lineOf(key)];
    return { fields: fieldsOf(file, value, { row, line }), row, line };
  });
  return inBatches(rows);
}

/** A dropped record becomes changes whose value is undefined. */
export function changesOf(layout: Layout, edits: Edits): (Change & { row?: number })[] {
  const { records, addColumn } = layout;
  const added = addColumn ? newColumns(edits, Object.keys(records[0]?.value ?? {})) : [];
  const inRecords = [...edits.rows].flatMap(([row, edit]): (Change & { row: number })[] => {
    const key = records[row - 1]?.key ?? "";
    if (edit === "drop") return layout.recordPaths(key).map((path) => ({ row, path, value: undefined }));
    return edit.flatMap(({ path: [column, ...rest], value }) =>
      added.includes(String(column)) ? [] : { row, path: [...layout.fieldPath(key, String(column)), ...rest], value },
    );
  });
  const cellsOf = (column: string): [Key, unknown][] =>
    records.flatMap(({ key }, index): [Key, unknown][] => {
      const edit = edits.rows.get(index + 1) ?? [];
      return edit === "drop" ? [] : [[key, edit.find(({ path }) => path[0] === column)?.value ?? null]];
    });
  return [...inRecords, ...added.flatMap((column) => addColumn?.(column, cellsOf(column)) ?? [])];
}

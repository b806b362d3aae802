/** Where the records are in a JSON or YAML document. */
import type { DataFile } from "../data-file.js";
import { listed, type Place, quoted } from "../errors.js";
import { type Fields, isFields, type Path } from "../values.js";
import type { NamesColumns } from "./container.js";

export interface Layout {
  /** The path of the list or object whose members are the records; null when they are not stored one by one. */
  parent: Path | null;
  records: { value: unknown; key: string | number }[];
  /** The path of one field of a record. */
  fieldPath(key: string | number, column: string): Path;
}

export function fieldsOf(file: DataFile, value: unknown, place: Place): Fields {
  if (isFields(value)) return value;
  const found = Array.isArray(value) ? "a list" : value === null ? "nothing" : `a bare ${typeof value}`;
  const nextStep = 'Write each record with named fields, as in {"problem": "…", "answer": "…"}.';
  throw file.error("BAD_RECORD", place, `a record was expected, and ${found} was found.`, nextStep);
}

/** `documents` are the file's top-level values, of which there is usually one. Paths start with an index into them. */
export function layoutOf(file: DataFile, documents: unknown[], namesColumns: NamesColumns): Layout {
  const [root] = documents;
  if (documents.length === 1 && Array.isArray(root)) return listAt([0], root);
  if (documents.length !== 1 || !isFields(root)) return listAt([], documents);
  if (namesColumns(Object.keys(root)))
    return byColumn(root) ?? wrapped(file, root, namesColumns, true) ?? listAt([], documents);
  return (
    byId(root, namesColumns) ??
    wrapped(file, root, namesColumns, false) ??
    splitFrame(root) ??
    byColumn(root) ??
    listAt([], documents)
  );
}

function listAt(parent: Path, values: unknown[]): Layout {
  const records = values.map((value, key) => ({ value, key }));
  return { parent, records, fieldPath: (key, column) => [...parent, key, column] };
}

/** `{"data": [{…}, {…}]}`, at any depth. */
function wrapped(file: DataFile, root: Fields, namesColumns: NamesColumns, onlyKnown: boolean): Layout | undefined {
  const all = [...listsIn(root, [])];
  const known = all.filter(({ values }) => namesColumns(Object.keys(values[0] as Fields)));
  const { sheet } = file.options;
  const named = all.filter(({ path }) => path.join(".") === sheet);
  const lists = named.length > 0 ? named : known.length > 0 || onlyKnown ? known : all;
  const [list] = lists;
  if (list === undefined) return undefined;
  if (lists.length > 1) {
    const names = listed(lists.map(({ path }) => path.join(".")));
    throw file.error("AMBIGUOUS_FILE", null, `several lists hold records: ${names}.`, "Choose one with --sheet NAME.");
  }
  file.notices.add(`Read the list ${quoted(list.path.join("."))} and nothing around it`);
  return listAt([0, ...list.path], list.values);
}

function* listsIn(fields: Fields, parent: string[]): Generator<{ path: string[]; values: unknown[] }> {
  for (const [key, value] of Object.entries(fields)) {
    if (Array.isArray(value) && isFields(value[0])) yield { path: [...parent, key], values: value };
    else if (isFields(value) && parent.length < 3) yield* listsIn(value, [...parent, key]);
  }
}

/** `{"q1": {…}, "q2": {…}}`: each name is its record's id. */
function byId(root: Fields, namesColumns: NamesColumns): Layout | undefined {
  const [first] = Object.values(root);
  if (!isFields(first) || !namesColumns(Object.keys(first))) return undefined;
  const records = Object.entries(root).map(([key, value]) => ({
    key,
    value: isFields(value) ? { id: key, ...value } : value,
  }));
  return { parent: [0], records, fieldPath: (key, column) => [0, key, column] };
}

/** `{"question": […], "answer": […]}`, or pandas' default `{"question": {"0": …}, "answer": {"0": …}}`. */
function byColumn(root: Fields): Layout | undefined {
  const columns = Object.entries(root) as [string, Fields][];
  if (columns.length < 2 || !columns.every(([, cells]) => typeof cells === "object" && cells !== null))
    return undefined;
  const keysOf = (cells: Fields): (string | number)[] =>
    Array.isArray(cells) ? [...cells.keys()] : Object.keys(cells);
  const [keys = [], ...others] = columns.map(([, cells]) => keysOf(cells));
  if (others.some((other) => other.length !== keys.length || other[0] !== keys[0])) return undefined;
  const records = keys.map((key) => ({
    key,
    value: Object.fromEntries(columns.map(([name, cells]) => [name, cells[key]])),
  }));
  return { parent: null, records, fieldPath: (key, column) => [0, column, key] };
}

/** pandas' `{"columns": […], "data": [[…], […]]}`. */
function splitFrame({ columns, data }: Fields): Layout | undefined {
  if (!Array.isArray(columns) || !Array.isArray(data) || !data.every(Array.isArray)) return undefined;
  const records = data.map((cells, key) => ({
    key,
    value: Object.fromEntries(columns.map((name, at) => [name, cells[at]])),
  }));
  return { parent: null, records, fieldPath: (key, column) => [0, "data", key, columns.indexOf(column)] };
}

/** Where the records are in a JSON or YAML file. Paths start with an index into the file's top-level values. */
import type { DataFile } from "../data-file.js";
import { quoted, quotedList } from "../errors.js";
import { type Fields, isFields, type Path } from "../values.js";
import type { Change, NamesColumns } from "./container.js";

export type Key = string | number;

export interface Layout {
  /** The list or object whose members are the records; null when the file is stored by column. */
  parent: Path | null;
  records: { value: unknown; key: Key }[];
  fieldPath(key: Key, column: string): Path;
  /** All that has to go when the record is dropped. */
  recordPaths(key: Key): Path[];
  /** Adds a whole column, where a single record cannot gain a field. */
  addColumn?(column: string, cells: [Key, unknown][]): Change[];
}

export function layoutOf(file: DataFile, documents: unknown[], namesColumns: NamesColumns): Layout {
  const [root] = documents;
  if (documents.length === 1 && Array.isArray(root)) return listAt([0], root);
  if (documents.length !== 1 || !isFields(root)) return listAt([], documents);
  const lists = [...listsIn(root, [])];
  const known = lists.filter(({ values }) => namesColumns(Object.keys(values[0] as Fields)));
  if (namesColumns(Object.keys(root))) return byColumn(root) ?? wrapped(file, known) ?? listAt([], documents);
  const layout = byId(root, namesColumns) ?? wrapped(file, known) ?? wrapped(file, lists);
  return layout ?? splitFrame(root) ?? byColumn(root) ?? listAt([], documents);
}

function membersOf(parent: Path, records: Layout["records"]): Layout {
  return {
    parent,
    records,
    fieldPath: (key, column) => [...parent, key, column],
    recordPaths: (key) => [[...parent, key]],
  };
}

function listAt(parent: Path, values: unknown[]): Layout {
  return membersOf(
    parent,
    values.map((value, key) => ({ value, key })),
  );
}

interface List {
  path: string[];
  values: unknown[];
}

function* listsIn(fields: Fields, parent: string[]): Generator<List> {
  for (const [key, value] of Object.entries(fields)) {
    if (Array.isArray(value) && isFields(value[0])) yield { path: [...parent, key], values: value };
    else if (isFields(value) && parent.length < 3) yield* listsIn(value, [...parent, key]);
  }
}

/** `{"data": [{…}, {…}]}`, at any depth. */
function wrapped(file: DataFile, lists: List[]): Layout | undefined {
  if (lists.length === 0) return undefined;
  const { path, values } = chooseSheet(file, new Map(lists.map((list) => [list.path.join("."), list])), "list");
  file.notices.add(`Read the list ${quoted(path.join("."))} and nothing around it`);
  return listAt([0, ...path], values);
}

/** The part of a file that `--sheet` names, or its only one. */
export function chooseSheet<T>(file: DataFile, parts: Map<string, T>, noun: "list" | "sheet"): T {
  const { sheet } = file.options;
  const names = [...parts.keys()];
  const part = parts.get(sheet ?? (names.length === 1 ? (names[0] ?? "") : "\0"));
  if (part !== undefined) return part;
  const cause = sheet === undefined ? `several ${noun}s hold records:` : `no ${noun} is named ${quoted(sheet)}. It has`;
  throw file.error("AMBIGUOUS_FILE", null, `${cause} ${quotedList(names)}.`, "Choose one with --sheet NAME.");
}

/** `{"q1": {…}, "q2": {…}}`: each name is its record's id. */
function byId(root: Fields, namesColumns: NamesColumns): Layout | undefined {
  const [first] = Object.values(root);
  if (!isFields(first) || !namesColumns(Object.keys(first))) return undefined;
  return membersOf(
    [0],
    Object.entries(root).map(([key, value]) => ({ key, value: isFields(value) ? { id: key, ...value } : value })),
  );
}

/** `{"question": […], "answer": […]}`, or pandas' default `{"question": {"0": …}, "answer": {"0": …}}`. */
function byColumn(root: Fields): Layout | undefined {
  const columns = Object.entries(root) as [string, Fields][];
  if (columns.length < 2 || !columns.every(([, cells]) => typeof cells === "object" && cells !== null))
    return undefined;
  const keysOf = (cells: Fields): Key[] => (Array.isArray(cells) ? [...cells.keys()] : Object.keys(cells));
  const [keys = [], ...others] = columns.map(([, cells]) => keysOf(cells));
  if (others.some((other) => other.length !== keys.length || other[0] !== keys[0])) return undefined;
  return {
    parent: null,
    records: keys.map((key) => ({
      key,
      value: Object.fromEntries(columns.map(([name, cells]) => [name, cells[key]])),
    })),
    fieldPath: (key, column) => [0, column, key],
    recordPaths: (key) => columns.map(([name]) => [0, name, key]),
    addColumn: (column, cells) => [
      { path: [0, column], value: keys[0] === 0 ? cells.map(([, cell]) => cell) : Object.fromEntries(cells) },
    ],
  };
}

/** pandas' `{"columns": […], "index": […], "data": [[…], […]]}`. */
function splitFrame({ columns, index, data }: Fields): Layout | undefined {
  if (!Array.isArray(columns) || !Array.isArray(data) || !data.every(Array.isArray)) return undefined;
  return {
    parent: null,
    records: data.map((cells, key) => ({
      key,
      value: Object.fromEntries(columns.map((name, at) => [name, cells[at]])),
    })),
    fieldPath: (key, column) => [0, "data", key, columns.indexOf(column)],
    recordPaths: (key) => (index ? ["data", "index"] : ["data"]).map((list) => [0, list, key]),
    addColumn: (column, cells) => [
      { path: [0, "columns", columns.length], value: column },
      ...cells.map(([key, value]) => ({ path: [0, "data", key, columns.length], value })),
    ],
  };
}

/** Which columns hold which fields, and the `--map` syntax that says so: `problem=Body+Question,choices=choices.text`. */
import { CorrigendaError } from "../../protocol/errors.js";
import { quoted, quotedList } from "../errors.js";
import { type Fields, isBlank, isFields, structured, valueAt } from "../values.js";

const ROLES = [
  "id",
  "problem",
  "steps",
  "choices",
  "choiceLabels",
  "answer",
  "verdict",
  "defects",
  "firstError",
  "note",
  "firstErrorOnly",
  "formula",
  "group",
  "mirror",
  "retired",
] as const;
export type Role = (typeof ROLES)[number];

/** The way to a value: a column's name, then names within it. */
export type Column = readonly [string, ...string[]];
export type Mapping = Partial<Record<Role, Column[]>>;

/** Case, spaces and punctuation do not tell columns apart. */
export function plainName(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}#]/gu, "");
}

/** The columns of some records, found by name. */
export class Columns {
  readonly names: string[];
  readonly #byPlainName = new Map<string, string>();

  constructor(readonly sample: readonly Fields[]) {
    const names = new Set<string>();
    for (const fields of sample) for (const name in fields) names.add(name);
    this.names = [...names];
    for (const name of this.names.toReversed()) this.#byPlainName.set(plainName(name), name);
  }

  find(name: string): Column | undefined {
    const own = this.names.includes(name) ? name : this.#byPlainName.get(plainName(name) || name);
    if (own !== undefined) return [own];
    const [, outer, inner] = /^(.+?)\.(.+)$/.exec(name) ?? [];
    const [parent] = (outer && this.find(outer)) || [];
    const rest = parent !== undefined && inner ? this.within(parent).find(inner) : undefined;
    return rest && [parent as string, ...rest];
  }

  findAny(names: readonly string[]): Column | undefined {
    return names.map((name) => this.find(name)).find(Boolean);
  }

  /** Whether more than half of the values in the first of these columns pass, blanks aside. */
  mostly([column]: readonly Column[] = [], test: (value: unknown) => boolean): boolean {
    const values = column
      ? this.sample.map((fields) => valueAt(fields, column)).filter((value) => !isBlank(value))
      : [];
    return values.filter(test).length > values.length / 2;
  }

  within(name: string): Columns {
    const values = this.sample.slice(0, 20).map((fields) => structured(fields[name]));
    return new Columns(values.filter(isFields));
  }

  /** The columns of a name, or of several joined by `+`; undefined unless all are there. */
  findAll(names: string): Column[] | undefined {
    const whole = names.includes("+") && !this.names.includes(names) ? undefined : this.find(names);
    if (whole) return [whole];
    const columns = names.split("+").map((name) => this.find(name.trim()));
    return columns.every((column) => column !== undefined) ? columns : undefined;
  }
}

/** An empty name turns a field off. */
export function parseMap(map = ""): Partial<Record<Role, string>> {
  const names: Partial<Record<Role, string>> = {};
  // A comma inside a column's name, or between the columns of the choices, is not followed by `field=`.
  for (const pair of map.split(/,(?=[^,=]*=)/).filter((part) => part.trim() !== "")) {
    const [, field = pair, name] = /^([^=]*)=(.*?),?\s*$/s.exec(pair) ?? [];
    const role = ROLES.find((known) => plainName(known) === plainName(field));
    if (role === undefined || name === undefined) {
      const cause = name === undefined ? "has no =" : "is not a field";
      const nextStep = `Write --map FIELD=COLUMN,FIELD=COLUMN with these fields: ${quotedList(ROLES)}.`;
      throw new CorrigendaError("BAD_OPTION", `In --map, ${quoted(field.trim())} ${cause}.`, nextStep);
    }
    names[role] = name.trim();
  }
  return names;
}

export function nameOf(columns: readonly Column[] = []): string {
  return columns.map((column) => column.join(".")).join("+");
}

/** The names of the file's own columns that a mapping reads. */
export function columnsIn(mapping: Mapping): string[] {
  return Object.values(mapping).flatMap((columns = []) => columns.map(([name]) => name));
}

export function describeMapping(mapping: Mapping): Record<string, string> {
  return Object.fromEntries(ROLES.filter((role) => mapping[role]).map((role) => [role, nameOf(mapping[role])]));
}

import type { DataFile } from "../data-file.js";
import { listed, quoted } from "../errors.js";
import { isBlank, valueAt } from "../values.js";
import { CONTEXT_NAMES, KNOWN_SHAPES, type Shape, USUAL_NAMES } from "./known.js";
import { type Column, Columns, type Mapping, nameOf, parseMap, plainName, type Role } from "./mapping.js";
import { finalAnswerOf } from "./steps.js";
import { suggestMap } from "./suggest.js";

export interface Recognised extends Pick<Shape, "name" | "indexBase" | "noError" | "splitting" | "rated"> {
  mapping: Mapping;
}

type Names = Partial<Record<Role, string>>;

/** Whether names could be a task's columns: those that `--map` gives, or else a problem and one more field. */
export function namesColumns(names: readonly string[], map?: string): boolean {
  const columns = new Columns([Object.fromEntries(names.map((name) => [name, null]))]);
  const has = (name: string): boolean => [name, name.split(/[.+]/)[0] ?? ""].some((part) => columns.find(part));
  const given = Object.values(parseMap(map)).filter(Boolean);
  if (given.length > 0 && given.every(has)) return true;
  const usual = usualMapping(columns);
  if (usual.problem && Object.keys(usual).length > 1) return true;
  return KNOWN_SHAPES.some(({ needs, fits }) => !fits && Object.values(needs).every(has));
}

export function recognise(file: DataFile, columns: Columns): Recognised {
  const names = parseMap(file.options.map);
  const given = givenMapping(file, columns, names);
  const { mapping: found, ...shape } = knownShape(columns, names) ?? usualShape(columns, given);
  const mapping: Mapping = { ...found, ...given };
  for (const role of Object.keys(mapping) as Role[]) if (!mapping[role]?.length) delete mapping[role];
  // Where steps are labelled, an answer column holds the answer that they reach, which is no key.
  if ((mapping.firstError || mapping.verdict) && shape.name !== "native" && !given.answer) delete mapping.answer;
  if (!mapping.problem || !(mapping.steps || mapping.answer)) {
    const missing = mapping.problem ? "answer or the steps" : "problem";
    const cause = `no column is known to hold the ${missing}. Its columns are ${listed(columns.names)}.`;
    throw file.error("UNKNOWN_SHAPE", null, cause, suggestMap(columns, mapping));
  }
  return withWorkedSolutions(columns, {
    ...shape,
    mapping,
    name: Object.keys(names).length > 0 ? "mapped" : shape.name,
  });
}

function givenMapping(file: DataFile, columns: Columns, names: Names): Mapping {
  const entries = Object.entries(names).map(([role, name]) => {
    const found = name === "" ? [] : (columns.findAll(name) ?? columns.findAll(name.replace(/[,|]/g, "+")));
    if (found) return [role, found];
    const cause = `--map names ${quoted(name)}, which is not a column. Its columns are ${listed(columns.names)}.`;
    throw file.error("UNKNOWN_SHAPE", null, cause, "Correct the name in --map.");
  });
  return Object.fromEntries(entries);
}

function resolve(columns: Columns, names: Names = {}): Mapping {
  const entries = Object.entries(names).map(([role, name]) => [role, columns.findAll(name)]);
  return Object.fromEntries(entries.filter(([, found]) => found));
}

function knownShape(columns: Columns, given: Names): Recognised | undefined {
  // What a publisher says of its own columns does not hold for others that the user puts in their place.
  if (given.steps !== undefined || given.answer !== undefined || given.firstError !== undefined) return undefined;
  for (const { needs, marks = [], extras, fits, ...shape } of KNOWN_SHAPES) {
    const needed = resolve(columns, needs);
    if (Object.keys(needed).length < Object.keys(needs).length || !marks.every((name) => columns.find(name))) continue;
    if (fits && !fits(columns)) continue;
    const { id, group, retired } = usualMapping(columns);
    return { ...shape, mapping: { id, group, retired, ...needed, ...resolve(columns, extras) } };
  }
  return undefined;
}

function usualShape(columns: Columns, given: Mapping): Recognised {
  const taken = new Set(Object.values(given).flatMap((found) => found.map((column) => nameOf([column]))));
  const usual = Object.entries(usualMapping(columns)).filter(
    ([, found]) => !found.some((column) => taken.has(nameOf([column]))),
  );
  const mapping: Mapping = Object.fromEntries(usual);
  const context = CONTEXT_NAMES.flatMap((name) => columns.findAll(name) ?? []);
  if (mapping.problem) mapping.problem = [...context, ...mapping.problem];
  const isNative = Object.entries(mapping).every(([role, found]) => plainName(nameOf(found)) === plainName(role));
  // The form in which Hugging Face serves MMLU.
  if (columns.names.toSorted().join() === "answer,choices,question,subject") return { name: "MMLU", mapping };
  return { name: isNative && !mapping.firstError ? "native" : "table", mapping };
}

function usualMapping(columns: Columns): Mapping {
  const mapping: Mapping = {};
  for (const [role, names] of Object.entries(USUAL_NAMES) as [Role, string[]][]) {
    const found = names.map((name) => columns.find(name)).find(Boolean);
    if (found) mapping[role] = [found];
  }
  const choices =
    mapping.choices ??
    series(columns, ["", "option", "choice", "answer", "op"], [..."abcdefghijklmnop"]) ??
    series(columns, ["option", "choice"]);
  const steps = mapping.steps ?? series(columns, ["step"]);
  return { ...mapping, ...(choices && { choices }), ...(steps && { steps }) };
}

/** Columns such as `A, B, C` or `step_1, step_2`. */
function series(columns: Columns, prefixes: string[], letters?: string[]): Column[] | undefined {
  for (const prefix of prefixes) {
    const first = letters || columns.find(`${prefix}0`) ? 0 : 1;
    const found: Column[] = [];
    for (let index = first; index <= columns.names.length; index++) {
      const column = columns.find(prefix + (letters ? letters[index] : index));
      if (column === undefined) break;
      found.push(column);
    }
    if (found.length > 1) return found;
  }
  return undefined;
}

/** GSM8K and MATH are told by what their columns hold: a solution that ends in `#### 18`, or has a `\boxed{18}`. */
function withWorkedSolutions(columns: Columns, shape: Recognised): Recognised {
  const { mapping } = shape;
  const named = (name: string): string => (shape.name === "mapped" ? shape.name : name);
  const mostly = (found: Column[] | undefined, test: (text: string) => boolean): boolean => {
    const values = columns.sample
      .map((fields) => found?.[0] && valueAt(fields, found[0]))
      .filter((value) => !isBlank(value));
    return values.filter((value) => typeof value === "string" && test(value)).length > values.length / 2;
  };
  if (mapping.firstError || mapping.verdict || mapping.defects || mapping.choices) return shape;
  const solution = mapping.steps ?? mapping.answer;
  const worked = { ...mapping, steps: solution, answer: mapping.answer ?? solution };
  if (mostly(solution, (text) => /(^|\s)####.*\s*$/.test(text)))
    return { name: named("GSM8K"), mapping: worked, splitting: "lines" };
  if (mostly(mapping.steps, (text) => finalAnswerOf(text) !== undefined))
    return { name: named("MATH"), mapping: worked, splitting: "paragraphs" };
  return shape;
}

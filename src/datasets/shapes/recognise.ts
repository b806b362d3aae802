import type { DataFile } from "../data-file.js";
import { quoted, quotedList } from "../errors.js";
import { areOperands, isFlagTakenForStep, unreadLabel } from "./doubts.js";
import { KNOWN_SHAPES, type Shape } from "./known.js";
import { Columns, type Mapping, nameOf, parseMap, plainName, type Role } from "./mapping.js";
import { finalAnswerOf, finalLineOf } from "./steps.js";
import { suggestMap } from "./suggest.js";
import { completeMapping, usualMapping } from "./usual.js";

export interface Recognised extends Pick<Shape, "name" | "indexBase" | "noError" | "splitting" | "rated"> {
  mapping: Mapping;
}

type Names = Partial<Record<Role, string>>;

/** Whether names could be a task's columns: those that `--map` gives, or else a problem and one more field. */
export function namesColumns(names: readonly string[], map?: string): boolean {
  if (names.length < 2) return false;
  const columns = new Columns([Object.fromEntries(names.map((name) => [name, null]))]);
  const has = (name: string): boolean => [name, name.split(/[.+]/)[0] ?? ""].some((part) => columns.find(part));
  const given = Object.values(parseMap(map)).filter(Boolean);
  if (given.length > 0 && given.every(has)) return true;
  if (!names.some((name) => /question|problem|prompt|input|query|ctx/i.test(name))) return false;
  const usual = completeMapping(columns, {});
  if (usual.problem && Object.keys(usual).length > 1) return true;
  return KNOWN_SHAPES.some(({ needs }) => Object.values(needs).every(has));
}

export function recognise(file: DataFile, columns: Columns): Recognised {
  const names = parseMap(file.options.map);
  const given = givenMapping(file, columns, names);
  const found = knownShape(columns, given) ?? usualShape(columns, given);
  const mapping: Mapping = Object.fromEntries(Object.entries(found.mapping).filter(([, each]) => each?.length));
  // Where steps are labelled, an answer column holds the answer that they reach, which is no key.
  const isLabelled = mapping.firstError ?? mapping.verdict ?? mapping.defects;
  if (mapping.steps && isLabelled && found.name !== "native" && !given.answer) delete mapping.answer;
  const unknown = (cause: string, more = ""): Error =>
    file.error(
      "UNKNOWN_SHAPE",
      null,
      `${cause} Its columns are ${quotedList(columns.names)}.`,
      more + suggestMap(columns, mapping),
    );
  if (!mapping.problem) throw unknown("no column is known to hold the problem.");
  if (!mapping.steps && !mapping.answer && !file.options.keyless)
    throw unknown("no column is known to hold the answer or the steps.");

  if (!given.firstError && file.options.indexBase === undefined && isFlagTakenForStep(columns, mapping)) {
    const label = nameOf(mapping.firstError);
    throw file.error(
      "UNKNOWN_SHAPE",
      null,
      `${quoted(label)} holds only 0 and 1, which could be verdicts or the first faulty steps.`,
      `If 1 is a right solution and 0 a faulty one, add --map verdict=${label}. If they are steps, add --index-base 0 or --index-base 1.`,
    );
  }
  if (!given.choices && areOperands(columns, mapping)) {
    const letters = nameOf(mapping.choices);
    file.notices.add(
      `Left out the columns ${letters}, since the answers do not name them. If they are choices, add --map choices=${letters}`,
    );
    delete mapping.choices;
  }
  const label = unreadLabel(columns, mapping);
  if (label && mapping.steps && !mapping.choices && !isLabelled && !found.rated && !given.firstError) {
    if (!given.steps)
      throw unknown(
        `${quoted(label)} may label the steps, in a way that is not known.`,
        "If it does not, add --map firstError= to leave it out. ",
      );
    file.notices.add(
      `Every solution is taken as VALID. If ${quoted(label)} labels them, map it to firstError, verdict or defects`,
    );
  }
  const shape = withWorkedSolutions(columns, { ...found, mapping });
  return Object.keys(names).length > 0 ? { ...shape, name: "mapped" } : shape;
}

function givenMapping(file: DataFile, columns: Columns, names: Names): Mapping {
  const entries = Object.entries(names).map(([role, name]) => {
    const found = name === "" ? [] : (columns.findAll(name) ?? columns.findAll(name.replace(/[,|]/g, "+")));
    if (found) return [role, found];
    const cause = `--map names ${quoted(name)}, which is not a column. Its columns are ${quotedList(columns.names)}.`;
    throw file.error("UNKNOWN_SHAPE", null, cause, "Correct the name in --map.");
  });
  return Object.fromEntries(entries);
}

function resolve(columns: Columns, names: Names = {}): Mapping {
  const entries = Object.entries(names).map(([role, name]) => [role, columns.findAll(name)]);
  return Object.fromEntries(entries.filter(([, found]) => found));
}

function knownShape(columns: Columns, given: Mapping): Recognised | undefined {
  for (const { needs, marks = [], extras, fits, ...shape } of KNOWN_SHAPES) {
    const needed = resolve(columns, needs);
    if (Object.keys(needed).length < Object.keys(needs).length || !marks.every((name) => columns.find(name))) continue;
    // What a publisher says of its own columns does not hold for others that the user puts in their place.
    const keyRoles = ["answer", "firstError", "verdict", "defects"] as const;
    if (keyRoles.some((role) => given[role] && nameOf(given[role]) !== nameOf(needed[role]))) continue;
    if (fits && !fits(columns)) continue;
    const { id, group, retired } = usualMapping(columns);
    return { ...shape, mapping: { id, group, retired, ...needed, ...resolve(columns, extras), ...given } };
  }
  return undefined;
}

function usualShape(columns: Columns, given: Mapping): Recognised {
  const mapping = completeMapping(columns, given);
  const isNative = Object.entries(mapping).every(([role, found]) => plainName(nameOf(found)) === plainName(role));
  return { name: isNative && !mapping.firstError ? "native" : "table", mapping };
}

/** GSM8K and MATH are told by what their columns hold: a solution that ends in `#### 18`, or has a `\boxed{18}`. */
function withWorkedSolutions(columns: Columns, shape: Recognised): Recognised {
  const { mapping } = shape;
  if (mapping.firstError || mapping.verdict || mapping.defects || mapping.choices) return shape;
  const solution = mapping.steps ?? mapping.answer;
  const worked = { ...mapping, steps: solution, answer: mapping.answer ?? solution };
  const has = (find: (text: string) => unknown) => (value: unknown) =>
    typeof value === "string" && !value.startsWith("[") && Boolean(find(value));
  if (columns.mostly(solution, has(finalLineOf))) return { name: "GSM8K", mapping: worked, splitting: "lines" };
  if (columns.mostly(mapping.steps, has(finalAnswerOf)))
    return { name: "MATH", mapping: worked, splitting: "paragraphs" };
  return shape;
}

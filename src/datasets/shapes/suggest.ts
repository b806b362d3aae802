/** A `--map` to try, from the columns' names and contents. It is only ever shown, never applied. */
import { shellWord } from "../../protocol/wording.js";
import { integerOf, isBlank, structured, valueAt } from "../values.js";
import { type Column, type Columns, type Mapping, nameOf, type Role } from "./mapping.js";
import { isVerdict } from "./verdicts.js";

interface Candidate {
  name: string;
  isList: boolean;
  isNumber: boolean;
  isVerdict: boolean;
  length: number;
}

const ID = /(^|[^a-z])(id|no|nr|index|idx)$|^$|^#|^unnamed/i;

export function suggestMap(columns: Columns, known: Mapping): string {
  const free = candidates(columns).filter(({ name }) => !Object.values(known).some((found) => nameOf(found) === name));
  const chosen = new Map<Role, string>();
  const choose = (role: Role, ...tests: ((candidate: Candidate) => boolean)[]): void => {
    const candidate = known[role] ? undefined : tests.map((test) => free.find(test)).find(Boolean);
    if (candidate) free.splice(free.indexOf(candidate), 1);
    if (candidate ?? known[role]) chosen.set(role, candidate?.name ?? nameOf(known[role]));
  };
  const named = (pattern: RegExp) => (candidate: Candidate) => pattern.test(candidate.name);
  const isText = ({ isList, isNumber }: Candidate): boolean => !isList && !isNumber;

  choose("id", named(ID));
  choose("choices", (each) => each.isList && /choi|opt|alt|cand|answers/i.test(each.name));
  choose(
    "steps",
    (each) => !each.isNumber && /step|sol|reason|ration|trace|chain|cot|work|proof/i.test(each.name),
    (each) => each.isList && each.length > 100,
  );
  choose("problem", (each) => isText(each) && /^q$|que|prob|prompt|task|stem|text/i.test(each.name), isText);
  if (!chosen.has("steps")) choose("choices", (each) => each.isList);
  else choose("firstError", (each) => each.isNumber && /err|mistake|wrong|bad|fault|label/i.test(each.name));
  if (chosen.has("steps") && !chosen.has("firstError")) choose("verdict", (each) => each.isVerdict);
  if (!chosen.has("firstError") && !chosen.has("verdict")) {
    free.reverse();
    choose(
      "answer",
      named(/^a$|ans|gold|correct|label|target|truth|key|expect|result|output/i),
      () => !chosen.has("steps"),
    );
  }
  if (!chosen.has("problem")) chosen.set("problem", "COLUMN");
  if (!chosen.has("answer") && !chosen.has("steps")) chosen.set("answer", "COLUMN");

  const map = [...chosen].map(([role, name]) => `${role}=${name}`).join(",");
  return `Say which column holds what, and look at the result with preview. A likely mapping: --map ${shellWord(map, "FIELD=COLUMN,…")}`;
}

/** Longest texts first. */
function candidates(columns: Columns): Candidate[] {
  const all = columns.names.flatMap((name): Column[] => {
    const inner = columns.within(name).names;
    return inner.length > 0 ? inner.map((key) => [name, key]) : [[name]];
  });
  const described = all.flatMap((column) => {
    const values = columns.sample
      .slice(0, 50)
      .map((fields) => valueAt(fields, column))
      .filter((value) => !isBlank(value));
    if (values.length === 0) return [];
    return {
      name: nameOf([column]),
      isList: values.every((value) => Array.isArray(structured(value))),
      isVerdict: values.every(isVerdict),
      isNumber: values.every((value) => integerOf(value) !== undefined),
      length:
        values
          .flat()
          .filter((value) => typeof value !== "object")
          .join().length / values.length,
    };
  });
  return described.sort((a, b) => b.length - a.length);
}

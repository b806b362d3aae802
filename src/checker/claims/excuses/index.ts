import { attempt } from "../../math/budget.js";
import type { Term } from "../../math/term.js";
import type { Link } from "../link.js";
import type { Falsehood } from "./excuse.js";
import { HABITS } from "./habits.js";
import { NOTATIONS } from "./notations.js";
import { UNITS } from "./units.js";

const EXCUSES = [...HABITS, ...UNITS, ...NOTATIONS];

export function isExcused(link: Link, left: Term, right: Term, agree: Falsehood["agree"]): boolean {
  const after = link.passage.text.slice(link.end, link.end + 60);
  const falsehood: Falsehood = { link, left, right, after, agree: (a, b) => attempt(() => agree(a, b)) === true };
  return EXCUSES.some((excuse) => excuse(falsehood));
}

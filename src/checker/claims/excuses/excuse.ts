import type { Term } from "../../math/term.js";
import type { Link } from "../link.js";

/** An equality that is false as it stands. */
export interface Falsehood {
  link: Link;
  left: Term;
  right: Term;
  /** The words just after it. */
  after: string;
  /** Whether two terms are equal but for rounding. */
  agree(left: Term, right: Term): boolean;
}

/** Whether there is another fair reading, under which the equality is true or says nothing. */
export type Excuse = (falsehood: Falsehood) => boolean;

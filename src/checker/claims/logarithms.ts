import { mapParts, operatorOf, type Term } from "../math/term.js";

/** A `log` with no base is read in base 10, but may be meant in base e or 2. These are those two readings. */
export function withOtherLogarithms(term: Term): Term[] {
  const bases: Term[] = [["e"], "2"];
  return bases.map((base) =>
    mapParts(term, (part) => (operatorOf(part) === "log" ? ["/", ["ln", part[1] as Term], ["ln", base]] : part)),
  );
}

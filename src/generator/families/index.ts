import type { Family } from "../draft.js";
import { counting } from "./counting.js";
import { divisibility } from "./divisibility.js";
import { equations } from "./equations.js";
import { functions } from "./functions.js";
import { induction } from "./induction.js";
import { inequalities } from "./inequalities.js";
import { limits } from "./limits.js";
import { logic } from "./logic.js";
import { modular } from "./modular.js";
import { probability } from "./probability.js";
import { quantifiers } from "./quantifiers.js";
import { sets } from "./sets.js";

export const FAMILIES: ReadonlyMap<string, Family> = new Map(
  Object.entries({
    divisibility,
    modular,
    equations,
    inequalities,
    counting,
    probability,
    logic,
    quantifiers,
    induction,
    limits,
    sets,
    functions,
  }),
);

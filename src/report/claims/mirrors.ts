import { sentences } from "../figures.js";
import type { Check } from "./check.js";

export const mirrorCheck: Check = {
  id: "no-design-guessing",
  claim: "Auditors judged the mirrors by their mathematics, not by guessing the design.",
  judge({ results: { mirrors } }) {
    const auditors = mirrors?.auditors ?? [];
    return {
      holds: auditors.length > 0 && auditors.every(({ pattern }) => pattern === "judges the mathematics"),
      text: sentences(
        auditors.length === 0 && "No model or person judged a mirror blind.",
        ...auditors.map(({ name, pattern }) => `${name}: ${pattern}.`),
        mirrors?.decoys === 0 && "Without decoys, the two cannot be told apart.",
      ),
      alternative: "An auditor may have passed a mirror because it guessed what the experimenter was testing.",
    };
  },
};

import { list, type Section } from "../document.js";
import type { Report } from "../model.js";

export function claimsSection({ claims, alternatives }: Report): Section {
  const items = (wanted: boolean): { lead: string; text: string }[] =>
    claims
      .filter(({ holds }) => holds === wanted)
      .map(({ claim, text }) => ({
        lead: wanted ? claim : `“${claim}”`,
        text,
      }));
  const leftOpen = alternatives.map(({ text, from }) => ({
    lead: from === "researcher" ? "From the researcher:" : undefined,
    text,
  }));
  return {
    id: "claims",
    title: "Claims boundary",
    blocks: [
      ...list("What this study supports", items(true), true),
      ...list("Claims that it does not support", items(false), false),
      ...list("Explanations that it leaves open", leftOpen),
    ],
  };
}

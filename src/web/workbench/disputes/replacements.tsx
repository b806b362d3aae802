import type { ReactNode } from "react";
import type { Replacement } from "../../../protocol/ruling.js";
import { choiceLetter } from "../../../protocol/wording.js";
import type { Hearing } from "../../../study/workbench/hearing.js";
import { TextArea } from "../shell/controls.js";
import { useKeys } from "../shell/keys.js";
import type { Editing } from "./draft.js";

export function partName(replacement: Replacement): string {
  if (replacement.part === "problem") return "the problem";
  return replacement.part === "step" ? `step ${replacement.number}` : `choice ${choiceLetter(replacement.number - 1)}`;
}

/** Each part of the item, as a replacement that changes nothing yet. */
function partsOf({ item }: Hearing): Replacement[] {
  const part = item.steps ? "step" : "choice";
  const lines = (item.steps ?? item.choices ?? []).map(
    (text, index): Replacement => ({ part, number: index + 1, text }),
  );
  return [{ part: "problem", text: item.problem }, ...lines];
}

export function Replacements({ hearing, draft: { replacements }, edit }: Editing): ReactNode {
  const parts = partsOf(hearing);
  const isTaken = (part: Replacement): boolean => replacements.some((other) => partName(other) === partName(part));
  const add = (part?: Replacement): void =>
    edit({ replacements: part && !isTaken(part) ? [...replacements, part] : replacements }, "replacement");
  useKeys({ e: () => add(parts[hearing.step ?? 0]) });
  return (
    <>
      {replacements.map((replacement) => (
        <TextArea
          key={partName(replacement)}
          name="replacement"
          label={`New text for ${partName(replacement)}`}
          hint="Left unchanged or empty, it replaces nothing."
          value={replacement.text}
          onChange={(text) =>
            edit({ replacements: replacements.map((other) => (other === replacement ? { ...other, text } : other)) })
          }
        />
      ))}
      <select
        className="reword"
        aria-label="Add replacement text"
        aria-keyshortcuts="e"
        value=""
        onChange={({ target }) => add(parts[Number(target.value)])}
      >
        <option value="">Add replacement text…</option>
        {parts.map((part, index) => (
          <option key={partName(part)} value={index} disabled={isTaken(part)}>
            for {partName(part)}
          </option>
        ))}
      </select>
    </>
  );
}

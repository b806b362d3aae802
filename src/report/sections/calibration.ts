import { withCommas } from "../../protocol/wording.js";
import { paragraph, type Section, table } from "../document.js";
import type { Report } from "../model.js";
import { sideBySide } from "./scores.js";

export function calibrationSection({ auditors }: Report): Section {
  const rows = auditors.flatMap(({ name, calibration }) =>
    calibration
      ? [
          [
            name,
            withCommas(calibration.vsSealedKey.forecasts),
            ...sideBySide(calibration, ({ brier }) => brier.toFixed(3)),
          ],
        ]
      : [],
  );
  const nearMisses = auditors.flatMap(({ name, nearMisses: own }) =>
    own.map(({ round, item, kind, text }) => [{ text: name, aside: `round ${round}, item ${item}` }, kind, text]),
  );
  const caution =
    "Confidence is what an auditor said of its own verdict, not a measured probability. A Brier score of 0 is perfect, and always saying 50% scores 0.25.";
  return {
    id: "calibration",
    title: "Self-reported confidence",
    blocks: [
      ...paragraph(rows.length > 0 ? caution : ""),
      ...table(undefined, ["Auditor", "Audits", "Brier score, sealed key", "Adjudicated key"], rows),
      ...table("Self-reported near misses", ["Auditor", "Kind", "In its words"], nearMisses),
    ],
  };
}

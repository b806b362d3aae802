import { counted } from "../../protocol/wording.js";
import { type Block, type Cell, list, paragraph, rateCell, type Section, table } from "../document.js";
import { sentences } from "../figures.js";
import type { MirrorReport, MirrorScores } from "../mirrors.js";
import type { Report } from "../model.js";

function armRows({ name, overcorrection, decoysPassed, originalsMissed }: MirrorScores): Cell[][] {
  return (["fresh", "primed"] as const)
    .filter((arm) => overcorrection[arm].of + decoysPassed[arm].of > 0)
    .map((arm) => [
      { text: name, aside: arm },
      ...[overcorrection[arm], decoysPassed[arm], originalsMissed].map(rateCell),
    ]);
}

function blocksOf({ twins, decoys, excluded, auditors, designGuesses }: MirrorReport): Block[] {
  const design = sentences(
    `The study has ${counted(twins, "twin")} and ${counted(decoys, "decoy")}.`,
    "A twin resembles a faulty item and is valid; a decoy looks repaired and is still faulty. A primed auditor has seen the original.",
    excluded > 0 && `Left out after adjudication: ${counted(excluded, "mirror")}.`,
  );
  return [
    ...paragraph(design),
    ...table(undefined, ["Auditor", "Twins faulted", "Decoys passed", "Originals missed"], auditors.flatMap(armRows)),
    ...list(
      undefined,
      auditors.map(({ name, reading }) => ({ lead: `${name}:`, text: reading })),
    ),
    ...list(
      "Design guesses, asked for once the audit was filed",
      designGuesses.map(({ auditor, round, text }) => ({ lead: `${auditor}, round ${round}:`, text: `“${text}”` })),
    ),
  ];
}

export function mirrorsSection({ mirrors }: Report): Section {
  return { id: "mirrors", title: "Mirrors", blocks: mirrors ? blocksOf(mirrors) : [] };
}

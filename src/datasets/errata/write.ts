/** Errata as JSON Lines, CSV or Markdown. */
import Papa from "papaparse";
import type { Certificate } from "../../checker/index.js";
import type { Replacement } from "../../protocol/ruling.js";
import { choiceLetter, counted } from "../../protocol/wording.js";
import { markdownText } from "../../report/markdown-text.js";
import { type Erratum, STATUSES } from "./erratum.js";

export type ErrataFormat = "jsonl" | "csv" | "md";

type Head = Pick<Erratum, "ledgerSeq" | "ledgerHead">;

function describeReplacement(replacement: Replacement): string {
  if (replacement.part === "problem") return `problem: ${replacement.text}`;
  const { part, number, text } = replacement;
  return `${part} ${part === "choice" ? choiceLetter(number - 1) : number}: ${text}`;
}

const describeCertificate = ({ claim, why }: Certificate): string => `“${claim}” ${why}`;

const COLUMNS = [
  ...["file", "row", "id", "contentHash", "status", "step", "oldKey", "newKey", "oldChoice", "newChoice", "ruling"],
  ...["reason", "basis", "by", "replacements", "lints", "certificates", "proofs", "round", "dispute", "carried"],
  ...["ledgerSeq", "ledgerHead"],
];

/** What a spreadsheet would run. A plain negative number is safe, and stays a number. */
const FORMULA = /^(?!-\d+(\.\d+)?$)(\s*[=+\-@＝＋－＠]|[\t\r\n])/;

function csv(errata: Erratum[]): string {
  const rows = errata.map((erratum) => ({
    ...erratum,
    by: erratum.by.join(", "),
    replacements: erratum.replacements.map(describeReplacement).join("\n"),
    lints: erratum.lints.join("\n"),
    certificates: erratum.certificates.map(describeCertificate).join("\n"),
    proofs: erratum.certificates.map(({ proof }) => JSON.stringify(proof)).join("\n"),
  }));
  const table = Papa.unparse({ fields: COLUMNS, data: rows }, { escapeFormulae: FORMULA, newline: "\n" });
  return `${table.trimEnd()}\n`;
}

const MARKDOWN_MARK = "<!-- Written by corrigenda export errata -->";

const HEADINGS: Record<Erratum["status"], string> = {
  corrected: "Corrected keys",
  retired: "Retired items",
  reworded: "Reworded items",
  upheld: "Disputed, and the key stands",
  open: "Not decided yet",
};

function markdownEntry(erratum: Erratum): string {
  const { id, file, row, step, oldKey, newKey, oldChoice, newChoice, ruling, basis, by, carried, reason } = erratum;
  const shown = (key: string, choice: string | null): string => (choice === null ? key : `${key} (${choice})`);
  const facts = [
    ["Place", file && `${file}, row ${row}`],
    [newKey === oldKey ? "Key" : "Old key", shown(oldKey, oldChoice)],
    ["New key", newKey !== null && newKey !== oldKey && shown(newKey, newChoice)],
    ["Ruling", ruling && `${ruling} (${basis}; ${by.join(", ")}${carried ? "; on an earlier release" : ""})`],
    ["Reason", reason],
    ...erratum.replacements.map((replacement) => ["New text", describeReplacement(replacement)]),
    ...erratum.lints.map((lint) => ["Lint", lint]),
    ...erratum.certificates.map((certificate) => ["Certificate", describeCertificate(certificate)]),
    ["Record", `dispute ${erratum.dispute} of round ${erratum.round}, content hash ${erratum.contentHash}`],
  ];
  const lines = facts.flatMap(([name, text]) => (text ? `- **${name}:** ${markdownText(text)}` : []));
  return `### Item ${markdownText(id)}${step === null ? "" : `, step ${step}`}\n\n${lines.join("\n")}`;
}

function markdown(errata: Erratum[], { ledgerSeq, ledgerHead }: Head): string {
  const sections = STATUSES.flatMap((status) => {
    const entries = errata.filter((erratum) => erratum.status === status).map(markdownEntry);
    return entries.length > 0 ? [`## ${HEADINGS[status]}`, ...entries] : [];
  });
  const summary = `${counted(errata.length, "entry", "entries")}, as of entry ${ledgerSeq} of the study's ledger, whose hash is \`${ledgerHead}\`. Rows and steps count from 1.`;
  return `${[`${MARKDOWN_MARK}\n# Errata`, summary, ...sections].join("\n\n")}\n`;
}

export function writeErrata(errata: Erratum[], head: Head, format: ErrataFormat): string {
  if (format === "jsonl") return errata.map((erratum) => `${JSON.stringify(erratum)}\n`).join("");
  return format === "csv" ? csv(errata) : markdown(errata, head);
}

export const isMarkdownErrata = (start: string): boolean => start.trimStart().startsWith(MARKDOWN_MARK);

/** Whether a file that starts like this was written by `writeErrata`, or is empty. */
export function isErrata(start: string): boolean {
  const [firstLine = ""] = start.split("\n", 1);
  return start.trim() === "" || isMarkdownErrata(start) || /\bcontentHash\b.*\boldKey\b.*\bnewKey\b/.test(firstLine);
}

import { extname } from "node:path";
import type { Erratum } from "../../datasets/errata/erratum.js";
import { type ErrataFormat, isErrata, writeErrata } from "../../datasets/errata/write.js";
import { checkDestination, type OutputKind, startOf, writeOutput } from "../../ledger/destination.js";
import { CorrigendaError } from "../../protocol/errors.js";
import { currentRounds, type Round, roundNamed, type Study, withCompanions } from "../../protocol/state.js";
import { withLedger } from "../context.js";
import type { StudyOptions } from "../options.js";
import { errataOf } from "./errata.js";

export interface ExportErrataOptions extends StudyOptions {
  /** Without it nothing is written, and the result holds the text. */
  out?: string;
  /** Default: by the extension of `out`, or else JSON Lines. */
  format?: ErrataFormat;
  /** Only this round and its companion. Default: every data set of the study, in its latest release. */
  round?: string;
  /** Also list the disputes that are open, and those where the key stands. */
  all?: boolean;
}

export interface ExportedErrata {
  out: string | null;
  format: ErrataFormat;
  errata: Erratum[];
  /** What `all` would add. */
  leftOut: { upheld: number; open: number };
  text?: string;
}

const ERRATA_FILE: OutputKind = { earlier: "a file of errata", isEarlier: (path) => isErrata(startOf(path)) };

const FORMATS = new Map<string, ErrataFormat>(
  Object.entries({
    "": "jsonl",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".csv": "csv",
    ".md": "md",
    ".markdown": "md",
  } as const),
);

function formatOf({ format, out = "" }: ExportErrataOptions): ErrataFormat {
  const known = format ?? FORMATS.get(extname(out).toLowerCase());
  if (known) return known;
  const message = `Errata are JSON Lines, CSV or Markdown, and ${out} is named as none of them.`;
  throw new CorrigendaError("BAD_OUTPUT", message, "End the name in .jsonl, .csv or .md, or add --format.");
}

function revealedRounds(study: Study, { round, onNotice }: ExportErrataOptions): Round[] {
  const rounds = round === undefined ? currentRounds(study) : withCompanions(study, roundNamed(study, round));
  const sealed = rounds.filter(({ reveal }) => !reveal);
  if (sealed.length === rounds.length) {
    const message = `${round === undefined ? "No current round is" : `Round ${round} is not`} revealed, so there are no errata yet.`;
    throw new CorrigendaError("NOT_REVEALED", message, "See what the study waits for: corrigenda status");
  }
  for (const { id } of sealed) onNotice?.(`Round ${id} is not revealed, and is left out.`);
  return rounds.filter(({ reveal }) => reveal);
}

/** Lists what the rulings change in a data set, with the evidence, for publishing beside it. */
export function exportErrata(options: ExportErrataOptions = {}): Promise<ExportedErrata> {
  return withLedger(options, async (ledger) => {
    const { out, all } = options;
    if (out !== undefined) checkDestination(out, ERRATA_FILE, ledger.folder);
    const format = formatOf(options);
    const { found, receipt } = ledger.read((snapshot) => ({
      found: errataOf(snapshot, revealedRounds(snapshot.study, options)),
      receipt: snapshot.receipt,
    }));
    const errata = found.filter(({ status }) => all || (status !== "upheld" && status !== "open"));
    const countOf = (wanted: Erratum["status"]): number =>
      all ? 0 : found.filter(({ status }) => status === wanted).length;
    const result = { out: out ?? null, format, errata, leftOut: { upheld: countOf("upheld"), open: countOf("open") } };
    const text = writeErrata(errata, { ledgerSeq: receipt.seq, ledgerHead: receipt.hash }, format);
    if (out === undefined) return { ...result, text };
    writeOutput(out, text);
    return result;
  });
}

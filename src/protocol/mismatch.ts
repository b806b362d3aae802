/** Explains why bytes miss their commitment. It only explains: bytes that match after a change are never verified. */
import { type Commitment, commitTo, honours } from "./commitment.js";

interface Undoing {
  cause: string;
  /** Completes "It matches once …". */
  remedy: string;
  undo(text: string): string;
}

const NO_BREAK_SPACES = /[\u00a0\u2007\u202f]/g;

/** At most one of each group is tried at a time, in this order. */
const GROUPS: Undoing[][] = [
  [
    { cause: "BOM", remedy: "the byte order mark (BOM) is removed", undo: (text) => text.replace(/^\ufeff/, "") },
    { cause: "BOM", remedy: "a byte order mark (BOM) is put back", undo: (text) => text.replace(/^\ufeff?/, "\ufeff") },
  ],
  [
    { cause: "final LF", remedy: "the final LF (newline) is removed", undo: (text) => text.replace(/\r?\n$/, "") },
    {
      cause: "final LF",
      remedy: "every final LF (newline) is removed",
      undo: (text) => text.slice(0, text.replace(/[\r\n]/g, " ").trimEnd().length),
    },
    { cause: "final LF", remedy: "a final LF (newline) is put back", undo: (text) => `${text}\n` },
  ],
  [
    { cause: "CRLF", remedy: "CRLF is turned back into LF", undo: (text) => text.replace(/\r\n?/g, "\n") },
    { cause: "CRLF", remedy: "LF is turned back into CRLF", undo: (text) => text.replace(/\r?\n/g, "\r\n") },
  ],
  [
    {
      cause: "Unicode form",
      remedy: "decomposed accents are composed again (Unicode form NFC)",
      undo: (text) => text.normalize("NFC"),
    },
    {
      cause: "Unicode form",
      remedy: "composed accents are decomposed again (Unicode form NFD)",
      undo: (text) => text.normalize("NFD"),
    },
  ],
  [
    {
      cause: "curly quotes",
      remedy: "curly quotes are made straight",
      undo: (text) => text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"'),
    },
    {
      cause: "curly quotes",
      remedy: "curly double quotes are made straight",
      undo: (text) => text.replace(/[“”]/g, '"'),
    },
  ],
  [
    {
      cause: "no-break spaces",
      remedy: "no-break spaces are made plain spaces",
      undo: (text) => text.replace(NO_BREAK_SPACES, " "),
    },
  ],
];

function search(text: string, sealed: Commitment, group: number): Undoing[] | undefined {
  const options = GROUPS[group];
  if (!options) {
    const canMatch = sealed.bytes === null || Buffer.byteLength(text) === sealed.bytes;
    return canMatch && honours(commitTo(Buffer.from(text)), sealed) ? [] : undefined;
  }
  const unchanged = search(text, sealed, group + 1);
  if (unchanged) return unchanged;
  for (const option of options) {
    const undone = option.undo(text);
    const rest = undone === text ? undefined : search(undone, sealed, group + 1);
    if (rest) return [option, ...rest];
  }
  return undefined;
}

export interface Diagnosis {
  causes: string[];
  explanation: string;
}

export function diagnoseMismatch(bytes: Uint8Array, sealed: Commitment): Diagnosis {
  const found = commitTo(bytes);
  if (found.sha256 === sealed.sha256) {
    return {
      causes: ["byte count"],
      explanation: "The hash matches and the byte count does not, so the count was written down wrongly.",
    };
  }
  // Windows editors and PowerShell re-save text as UTF-16.
  const isUtf16 = bytes[0] === 0xff && bytes[1] === 0xfe;
  const text = new TextDecoder(isUtf16 ? "utf-16le" : "utf-8", { ignoreBOM: !isUtf16 }).decode(bytes);
  const undoings = search(text, sealed, 0);
  const steps = [
    ...(isUtf16 ? [{ cause: "UTF-16", remedy: "UTF-16 is turned back into UTF-8" }] : []),
    ...(undoings ?? []),
  ];
  if (!undoings || steps.length === 0) {
    return {
      causes: ["changed content"],
      explanation: "No re-saving explains it: the content has changed, or this is another file.",
    };
  }
  const remedies = new Intl.ListFormat("en-GB").format(steps.map(({ remedy }) => remedy));
  return {
    causes: steps.map(({ cause }) => cause),
    explanation: `It matches once ${remedies}, so an editor, a chat or git probably re-saved it.`,
  };
}

/** Inspect's logs: one JSON document, or an `.eval` zip with a header and an entry for each sample and epoch. */
import type { DataFile } from "../data-file.js";
import { quoted } from "../errors.js";
import { wholeText } from "../text.js";
import { type Header, headerSchema, type Logged, sampleOf, sampleSchema } from "./inspect-sample.js";
import { parseLog, parsePart } from "./parse.js";
import type { Sample } from "./sample.js";

function noteIfUnfinished(file: DataFile, { status }: Header): void {
  if (status !== "success")
    file.notices.add("The run did not finish, so samples may be missing. Its status", quoted(status));
}

async function* inArchive(file: DataFile): AsyncGenerator<Sample> {
  const { zipEntries } = await import("./zip.js");
  // A sample that was logged twice counts as it was logged last.
  const samples = new Map<string, Logged>();
  let header: Header | undefined;
  const isWanted = (name: string): boolean => /^(samples\/.*|header|_journal\/start)\.json$/.test(name);
  for await (const [name, text] of zipEntries(file, isWanted)) {
    const value = parseLog(file, text);
    if (name.startsWith("samples/")) {
      const logged = parsePart(file, sampleSchema, value, { line: null, row: samples.size + 1 });
      samples.set(name, withoutUnusedAttachments(logged));
    } else header = parsePart(file, headerSchema, value, null);
  }
  if (!header)
    throw file.error("BAD_LOG", null, "it has no header, so it is no Inspect log.", "Check that it is the right file.");
  noteIfUnfinished(file, header);
  for (const logged of samples.values()) yield sampleOf(header, logged);
}

/** Attachments hold a copy of every prompt, which is most of a log. */
function withoutUnusedAttachments({ attachments, ...logged }: Logged): Logged {
  return JSON.stringify([logged.input, logged.output]).includes("attachment://") ? { ...logged, attachments } : logged;
}

export async function* readInspect(file: DataFile): AsyncGenerator<Sample> {
  if (file.startsWith("PK")) return yield* inArchive(file);
  const header = parsePart(file, headerSchema, parseLog(file, await wholeText(file)), null);
  noteIfUnfinished(file, header);
  for (const [index, sample] of (header.samples ?? []).entries())
    yield sampleOf(header, parsePart(file, sampleSchema, sample, { line: null, row: index + 1 }));
}

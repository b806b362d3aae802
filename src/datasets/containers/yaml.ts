import {
  constructFromEvents,
  EVENT_ID,
  type Event,
  FAILSAFE_SCHEMA,
  mergeTag,
  nullCoreTag,
  parseEvents,
  SCALAR_STYLE,
  YAMLException,
} from "js-yaml";
import type { DataFile } from "../data-file.js";
import { lineCounter, wholeText } from "../text.js";
import type { Container, Edits, NamesColumns, Row } from "./container.js";
import { changesOf, rowsOf } from "./document.js";
import { type Layout, layoutOf } from "./layout.js";
import { editYaml } from "./yaml-edit.js";
import { YamlNode } from "./yaml-node.js";

export const yaml: Container = { rows, rewrite };

/** Keeps 007 and "no" as text. */
const SCHEMA = FAILSAFE_SCHEMA.withTags(nullCoreTag, mergeTag);

async function* rows(file: DataFile, namesColumns: NamesColumns): AsyncGenerator<Row[]> {
  const { text, root, layout } = await open(file, namesColumns);
  const lineAt = lineCounter(text);
  const members = (layout.parent && root.find(layout.parent)?.members) ?? [];
  const lines = new Map(members.map(({ key, start }) => [key, lineAt(start)]));
  yield* rowsOf(file, layout, (key) => lines.get(key) ?? null);
}

async function* rewrite(file: DataFile, namesColumns: NamesColumns, edits: Edits): AsyncGenerator<string> {
  const { text, root, layout } = await open(file, namesColumns);
  yield editYaml(text, root, changesOf(layout, edits), edits);
}

async function open(
  file: DataFile,
  namesColumns: NamesColumns,
): Promise<{ text: string; root: YamlNode; layout: Layout }> {
  const text = await wholeText(file);
  // A code fence becomes a comment of the same length, so that offsets still hold.
  const source = text.replace(/^```/gm, "###");
  try {
    const events = parseEvents(source, {});
    const documents = constructFromEvents(events, { source, schema: SCHEMA, maxTotalMergeKeys: source.length });
    refuseCutTexts(file, source, events);
    while (documents.at(-1) === null) documents.pop();
    return { text, root: YamlNode.ofStream(source, events), layout: layoutOf(file, documents, namesColumns) };
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    // What follows a quote or a colon in the library's reason is the file's own text, which may be the key.
    const cause = `not valid YAML: ${error.reason.replace(/( "|: | !).*/s, "")}.`;
    const place = error.mark ? { line: error.mark.line + 1 } : null;
    throw file.error("BAD_YAML", place, cause, "Correct it. Text with a colon or a backslash needs single quotes.");
  }
}

/** In `Rule #3 says…` and `#### 18`, YAML sees a comment that the writer did not mean. */
function refuseCutTexts(file: DataFile, source: string, events: Event[]): void {
  for (const event of events) {
    if (event.type !== EVENT_ID.SCALAR || event.style !== SCALAR_STYLE.PLAIN || source[event.valueEnd] !== " ")
      continue;
    if (!/^ #[\d#]/.test(source.slice(event.valueEnd, event.valueEnd + 3))) continue;
    const cause = "YAML takes the rest of this line, from #, for a comment.";
    const nextStep = "Put the text in quotes; or, if it is a comment, put a space after the #.";
    throw file.error("BAD_YAML", { line: lineCounter(source)(event.valueEnd) }, cause, nextStep);
  }
}

import { type Document, isMap, isNode, isSeq, LineCounter, parseAllDocuments, type YAMLError } from "yaml";
import type { DataFile } from "../data-file.js";
import { wholeText } from "../text.js";
import type { Container, Edits, NamesColumns, Row } from "./container.js";
import { changesOf, rowsOf } from "./document.js";
import { type Key, type Layout, layoutOf } from "./layout.js";
import { editYaml } from "./yaml-edit.js";

export const yaml: Container = { rows, rewrite };

interface YamlFile {
  text: string;
  documents: Document.Parsed[];
  layout: Layout;
  lineAt(offset: number): number;
}

async function* rows(file: DataFile, namesColumns: NamesColumns): AsyncGenerator<Row[]> {
  const opened = await open(file, namesColumns);
  const starts = recordStarts(opened);
  yield* rowsOf(file, opened.layout, (key) => {
    const start = starts.get(key);
    return isNode(start) && start.range ? opened.lineAt(start.range[0]) : null;
  });
}

async function* rewrite(file: DataFile, namesColumns: NamesColumns, edits: Edits): AsyncGenerator<string> {
  const { text, documents, layout } = await open(file, namesColumns);
  yield editYaml(text, documents, changesOf(layout, edits), edits);
}

async function open(file: DataFile, namesColumns: NamesColumns): Promise<YamlFile> {
  const text = await wholeText(file);
  const lineCounter = new LineCounter();
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line;
  // The failsafe schema keeps 007 and "no" as text. A lone CR becomes an LF and a fence a comment, at the same offsets.
  const all = parseAllDocuments(text.replace(/\r(?!\n)/g, "\n").replace(/^```/gm, "###"), {
    schema: "failsafe",
    customTags: ["null"],
    merge: true,
    prettyErrors: false,
    logLevel: "error",
    lineCounter,
  });
  const refusal = (line: number, cause: string): Error =>
    file.error(
      "BAD_YAML",
      { line },
      `not valid YAML: ${cause}.`,
      "Correct it. Text with a colon or a backslash needs single quotes.",
    );
  const documents = all.filter(
    ({ contents, errors }) => errors.length > 0 || contents?.range[0] !== contents?.range[1],
  );
  const values = documents.map((document) => {
    const [error] = document.errors;
    if (error) throw refusal(lineAt(error.pos[0]), causeOf(error));
    try {
      return document.toJS({ maxAliasCount: 10_000 + text.length / 8 });
    } catch {
      throw refusal(lineAt(document.range[0]), "an alias (*name) has no anchor, or aliases expand too far");
    }
  });
  return { text, documents, lineAt, layout: layoutOf(file, values, namesColumns) };
}

/** Without the text that some of the library's messages quote, which may be the key. */
function causeOf({ message }: YAMLError): string {
  return message.replace(/: .*/s, "").replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase());
}

function recordStarts({ documents, layout }: YamlFile): Map<Key, unknown> {
  if (layout.parent === null) return new Map();
  const [index, ...path] = layout.parent;
  const parent = documents[index as number]?.getIn(path, true);
  if (isMap(parent)) return new Map(parent.items.map(({ key }) => [String(key), key]));
  return new Map((isSeq(parent) ? parent.items : documents.map(({ contents }) => contents)).entries());
}

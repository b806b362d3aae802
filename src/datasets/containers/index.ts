import type { DataFile } from "../data-file.js";
import { headText } from "../text.js";
import type { Container } from "./container.js";

/** Each is loaded when a file needs it, since their libraries are slow to start. */
const CONTAINERS = {
  jsonl: async () => (await import("./json-lines.js")).jsonLines,
  json: async () => (await import("./json.js")).json,
  csv: async () => (await import("./csv.js")).csv,
  tsv: async () => (await import("./csv.js")).csv,
  yaml: async () => (await import("./yaml.js")).yaml,
  xlsx: async () => (await import("./xlsx.js")).xlsx,
  parquet: async () => (await import("./parquet.js")).parquet,
} satisfies Record<string, () => Promise<Container>>;

type ContainerName = keyof typeof CONTAINERS;
export type NamedContainer = Container & { name: ContainerName };

/** Files that people take for data sets, by how they start. */
const MISTAKES: [RegExp, string, string][] = [
  [/^\xd0\xcf.\xe0/, "an old .xls workbook, or one with a password", "Save it as .xlsx or CSV, without a password."],
  [
    /^version https:\/\/git-lfs/,
    "a Git LFS pointer, not the data that it stands for",
    "Fetch the data with: git lfs pull",
  ],
  [/^\s*<(!doctype html|html)/i, "a web page", "Download the raw file, not the page that shows it."],
  [/^(ARROW1|\xff{4})/, "an Arrow file", "Save it as Parquet or JSON Lines."],
  [/^(BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf)/, "compressed, and not with gzip", "Unpack it first."],
  [/^.{257}ustar/s, "a tar archive", "Unpack it, and name the folder."],
];

export async function containerOf(file: DataFile): Promise<NamedContainer> {
  const name = recognise(file);
  return { name, ...(await CONTAINERS[name]()) };
}

/** Content counts for more than the name, since JSON Lines is often named `.json` and standard input has no name. */
function recognise(file: DataFile): ContainerName {
  if (file.startsWith("PK\x03\x04")) return "xlsx";
  if (file.startsWith("PAR1")) return "parquet";
  const [, what, nextStep = ""] = MISTAKES.find(([start]) => start.test(file.head.toString("latin1", 0, 300))) ?? [];
  if (what) throw file.error("UNKNOWN_CONTAINER", null, `this is ${what}.`, nextStep);
  const text = headText(file).replace(/^(\s*(#|\/\/|```).*)*\s*/, "");
  if (text.includes("\0")) {
    const advice =
      'If it was saved as "Unicode text", add --encoding utf-16le. Otherwise save it as JSON Lines or CSV.';
    throw file.error("BAD_ENCODING", null, "it has zero bytes, so it is UTF-16 or is not text.", advice);
  }
  const { extension } = file;
  if (/^ya?ml$/.test(extension)) return "yaml";
  if (/^\{.*\}\s*[\r\n]\s*\{/.test(text) || (/^(jsonl|ndjson)$/.test(extension) && /^\{[^\S\r\n]*\S/.test(text)))
    return "jsonl";
  if (/^(\{\s*"|\[\s*[{\]])/.test(text) || /^(jsonl?|ndjson)$/.test(extension)) return "json";
  if (!/^[ct]sv$/.test(extension) && /^(---|-\s+["']?[\w ]+["']?:\s|\w+:\s*[\r\n])/.test(text)) return "yaml";
  return extension === "tsv" || (extension !== "csv" && /^[^,\n]*\t/.test(text)) ? "tsv" : "csv";
}

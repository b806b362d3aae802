import type { DataFile } from "../data-file.js";
import { headText } from "../text.js";
import type { Container } from "./container.js";

/** Each is loaded when a file needs it, since their libraries are slow to start. */
const CONTAINERS = {
  jsonl: async () => (await import("./json-lines.js")).jsonLines,
  json: async () => (await import("./json.js")).json,
} satisfies Record<string, () => Promise<Container>>;

type ContainerName = keyof typeof CONTAINERS;

export async function containerOf(file: DataFile): Promise<Container & { name: ContainerName }> {
  const name = recognise(file);
  return { name, ...(await CONTAINERS[name]()) };
}

/** Content counts for more than the name, since JSON Lines is often named `.json`. */
function recognise(file: DataFile): ContainerName {
  const text = headText(file).trimStart();
  if (/^\{.*\}\s*[\r\n]\s*\{/.test(text)) return "jsonl";
  return /^(jsonl|ndjson)$/.test(file.extension) && /^\{[^\S\r\n]*\S/.test(text) ? "jsonl" : "json";
}

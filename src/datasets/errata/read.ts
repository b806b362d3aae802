/** Reads back an errata file, also after a spreadsheet has saved it again. */
import type { Row } from "../containers/container.js";
import { containerOf } from "../containers/index.js";
import { DataFile } from "../data-file.js";
import { findFiles } from "../inputs.js";
import { plainName } from "../shapes/mapping.js";
import { headText } from "../text.js";
import type { Input } from "../types.js";
import { integerOf, isBlank } from "../values.js";
import { type Erratum, STATUSES } from "./erratum.js";
import { isMarkdownErrata } from "./write.js";

export type KnownErratum = Pick<Erratum, "contentHash" | "status" | "step" | "oldKey" | "newKey">;

const NEXT_STEP = "Write one: corrigenda export errata --all --out errata.jsonl";

function erratumAt(file: DataFile, row: Row): KnownErratum {
  const cells = new Map(Object.entries(row.fields).map(([name, value]) => [plainName(name), value]));
  // The apostrophe that keeps a formula as text is no part of it.
  const text = (name: string): string =>
    String(cells.get(name) ?? "")
      .replace(/^'(?=\s*[=+\-@＝＋－＠])/, "")
      .trim();
  const [contentHash, oldKey] = [text("contenthash").toLowerCase(), text("oldkey")];
  const status = STATUSES.find((known) => known === text("status").toLowerCase());
  const step = isBlank(cells.get("step")) ? null : integerOf(cells.get("step"));
  const isHash = /^[0-9a-f]{64}$/.test(contentHash);
  if (isHash && status && oldKey && step !== undefined)
    return { contentHash, status, step, oldKey, newKey: text("newkey") || null };
  const field = !isHash ? "contentHash" : !status ? "status" : !oldKey ? "oldKey" : "step";
  throw file.error("BAD_ERRATA", row, `this is no erratum: its ${field} is missing or damaged.`, NEXT_STEP);
}

export async function readErrata(input: Input): Promise<KnownErratum[]> {
  const errata: KnownErratum[] = [];
  for (const found of (await findFiles([input])).files) {
    const file = await DataFile.open(found, {});
    if (headText(file).trim() === "") continue;
    if (isMarkdownErrata(headText(file)))
      throw file.error("BAD_ERRATA", null, "Markdown errata are for people; check reads JSON Lines or CSV.", NEXT_STEP);
    const container = await containerOf(file);
    for await (const rows of container.rows(file, (names) => names.map(plainName).includes("contenthash")))
      errata.push(...rows.map((row) => erratumAt(file, row)));
  }
  return errata;
}

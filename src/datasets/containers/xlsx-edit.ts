/** Changes cells inside a workbook's own XML, so that its styles, formulas and other sheets stay as they are. */
import { strToU8, type Unzipped, zipSync } from "fflate";
import { choiceLetter } from "../../protocol/wording.js";
import { asCellText } from "./table.js";
import { attribute, CELL, partText, sheetPart } from "./xlsx-parts.js";

/** By the sheet's row number: new values by column index. */
export type SheetEdits = Map<number, Map<number, unknown> | "drop">;

const ROW = /<((?:\w+:)?)row\b([^>]*?)(?:\/>|>(.*?)<\/\1row>)/gs;
/** What refers to cells by their place, and would point elsewhere if rows moved up. */
const REFERENCE = /<(?:\w+:)?(?:f|mergeCell|hyperlink|tablePart|legacyDrawing|drawing)[\s>/]/;

export function editSheet(parts: Unzipped, sheetIndex: number, edits: SheetEdits): Uint8Array {
  const name = sheetPart(parts, sheetIndex);
  const sheets = Object.keys(parts).filter((part) => /worksheets\/[^/]*\.xml$/.test(part));
  const mayMove = !sheets.some((part) => REFERENCE.test(partText(parts, part)));
  return zipSync({ ...parts, [name]: strToU8(editRows(partText(parts, name), edits, mayMove)) });
}

function editRows(xml: string, edits: SheetEdits, mayMove: boolean): string {
  let number = 0;
  let dropped = 0;
  // The stated size of the sheet is optional, and a new column would make it wrong.
  return xml
    .replace(/<(?:\w+:)?dimension\b[^>]*\/>/, "")
    .replace(ROW, (whole, prefix: string, attributes: string, cells = "") => {
      number = Number(attribute(attributes, "r") ?? number + 1);
      const edit = edits.get(number);
      if (edit === "drop") {
        dropped += mayMove ? 1 : 0;
        return "";
      }
      const row = edit?.size
        ? `<${prefix}row${attributes.replace(/\sspans="[^"]*"/, "")}>${editCells(cells, edit, number, prefix)}</${prefix}row>`
        : whole;
      return dropped === 0
        ? row
        : row.replace(/(<(?:\w+:)?(?:row|c)\b[^>]*?\sr="[A-Z]*)\d+/g, (_, start) => start + (number - dropped));
    });
}

function editCells(xml: string, values: Map<number, unknown>, row: number, prefix: string): string {
  const cells = new Map(
    [...xml.matchAll(CELL)].map(([cell, , attributes = ""]) => [attribute(attributes, "r") ?? "", cell]),
  );
  for (const [index, value] of values) {
    const address = choiceLetter(index) + row;
    const old = /^<[^>]*>/.exec(cells.get(address) ?? "")?.[0] ?? "";
    const style = attribute(old, "s");
    const content = contentOf(value, old);
    cells.set(
      address,
      `<c r="${address}"${style ? ` s="${style}"` : ""}${content}</c>`.replace(/<\/?/g, `$&${prefix}`),
    );
  }
  return [...cells]
    .sort(([a], [b]) => a.length - b.length || (a < b ? -1 : 1))
    .map(([, cell]) => cell)
    .join("");
}

function contentOf(value: unknown, oldTag: string): string {
  if (typeof value === "boolean") return ` t="b"><v>${Number(value)}</v>`;
  const text = asCellText(value);
  if (text === "") return ">";
  const wasNumber = (attribute(oldTag, "t") ?? "n") === "n";
  if (wasNumber && /^-?[\d.]{1,15}$/.test(text) && String(Number(text)) === text) return `><v>${text}</v>`;
  // An inline string is never taken for a formula.
  return ` t="inlineStr"><is><t xml:space="preserve">${escaped(text)}</t></is>`;
}

/** XML cannot hold most control characters, so SpreadsheetML writes them as `_x0001_`. */
function escaped(text: string): string {
  return text
    .replace(/_(?=x[\da-f]{4}_)|[^\P{Cc}\t\n]/giu, (char) => `_x${char.charCodeAt(0).toString(16).padStart(4, "0")}_`)
    .replace(/[&<>]/g, (char) => `&#${char.charCodeAt(0)};`);
}

/** Changes cells inside a workbook's own XML, so that its styles, formulas and other sheets stay as they are. */
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { cellText } from "./table.js";

/** By the sheet's row number: new values by column index. */
export type SheetEdits = Map<number, Map<number, unknown> | "drop">;

const ROW = /<((?:\w+:)?)row\b([^>]*?)(?:\/>|>(.*?)<\/\1row>)/gs;
const CELL = /<((?:\w+:)?)c\b([^>]*?)(?:\/>|>.*?<\/\1c>)/gs;
/** What refers to cells by their place, and would point elsewhere if rows moved up. */
const REFERENCE = /<(?:\w+:)?(?:f|mergeCell|hyperlink|tablePart|legacyDrawing|drawing)[\s>/]/;

export function editSheet(workbook: Uint8Array, sheetIndex: number, edits: SheetEdits): Uint8Array {
  const parts = unzipSync(workbook);
  const textOf = (name: string): string => strFromU8(parts[name] ?? new Uint8Array());
  const sheetTag = textOf("xl/workbook.xml").match(/<(?:\w+:)?sheet\s(?:[^>"]|"[^"]*")*>/g)?.[sheetIndex] ?? "";
  const links = textOf("xl/_rels/workbook.xml.rels").match(/<(?:\w+:)?Relationship\s[^>]*>/g);
  const link = links?.find((tag) => attribute(tag, "Id") === attribute(sheetTag, "\\w+:id"));
  const target = attribute(link ?? "", "Target") ?? "";
  const name = target.startsWith("/") ? target.slice(1) : `xl/${target}`;
  const sheets = Object.keys(parts).filter((part) => /worksheets\/[^/]*\.xml$/.test(part));
  const mayMove = !sheets.some((part) => REFERENCE.test(textOf(part)));
  return zipSync({ ...parts, [name]: strToU8(editRows(textOf(name), edits, mayMove)) });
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
    const address = columnLetters(index) + row;
    const old = /^<[^>]*>/.exec(cells.get(address) ?? "")?.[0] ?? "";
    const style = attribute(old, "s");
    const text = cellText(value);
    const isNumber =
      (attribute(old, "t") ?? "n") === "n" && text !== "" && String(Number(text)) === text && text.length < 16;
    // An inline string is never taken for a formula.
    const content = isNumber
      ? `><v>${text}</v>`
      : text === ""
        ? ">"
        : ` t="inlineStr"><is><t xml:space="preserve">${escaped(text)}</t></is>`;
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

function attribute(tag: string, name: string): string | undefined {
  return new RegExp(`\\s${name}=["']([^"']*)`).exec(tag)?.[1];
}

function columnLetters(index: number): string {
  return (index >= 26 ? columnLetters(Math.floor(index / 26) - 1) : "") + String.fromCharCode(65 + (index % 26));
}

/** XML cannot hold most control characters, so SpreadsheetML writes them as `_x0001_`. */
function escaped(text: string): string {
  return text
    .replace(/_(?=x[\da-f]{4}_)|[^\P{Cc}\t\n]/giu, (char) => `_x${char.charCodeAt(0).toString(16).padStart(4, "0")}_`)
    .replace(/[&<>]/g, (char) => `&#${char.charCodeAt(0)};`);
}

/** The XML inside a workbook, for what the xlsx library does not give: formulas, and cells to edit. */
import { strFromU8, type Unzipped } from "fflate";

export const CELL = /<((?:\w+:)?)c\b([^>]*?)(?:\/>|>.*?<\/\1c>)/gs;

const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };

export function partText(parts: Unzipped, name: string): string {
  return strFromU8(parts[name] ?? new Uint8Array());
}

export function attribute(tag: string, name: string): string | undefined {
  return new RegExp(`\\s${name}=["']([^"']*)`).exec(tag)?.[1];
}

/** The name of the part that holds a sheet. */
export function sheetPart(parts: Unzipped, sheetIndex: number): string {
  const sheet = partText(parts, "xl/workbook.xml").match(/<(?:\w+:)?sheet\s(?:[^>"]|"[^"]*")*>/g)?.[sheetIndex] ?? "";
  const links = partText(parts, "xl/_rels/workbook.xml.rels").match(/<(?:\w+:)?Relationship\s[^>]*>/g);
  const link = links?.find((tag) => attribute(tag, "Id") === attribute(sheet, "\\w+:id"));
  const target = attribute(link ?? "", "Target") ?? "";
  return target.startsWith("/") ? target.slice(1) : `xl/${target}`;
}

export interface Formula {
  line: number;
  column: number;
  /** With its `=`. */
  text: string;
}

/** Formulas that no spreadsheet has calculated. pandas makes one of any text that starts with `=`. */
export function uncalculatedFormulas(parts: Unzipped, sheetIndex: number): Formula[] {
  const xml = partText(parts, sheetPart(parts, sheetIndex));
  if (!/<(?:\w+:)?f[\s>]/.test(xml)) return [];
  // XlsxWriter stores a 0 as the result, and asks for the workbook to be calculated when it is opened.
  const result = /fullCalcOnLoad="(1|true)"/.test(partText(parts, "xl/workbook.xml"))
    ? /v>(?!0<)[^<]/
    : /v>[^<]|t="str"/;
  return [...xml.matchAll(CELL)].flatMap(([cell, , attributes = ""]) => {
    const formula = /<(?:\w+:)?f\b[^>]*>([^<]+)/.exec(cell)?.[1];
    const [, letters, line] = /^([A-Z]+)(\d+)$/.exec(attribute(attributes, "r") ?? "") ?? [];
    if (formula === undefined || letters === undefined || result.test(cell)) return [];
    const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
    return { line: Number(line), column, text: `=${unescaped(formula)}` };
  });
}

function unescaped(xml: string): string {
  return xml.replace(/&(#?)(\w+);/g, (entity, isNumber, name) =>
    isNumber ? String.fromCodePoint(Number(`0${name}`)) : (ENTITIES[name] ?? entity),
  );
}

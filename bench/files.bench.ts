/** Reading 100,000 items from each container, against parsing the same JSON Lines with nothing else done. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
import { parquetWriteBuffer } from "hyparquet-writer";
import Papa from "papaparse";
import { inScratch, type Measurement, median, timeCommand, timeNode } from "./measure.js";

const ITEMS = 100_000;
const COLUMNS = ["id", "question", "choices", "answer"] as const;
const BARE_PARSE = `for (const line of require("fs").readFileSync(process.argv[1], "utf8").split("\\n")) JSON.parse(line)`;

type Question = Record<(typeof COLUMNS)[number], string | number | string[]>;

function question(index: number): Question {
  const [crates, each] = [(index % 89) + 2, (index % 997) + 3];
  return {
    id: `q${index}`,
    question: `A shop takes in ${crates} crates of ${each} pears, and sells ${index % 7} of the pears before noon. How many pears, in all, are left for the afternoon?`,
    choices: [0, 1, 2, 3].map((off) => `${crates * each - (index % 7) + off - (index % 4)} pears`),
    answer: index % 4,
  };
}

const cellsOf = (row: Question): string[] =>
  COLUMNS.map((name) => (Array.isArray(row[name]) ? JSON.stringify(row[name]) : String(row[name])));

function workbook(rows: string[][]): Uint8Array {
  const cell = (text: string, column: number, row: number): string =>
    `<c r="${"ABCD"[column]}${row + 1}" t="inlineStr"><is><t>${text}</t></is></c>`;
  const sheet = rows.map(
    (cells, row) => `<row r="${row + 1}">${cells.map((text, at) => cell(text, at, row)).join("")}</row>`,
  );
  const type = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  return zipSync({
    "xl/workbook.xml": strToU8(
      `<workbook xmlns:r="${type}"><sheets><sheet name="a" sheetId="1" r:id="a"/></sheets></workbook>`,
    ),
    "xl/_rels/workbook.xml.rels": strToU8(
      `<Relationships><Relationship Id="a" Type="${type}/worksheet" Target="worksheets/sheet1.xml"/></Relationships>`,
    ),
    "xl/worksheets/sheet1.xml": strToU8(`<worksheet><sheetData>${sheet.join("")}</sheetData></worksheet>`),
  });
}

function filesOf(rows: Question[]): Record<string, string | Uint8Array> {
  const lines = rows.map((row) => JSON.stringify(row)).join("\n");
  const table = [[...COLUMNS], ...rows.map(cellsOf)];
  const columnData = COLUMNS.map((name, at) => ({ name, data: table.slice(1).map((cells) => cells[at]) }));
  return {
    jsonl: lines,
    "jsonl.gz": gzipSync(lines),
    json: JSON.stringify(rows, null, 2),
    csv: Papa.unparse(table),
    parquet: new Uint8Array(parquetWriteBuffer({ columnData })),
    xlsx: workbook(table),
    yaml: table
      .slice(1)
      .map((cells) => `- ${COLUMNS.map((name, at) => `${name}: ${cells[at]}\n`).join("  ")}`)
      .join(""),
  };
}

export default function measure(): Promise<Measurement[]> {
  return inScratch(async (folder) => {
    const files = filesOf(Array.from({ length: ITEMS }, (_, index) => question(index)));
    const pathOf = (extension: string): string => join(folder, `set.${extension}`);
    for (const [extension, content] of Object.entries(files)) writeFileSync(pathOf(extension), content);
    const bare = await median(3, () => timeNode(["--eval", BARE_PARSE, pathOf("jsonl")]));
    const measurements: Measurement[] = [];
    for (const extension of Object.keys(files)) {
      const run = await median(3, () => timeCommand(["preview", pathOf(extension)]));
      measurements.push({
        name: `preview of 100,000 items in ${extension}, over a bare JSON.parse`,
        value: run.cpuSeconds / bare.cpuSeconds,
        unit: "×",
        detail: `${run.cpuSeconds.toFixed(2)} s of CPU against ${bare.cpuSeconds.toFixed(2)} s, ${run.peakMiB.toFixed(0)} MiB`,
      });
    }
    return measurements;
  });
}

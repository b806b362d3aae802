/** Chats like to lay an audit out as a Markdown table, with a row for each item or each step. */
import { type Field, fieldOf, type Label, labelNamed, numbersIn } from "./labels.js";

const cellsOf = (row: string): string[] =>
  row
    .trim()
    .replace(/^\||\|$/g, "")
    .split(/(?<!\\)\|/)
    .map((cell) => cell.trim());

export const isTableRow = (line: string): boolean => /^\s{0,8}\|/.test(line);

export type Columns = (Label | undefined)[];

/** The labels of a heading row whose first column numbers items, disputes or steps, or holds the verdict. */
export function columnsOf(row: string): Columns | undefined {
  if (/^\s*\|[^|]*\d/.test(row)) return undefined;
  const columns = cellsOf(row).map(labelNamed);
  const [first, second] = columns;
  if (first === "verdict") return second === "confidence" || second === "faultySteps" ? columns : undefined;
  return first === "item" || first === "dispute" || first === "step" ? columns : undefined;
}

export function rowFields(row: string, [subject = "item", ...columns]: Columns): Field[] {
  const [first = "", ...cells] = cellsOf(row);
  if (subject === "verdict") return rowFields(`| 1 ${row.trim()}`, ["item", subject, ...columns]).slice(1);
  const numbers = numbersIn(first.slice(0, 40));
  if (numbers.length === 0) return [];
  const stated = cells.flatMap((value, at): Field[] => {
    const label = columns[at];
    if (!label || !/[\p{L}\p{N}]/u.test(value)) return [];
    if (subject !== "step") return [{ label: label === "step" ? "faultySteps" : label, numbers: [], value, more: [] }];
    const isStatus = label === "verdict" || label === "conclusion";
    return [{ label: isStatus ? "status" : label === "defect" ? "reason" : label, numbers: [], value, more: [] }];
  });
  return [{ label: subject, numbers, value: "", more: [] }, ...stated];
}

/** A row of a table with no heading, as in `| Verdict | FAULTY |`. */
export function plainRowField(row: string): Field | undefined {
  const [label, ...values] = cellsOf(row);
  return fieldOf(`${label}: ${values.join(" - ")}`);
}

/** GitHub-flavoured Markdown. Every piece of text is escaped, so nothing that a user wrote becomes markup. */
import { type Block, cellText, type List, type Table } from "./document.js";
import { markdownText } from "./markdown-text.js";
import type { Report } from "./model.js";
import { writeUp } from "./write-up.js";

function tableLines({ head, rows }: Table): string[] {
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  const body = rows.map((row) => head.map((_, column) => markdownText(cellText(row[column] ?? ""))));
  return [head.map(markdownText), head.map(() => "---"), ...body].map(line);
}

function listLines({ items }: List): string[] {
  return items.map(({ lead, text }) => `- ${lead ? `**${markdownText(lead)}** ` : ""}${markdownText(text)}`);
}

function paragraphsOf(block: Block): string[] {
  if (block.kind === "paragraph") return [markdownText(block.text)];
  const body = (block.kind === "table" ? tableLines(block) : listLines(block)).join("\n");
  return block.title ? [`### ${markdownText(block.title)}`, body] : [body];
}

export function reportMarkdown(report: Report): string {
  const { title, finding, sections, colophon } = writeUp(report);
  const body = sections.flatMap(({ title: heading, answer, blocks }) => [
    `## ${heading}`,
    ...(answer ? [markdownText(answer)] : []),
    ...blocks.flatMap(paragraphsOf),
  ]);
  return `${[`# ${markdownText(title)}`, `**${markdownText(finding)}**`, ...body, "---", colophon].join("\n\n")}\n`;
}

import type { Command } from "commander";
import type { TaskRecord } from "../../protocol/task.js";
import type { FilePreview, PreviewOptions } from "../../study/files/preview.js";
import { type Printing, printingCommand, running, wholeNumber, withReadOptions } from "../options.js";
import { hint, printLines, printText } from "../output.js";

interface Flags extends Omit<PreviewOptions, "files">, Printing {
  show: number;
}

export function addPreviewCommand(program: Command): void {
  const command = printingCommand(
    program,
    "preview <file...>",
    "show how a file is read; with --json, convert it to native records",
  );
  withReadOptions(command)
    .option("--show <count>", "how many records to show; --json prints them all", wholeNumber(0), 2)
    .action(async (files: string[], { json, show, ...flags }: Flags) => {
      const { preview } = await import("../../study/files/preview.js");
      const { renderFilePreview, renderRecord } = await import("../text/files.js");
      const previews: FilePreview[] = [];
      const notices: string[] = [];
      const { onNotice, ...run } = running();
      const records = preview({
        ...flags,
        ...run,
        files,
        onFile: (file) => previews.push(file),
        onNotice: (notice) => notices.push(notice),
      });
      if (json) {
        await printLines(records, (record) => JSON.stringify(record));
        for (const file of previews) hint(renderFilePreview(file));
      } else {
        const shown: TaskRecord[] = [];
        for await (const record of records) if (shown.length < show) shown.push(record);
        await printText([...previews.map(renderFilePreview), ...shown.map(renderRecord)].join("\n\n"));
      }
      for (const notice of notices) onNotice(notice);
    });
}

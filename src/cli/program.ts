/** Commands load their use cases only when they run, which keeps `--help` and `--version` quick. */
import { Command } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { addAdjudicationCommands } from "./commands/adjudication.js";
import { addAuditCommand } from "./commands/audit.js";
import { addCheckCommand } from "./commands/check.js";
import { addExportCommand } from "./commands/export.js";
import { addGenerateCommand } from "./commands/generate.js";
import { addPlayCommand } from "./commands/play.js";
import { addPreviewCommand } from "./commands/preview.js";
import { addRecordCommands } from "./commands/record.js";
import { addRelayCommands } from "./commands/relay.js";
import { addReportCommand } from "./commands/report.js";
import { addServeCommand } from "./commands/serve.js";
import { addStatusCommand } from "./commands/status.js";
import { addWorkerCommand } from "./commands/worker.js";
import { printable, showTransient, useStudy } from "./output.js";

export function createProgram(): Command {
  const program = new Command("corrigenda")
    .description(`${manifest.description}\n\nStart with: corrigenda audit FILE`)
    .version(manifest.version)
    .exitOverride()
    .showHelpAfterError("Add --help to see the options.")
    .configureOutput({ outputError: (text, write) => write(printable(text)) })
    .hook("preAction", (_, command) => useStudy(command.opts<{ study?: string }>().study))
    .hook("postAction", () => showTransient(""));
  addAuditCommand(program);
  addCheckCommand(program);
  addPreviewCommand(program);
  addStatusCommand(program);
  addAdjudicationCommands(program);
  addServeCommand(program);
  addReportCommand(program);
  addExportCommand(program);
  addRecordCommands(program);
  addPlayCommand(program);
  addRelayCommands(program);
  addGenerateCommand(program);
  addWorkerCommand(program);
  return program;
}

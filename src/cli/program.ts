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
import { refuseOldNode } from "./node-version.js";
import { printable, showTransient, useStudy } from "./output.js";

const GROUPS = {
  "Audit a data set:": [addAuditCommand, addCheckCommand, addPreviewCommand],
  "Adjudicate:": [addAdjudicationCommands, addServeCommand],
  "Read, publish and check the results:": [addStatusCommand, addReportCommand, addExportCommand, addRecordCommands],
  "Play the audit game, or run a round by hand:": [addPlayCommand, addGenerateCommand, addRelayCommands],
  "Other:": [addWorkerCommand],
};

export function createProgram(): Command {
  const program = new Command("corrigenda")
    .description(`${manifest.description}\n\nStart with: corrigenda audit FILE`)
    .version(manifest.version)
    .exitOverride()
    .showHelpAfterError("Add --help to see the options.")
    .configureOutput({ outputError: (text, write) => write(printable(text)) })
    .hook("preAction", refuseOldNode)
    .hook("preAction", (_, command) => useStudy(command.opts<{ study?: string }>().study))
    .hook("postAction", () => showTransient(""));
  for (const [heading, adders] of Object.entries(GROUPS)) {
    program.commandsGroup(heading);
    for (const add of adders) add(program);
  }
  return program.helpCommand("help [command]", "show a command's options");
}

import type { Command } from "commander";
import type { StudyOptions } from "../../study/options.js";
import { type Printing, studyCommand } from "../options.js";
import { printResult } from "../output.js";
import { renderStatus } from "../text/status.js";

export function addStatusCommand(program: Command): void {
  studyCommand(program, "status", "say where the study stands and what to do next").action(
    async (flags: StudyOptions & Printing) => {
      const { status } = await import("../../study/status.js");
      await printResult(flags, await status(flags), renderStatus);
    },
  );
}

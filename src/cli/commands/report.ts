import type { Command } from "commander";
import type { StudyOptions } from "../../study/options.js";
import { type Printing, studyCommand } from "../options.js";
import { printResult } from "../output.js";

export function addReportCommand(program: Command): void {
  studyCommand(program, "report", "say what the study shows, and what it does not").action(
    async (flags: StudyOptions & Printing) => {
      const { report } = await import("../../study/report/report.js");
      await printResult(flags, await report(flags), ({ finding }) => finding);
    },
  );
}

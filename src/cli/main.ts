#!/usr/bin/env node
import { exitCodeOf } from "./failure.js";
import { createProgram } from "./program.js";

// A reader that has seen enough, such as `head`, closes the pipe. The work goes on, so that nothing is left half done.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE" && stream === process.stdout) process.exitCode = exitCodeOf(error);
  });
}

createProgram()
  .parseAsync()
  .catch((error: unknown) => {
    process.exitCode = exitCodeOf(error);
  });

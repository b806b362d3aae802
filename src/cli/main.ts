#!/usr/bin/env node
import { exitCodeOf } from "./failure.js";
import { keepHeapSmallOnLongRuns } from "./heap.js";
import { watchOutput } from "./output.js";
import { createProgram } from "./program.js";

function fail(error: unknown): void {
  process.exitCode = exitCodeOf(error);
}

watchOutput(fail);
keepHeapSmallOnLongRuns();
createProgram().parseAsync().catch(fail);

import type { Command } from "commander";

export function addPreviewCommand(_program: Command): void {}

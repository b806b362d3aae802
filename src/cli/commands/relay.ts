import type { Command } from "commander";

export function addRelayCommands(_program: Command): void {}

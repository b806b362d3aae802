import { type Command, InvalidArgumentError, Option } from "commander";
import type { ServeOptions } from "../../server/index.js";
import type { StudyOptions } from "../../study/options.js";
import type { AddLinkOptions, Link } from "../../study/workbench/links.js";
import { type Printing, running, studyCommand, wholeNumber } from "../options.js";
import { columns, hint, inStudy, oneLine, printResult } from "../output.js";

function portNumber(text: string): number {
  const port = wholeNumber(0)(text);
  if (port <= 65_535) return port;
  throw new InvalidArgumentError("Give a port up to 65535.");
}

function renderLinks(links: Link[]): string {
  if (links.length === 0)
    return inStudy("There are no links. Make one: corrigenda link add human:NAME --role adjudicator");
  const rows = links.map(({ id, name, role, related, created }) => [
    id,
    oneLine(name, 40),
    related ? `${role} (related)` : role,
    created.slice(0, 10),
  ]);
  return columns([["ID", "ACTOR", "ROLE", "MADE"], ...rows]);
}

function addLinkCommands(program: Command): void {
  const link = program
    .command("link")
    .description("make, list and revoke participants' private links to the workbench");
  studyCommand(link, "add <actor>", "make a link for one actor in one role, and print it this once")
    .addOption(new Option("--role <role>").choices(["auditor", "adjudicator", "author"]).makeOptionMandatory())
    .option("--round <id>", "the round in which to enrol an auditor (default: every sealed round)")
    .option("--related", "the adjudicator maintains the data set, or is otherwise tied to a party")
    .option("--url <address>", "the workbench's address (default: where the study was last served)")
    .action(async (by: string, flags: AddLinkOptions & Printing) => {
      const { addLink } = await import("../../study/workbench/links.js");
      const made = await addLink({ ...flags, by });
      await printResult(flags, made, ({ url }) => url);
      hint(`Send this to ${oneLine(made.name)} alone. To revoke it: corrigenda link revoke ${made.id}`);
    });
  studyCommand(link, "list", "list the links, without their tokens").action(async (flags: StudyOptions & Printing) => {
    const { links } = await import("../../study/workbench/links.js");
    await printResult(flags, await links(flags), renderLinks);
  });
  studyCommand(link, "revoke <id>", "end a link at once").action(async (id: string, flags: StudyOptions & Printing) => {
    const { revokeLink } = await import("../../study/workbench/links.js");
    const revoked = await revokeLink({ ...flags, id });
    await printResult(flags, revoked, ({ name, role }) => `Revoked the ${role}'s link of ${oneLine(name)}.`);
  });
}

export function addServeCommand(program: Command): void {
  studyCommand(program, "serve", "open the study in a browser: relay, audit, adjudicate and read the report")
    .option("--port <n>", "the port, or 0 for any that is free (default: 4747)", portNumber)
    .option("--host <address>", "the address to listen on (default: 127.0.0.1, this machine only)")
    .option("--url <address>", "the address that participants use, behind a proxy or a tunnel")
    .option("--no-open", "do not open a browser")
    .action(async (flags: ServeOptions & Printing) => {
      const { serve } = await import("../../server/index.js");
      const open = flags.open && !flags.json && process.stdout.isTTY;
      const { url, origin, token } = await serve({ ...flags, ...running(), open });
      await printResult({}, { url, origin, token }, (serving) => (flags.json ? JSON.stringify(serving) : url));
      hint("This is the facilitator's link: keep it to yourself. Ctrl-C stops the workbench.");
    });
  addLinkCommands(program);
}

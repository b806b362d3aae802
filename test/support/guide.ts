import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./command.js";

export interface ShownCommand {
  line: string;
  args: string[];
  /** The file after `>`. */
  redirect?: string;
}

/** The `corrigenda` commands in a page's `sh` blocks, by the heading that they stand under. */
export function commandsIn(page: string) {
  const sections = readFileSync(join(ROOT, page), "utf8").split(/^## /m);
  return sections.map((section) => {
    const blocks = [...section.matchAll(/^```sh\n(.*?)^```/gms)].map(([, block]) => block.replaceAll("\\\n", ""));
    const commands = blocks
      .flatMap((block) => block.split("\n"))
      .filter((line) => line.startsWith("corrigenda "))
      .map((line): ShownCommand => {
        const words = [...line.matchAll(/"([^"]*)"|'([^']*)'|(#.*)|(\S+)/g)].flatMap(
          ([, double, single, , bare]) => double ?? single ?? bare ?? [],
        );
        const arrow = words.indexOf(">");
        return arrow < 0
          ? { line, args: words.slice(1) }
          : { line, args: words.slice(1, arrow), redirect: words[arrow + 1] };
      });
    return { heading: section.slice(0, section.indexOf("\n")), commands };
  });
}

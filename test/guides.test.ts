import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { ROOT, type Workspace, workspace } from "./support/command.js";
import { commandsIn } from "./support/guide.js";
import { answerPacket } from "./support/player.js";
import { standIn } from "./support/stand-in.js";

const PAGES = [
  "README.md",
  "CONTRIBUTING.md",
  "examples/README.md",
  ...readdirSync(join(ROOT, "docs")).flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
];
const textOf = (page: string) => readFileSync(join(ROOT, page), "utf8");
const shownIn = (page: string) => commandsIn(page).flatMap(({ commands }) => commands);
const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");

function newFolder(files = {}) {
  const space = workspace({ "test.jsonl": textOf("examples/worked-problems.jsonl"), ...files });
  cpSync(join(ROOT, "examples"), space.path("examples"), { recursive: true });
  return space;
}

interface Reader {
  /** The reader's own files, which the guide names. */
  files?: Record<string, string>;
  /** What the reader does by hand before a command. It may fill in the command's blanks. */
  before?: (space: Workspace, args: string[], lastOutput: string) => string[];
}

const ITEMS = "ITEM 1\nPROBLEM: Add.\nTEXT 1: 1 + 1 = 2.\nTEXT 2: 2 + 2 = 5.\n";
const KEY_IN_PROSE = "All of it is sound, I am sure.";

const READERS: Record<string, Reader> = {
  "docs/auditing.md": { files: { "benchmark.jsonl": textOf("examples/worked-problems.jsonl") } },
  "docs/game.md": {
    before(space, args) {
      if (args.includes("--reply")) space.write("reply.txt", answerPacket(space.read("relayed/vault/r1.packet.txt")));
      return args;
    },
  },
  "docs/kept-keys.md": {
    files: {
      "items.txt": ITEMS,
      "key.txt": "ITEM 1\nVERDICT: VALID\n",
      "task.md": "First 1 + 1 = 2, then 2 + 2 = 5.",
      "task.txt": ITEMS,
      "prompt.md": "Please check this argument.",
      "audit.md": "The second sum is off by one.",
      "audit.txt": "VERDICT: FAULTY\nSTEP 2: FAULTY - It is 4.",
      "key.md": `${KEY_IN_PROSE}\r\n`,
      "response.md": "You are right.",
      "response.txt": "RESPONSE: ACCEPT\nREASON: It is 4.",
    },
    before(_space, args, lastOutput) {
      const hash = args.includes("--past") ? sha256(KEY_IN_PROSE) : /[0-9a-f]{64}/.exec(lastOutput)?.[0];
      return args.map((word) => (word === "HASH" ? hash : word));
    },
  },
};

/** It goes on from the study that the guide to auditing makes. */
const SEQUEL = "docs/verifying.md";
const OPTIONS_OF_OTHER_TOOLS = ["--log_samples", "--repeat"];

describe.concurrent("a reader can follow", () => {
  const guides = PAGES.filter((page) => page !== "examples/README.md" && shownIn(page).length > 0);
  test.for(guides)("%s", async (page, { onTestFinished }) => {
    const pages = page === SEQUEL ? ["docs/auditing.md", page] : [page];
    const { files, before } = READERS[pages[0]] ?? {};
    const space = newFolder(files);
    const models = await standIn(({ prompt }) => answerPacket(prompt));
    onTestFinished(models.close);
    let output = "";
    for (const { line, args, redirect } of pages.flatMap(shownIn)) {
      const { child, done } = space.start(before?.(space, args, output) ?? args, { env: models.env });
      if (args[0] === "serve") child.stdout.once("data", () => child.kill("SIGINT"));
      const { code, stdout, stderr } = await done;
      const isWaiting = code === 3 && /^play|--batch-out|--sample/.test(args.join(" ")) && !stderr.includes("error");
      const hasFindings = code === 1 && args[0] === "check" && !args.includes("--errata");
      expect(code === 0 || isWaiting || hasFindings, `${line}\nexited with ${code}: ${stderr}`).toBe(true);
      if (redirect) space.write(redirect, stdout);
      output = stdout;
    }
  });
});

test("the library's examples print what their comments say", () => {
  const space = newFolder();
  mkdirSync(space.path("node_modules"));
  symlinkSync(ROOT, space.path("node_modules", "corrigenda"), "junction");
  const examples = [...textOf("docs/library.md").matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code);
  expect(examples).not.toEqual([]);
  for (const code of examples) {
    space.write("example.mjs", code);
    const { stdout, stderr } = spawnSync(process.execPath, ["example.mjs"], { cwd: space.folder, encoding: "utf8" });
    expect([stdout, stderr]).toEqual([`${/console\.log.* \/\/ (.*)/.exec(code)[1]}\n`, ""]);
  }
});

test("the README shows what the example really prints", async () => {
  const { stdout } = await newFolder().ok(["audit", "examples/worked-problems.jsonl", "--study", "example-study"]);
  const unsalted = (text: string) => text.replace(/SHA-256 \w+/, "");
  for (const excerpt of /^```text\n(.*?)^```/ms.exec(textOf("README.md"))[1].split("[…]\n"))
    expect(unsalted(stdout)).toContain(unsalted(excerpt));
});

test("the manual names every command, and no option that does not exist", async () => {
  const space = workspace();
  const commandsOf = (help: string) =>
    [...help.matchAll(/^ {2}(?!help)([a-z][a-z-]+)(?: \[| <| {2})/gm)].map(([, name]) => name);
  const helpOf = async (...command: string[]): Promise<string[]> => {
    const { stdout } = await space.ok([...command, "--help"]);
    return [stdout, ...(await Promise.all(commandsOf(stdout).map((name) => helpOf(...command, name)))).flat()];
  };
  const helps = await helpOf();
  for (const name of commandsOf(helps[0])) expect(textOf("docs/commands.md")).toContain(`\`${name}`);
  const optionsIn = (text: string) => text.match(/(?<![\w-])--[a-z][\w-]+/g) ?? [];
  const known = new Set([...optionsIn(helps.join("\n")), ...OPTIONS_OF_OTHER_TOOLS]);
  const ours = new RegExp(
    `(?:^corrigenda |\`corrigenda |\`(?=--|(?:${commandsOf(helps[0]).join("|")}) ))[^\`\n]*`,
    "gm",
  );
  for (const page of PAGES) {
    const named = optionsIn(textOf(page).match(ours)?.join(" ") ?? "");
    expect(
      named.filter((option) => !known.has(option)),
      page,
    ).toEqual([]);
  }
});

test.each(PAGES)("every link in %s leads somewhere", (page) => {
  const anchorOf = (heading: string) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  const broken = [...textOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    if (!existsSync(join(ROOT, target))) return true;
    return anchor && ![...textOf(target).matchAll(/^#+ (.*)/gm)].some(([, heading]) => anchorOf(heading) === anchor);
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

import { readdirSync, readFileSync, statSync } from "node:fs";
import { jsonLines, type Workspace, workspace } from "./command.js";
import { ledgerLines } from "./ledger.js";

export const MARKER = "zebra-marker";

/** Six short items. Those named in `faulty` have a defect in step 2. */
export const sixItems = (faulty: number[] = [2, 5]) =>
  [1, 2, 3, 4, 5, 6].map((number) => ({
    id: `a${number}`,
    problem: `Problem number ${number}.`,
    steps: ["A premise.", `An inference about ${number}.`, "A conclusion."],
    verdict: faulty.includes(number) ? "FAULTY" : "VALID",
    defects: faulty.includes(number) ? [{ step: 2, note: `${MARKER} does not follow`, repair: "Prove it." }] : [],
  }));

export const chain = {
  id: "c1",
  problem: "Show that the set is open.",
  steps: Array.from({ length: 20 }, (_, index) => `Claim ${index + 1} holds.`),
  verdict: "FAULTY",
  defects: [{ step: 11, note: "An infinite intersection." }],
};

export async function sealed(records: unknown[] = sixItems(), files: Record<string, string> = {}) {
  const space = workspace({ "task.jsonl": jsonLines(records), ...files });
  await space.ok(["seal", "task.jsonl", "--author", "relay:Sol"]);
  return space;
}

export const packetFor = (space: Workspace, who = "relay:Opus", ...flags: string[]) =>
  space.json(["packet", "r1", "--for", who, ...flags]);

export async function submit(space: Workspace, input: string, who = "relay:Opus", ...flags: string[]) {
  const result = await space.run(["submit", "r1", "-", "--from", who, "--json", ...flags], { input });
  return { ...result, reading: result.stdout ? JSON.parse(result.stdout) : undefined };
}

/** A reply that faults step 2 of the problems with these numbers. */
export const auditOf = (items: { label: number; problem: string }[], faulty = [2, 5]) =>
  items
    .map(({ label, problem }) =>
      faulty.includes(Number(/\d+/.exec(problem)?.[0]))
        ? `ITEM ${label}\nVERDICT: FAULTY\nCONFIDENCE: 90%\nSTEP 2: FAULTY - a gap.`
        : `ITEM ${label}\nVERDICT: VALID\nCONFIDENCE: 80%`,
    )
    .join("\n\n");

export const entriesOf = (space: Workspace, type?: string) =>
  ledgerLines(space.path("study", "ledger.db"))
    .map((line) => JSON.parse(line))
    .filter((entry) => !type || entry.type === type);

/** The ledger and the vault, to show that a command wrote nothing. */
export function stateOf(space: Workspace) {
  const vault = readdirSync(space.path("study", "vault")).map((name) => space.path("study", "vault", name));
  return [
    entriesOf(space),
    vault.filter((path) => statSync(path).isFile()).map((path) => [path, readFileSync(path, "latin1")]),
  ];
}

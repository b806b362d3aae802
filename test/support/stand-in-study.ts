/** A workspace beside a stand-in server, with every provider pointed at it. */
import { DatabaseSync } from "node:sqlite";
import { onTestFinished } from "vitest";
import { jsonLines, type Workspace, workspace } from "./command.js";
import { standIn } from "./stand-in.js";
import type { Json } from "./stand-in-dialects.js";
import { fallible, workedItems } from "./stand-in-models.js";

export function entriesOf(space: Workspace, type: string): Json[] {
  const database = new DatabaseSync(space.path("study", "ledger.db"));
  const rows = database.prepare("SELECT line FROM entries WHERE type = ? ORDER BY seq").all(type);
  database.close();
  return rows.map(({ line }: Json) => JSON.parse(line));
}

/** What must be the same however the calls were carried. Spot checks are drawn afresh in each study. */
export async function findingsOf(space: Workspace) {
  const [report, disputes] = await Promise.all([space.json(["report"]), space.json(["disputes"])]);
  return {
    auditors: report.auditors.map(({ answered, noVerdict, vsSealedKey, vsAdjudicatedKey }: Json) => ({
      answered,
      noVerdict,
      vsSealedKey,
      vsAdjudicatedKey,
    })),
    disputes: disputes
      .filter(({ kind }: Json) => kind !== "spot-check")
      .map(({ item, step, kind, status }: Json) => `${item} ${step} ${kind} ${status}`)
      .sort(),
  };
}

export async function studyWithModels(
  items: number | unknown[],
  answer: Parameters<typeof standIn>[0] = fallible,
  options?: Parameters<typeof standIn>[1],
) {
  const server = await standIn(answer, options);
  onTestFinished(server.close);
  const space = workspace({ "task.jsonl": jsonLines(typeof items === "number" ? workedItems(items) : items) });
  const start = (args: string[], env: Record<string, string | undefined> = {}) =>
    space.start(["audit", "task.jsonl", "--json", ...args], { env: { ...server.env, ...env } });
  async function audit(args: string[], env?: Record<string, string | undefined>) {
    const run = await start(args, env).done;
    const result = run.stdout ? JSON.parse(run.stdout) : undefined;
    const models = result?.auditors?.filter(({ name }: Json) => name !== "checker");
    return { ...run, result, models, model: models?.[0] };
  }
  const local = `compatible:local@${server.origin}/v1`;
  return { server, space, start, audit, local, entries: (type: string) => entriesOf(space, type) };
}

/** `rule` with no id: one question after another, as an adjudicator may see them. It also reads answers from a pipe. */
import { createInterface } from "node:readline";
import { CorrigendaError } from "../protocol/errors.js";
import type { DisputeView } from "../protocol/views.js";
import { counted } from "../protocol/wording.js";
import { type DocketOptions, docket, question } from "../study/adjudication/docket.js";
import type { StatedFinding } from "../study/adjudication/findings.js";
import { rule } from "../study/adjudication/rule.js";
import { EXIT_CODES } from "./failure.js";
import { columns, hint, indent, printText } from "./output.js";
import { caseRows, describeOutcome, renderItem } from "./text/disputes.js";

type WalkOptions = DocketOptions & { related?: boolean };
type Ask = (prompt: string) => Promise<string>;

class Quit extends Error {}

function renderQuestion(view: DisputeView, place: string): string {
  const heading = `\n${view.id} (${place})${view.kind === "spot-check" ? ", a spot check: judge it afresh" : ""}`;
  const rows = columns(caseRows(view, Number.POSITIVE_INFINITY));
  return [heading, renderItem(view.item, view.step), rows && indent(rows), view.question].filter(Boolean).join("\n");
}

async function askSteps(count: number, ask: Ask): Promise<number[]> {
  const steps = (await ask(`Faulty steps, from 1 to ${count}:`)).match(/\d+/g)?.map(Number) ?? [];
  return steps.every((step) => step >= 1 && step <= count) ? steps : askSteps(count, ask);
}

/** Undefined skips the question. */
async function askFinding(view: DisputeView, ask: Ask): Promise<StatedFinding | undefined> {
  const { item, step } = view;
  const findings = [
    ...(item.steps ? ["faulty", "valid"] : ["give the answer"]),
    "ambiguous",
    "unresolved",
    "skip",
    "quit",
  ];
  const typed = (await ask(`${findings.map((word) => `[${word[0]}]${word.slice(1)}`).join("  ")}:`)).toLowerCase();
  const finding = typed && findings.find((word) => word.startsWith(typed));
  if (!finding) return askFinding(view, ask);
  if (finding === "quit") throw new Quit();
  if (finding === "skip") return undefined;
  if (finding === "give the answer")
    return { answers: (await ask("Answer (several with ; between them):")).split(";") };
  if (finding !== "faulty" || step !== null) return { finding };
  return { finding, steps: await askSteps(item.steps?.length ?? 0, ask) };
}

/** Returns whether a ruling was recorded. */
async function hear(view: DisputeView, options: WalkOptions, ask: Ask): Promise<boolean> {
  const stated = await askFinding(view, ask);
  if (!stated) return false;
  try {
    const ruled = await rule({ ...options, ...stated, dispute: view.id, reason: await ask("Reason:") });
    await printText(
      `Recorded. ${view.id}: ${ruled.awaitedRulings > 0 ? "waits for the rest of the panel" : describeOutcome(ruled)}`,
    );
    return true;
  } catch (error) {
    if (!(error instanceof CorrigendaError) || error.kind !== "input") throw error;
    hint(error.message);
    return error.code === "ALREADY_RULED" ? false : hear(view, options, ask);
  }
}

export async function walkThroughDisputes({ study, by, spotChecks, related }: WalkOptions): Promise<void> {
  const options = { study, by, spotChecks, related };
  let waiting = await docket(options);
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const lines = terminal[Symbol.asyncIterator]();
  let isClosed = false;
  terminal.on("SIGINT", () => terminal.close()).on("close", () => (isClosed = true));
  const ask: Ask = async (prompt) => {
    terminal.setPrompt(`${prompt} `);
    if (!isClosed) terminal.prompt();
    const { value, done } = await lines.next();
    if (done) throw new Quit();
    return value.trim();
  };
  const seen = new Set<string>();
  let ruled = 0;
  try {
    // Rulings can raise further questions, so the docket is read again at its end.
    for (; waiting.length > 0; waiting = (await docket(options)).filter((id) => !seen.has(id))) {
      for (const [index, dispute] of waiting.entries()) {
        seen.add(dispute);
        const view = await question({ ...options, dispute });
        if (view.standing === "ruled") continue;
        await printText(renderQuestion(view, `${index + 1} of ${waiting.length}`));
        if (await hear(view, options, ask)) ruled += 1;
      }
    }
  } catch (error) {
    if (!(error instanceof Quit)) throw error;
    if (!process.stdin.isTTY && isClosed) process.exitCode = EXIT_CODES.unfinished;
  } finally {
    terminal.close();
  }
  hint(
    `\n${counted(ruled, "ruling")} recorded; ${(await docket(options)).length} left for you. See the study: corrigenda status`,
  );
}

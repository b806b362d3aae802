/**
 * Files the answers that logs hold. An answer with its score gives the key away, so until reveal they wait in the
 * vault, as JSON Lines: a line for each record of the round, in source order.
 */
import type { RecordedAnswer } from "../../datasets/types.js";
import { readRevealedKey } from "../../ledger/key-store.js";
import type { Ledger } from "../../ledger/ledger.js";
import type { Transaction } from "../../ledger/transaction.js";
import type { Vault } from "../../ledger/vault.js";
import { type KeyLine, readKeyFile } from "../../protocol/key-file.js";
import { actorNamed } from "../../protocol/roster.js";
import { roundNamed } from "../../protocol/state.js";
import { progressCounter, type RunOptions } from "../options.js";
import { EarlierItems } from "./earlier-items.js";
import { LogFiler } from "./log-filer.js";

type Answers = readonly (readonly RecordedAnswer[])[];

const heldName = (round: string): string => `${round}.logs.jsonl`;

function heldAnswers(vault: Vault, round: string): RecordedAnswer[][] {
  const bytes = vault.has(heldName(round)) ? vault.read(heldName(round)) : Buffer.alloc(0);
  const held: RecordedAnswer[][] = [];
  for (let start = 0, end = bytes.indexOf(10); end >= 0; start = end + 1, end = bytes.indexOf(10, start))
    held.push(JSON.parse(bytes.toString("utf8", start, end)));
  return held;
}

function hold(vault: Vault, round: string, answers: Answers): void {
  const held = heldAnswers(vault, round);
  const lines = answers.map((given, index) => {
    const earlier = held[index] ?? [];
    const added = given.filter(({ run }) => !earlier.some((other) => other.run === run));
    return Buffer.from(`${JSON.stringify([...earlier, ...added])}\n`);
  });
  vault.write(heldName(round), Buffer.concat(lines));
}

/** Call it in the transaction that reveals `round`: files what was held, and what an earlier release had. */
export function releaseLoggedAnswers(
  transaction: Transaction,
  round: string,
  lines: KeyLine[],
  options: RunOptions,
): void {
  const { study, vault } = transaction;
  const earlier = study.rounds.find(({ id }) => id === roundNamed(study, round).seal.supersedes);
  const hadLogs = earlier?.auditors.some(({ actor }) => actorNamed(study, actor).channel === "log");
  const items = earlier && hadLogs ? new EarlierItems(transaction, earlier.id) : undefined;
  const held = heldAnswers(vault, round);
  if (!items && held.length === 0) return;
  const filer = new LogFiler(transaction, round, options);
  const tick = progressCounter(options, "Filing logs", lines.length);
  for (const [index, line] of lines.entries()) {
    if (items) filer.carry(line, items);
    filer.file(line.label, held[index] ?? []);
    tick();
  }
}

/** `answers` has a list for each record of the round, in source order. */
export async function takeLoggedAnswers(
  ledger: Ledger,
  round: string,
  answers: Answers,
  options: RunOptions,
): Promise<void> {
  if (!answers.some((given) => given.length > 0)) return;
  await ledger.write((transaction) => {
    const key = roundNamed(transaction.study, round).reveal && readRevealedKey(ledger.folder, round);
    if (!key) return hold(transaction.vault, round, answers);
    const filer = new LogFiler(transaction, round, options);
    const tick = progressCounter(options, "Filing logs", answers.length);
    for (const [index, { label }] of readKeyFile(key).lines.entries()) {
      filer.file(label, answers[index] ?? []);
      tick();
    }
  });
}

import { randomBytes, randomInt } from "node:crypto";
import { sealedKeyName } from "../../ledger/key-store.js";
import type { Transaction } from "../../ledger/transaction.js";
import type { Actor } from "../../protocol/actor.js";
import { commitTo } from "../../protocol/commitment.js";
import type { Body } from "../../protocol/entries.js";
import { CorrigendaError } from "../../protocol/errors.js";
import { type Provenance, writeKeyFile } from "../../protocol/key-file.js";
import { LIMITS } from "../../protocol/limits.js";
import { contentHash, type KeyedItem } from "../../protocol/records.js";
import { checkRoundId } from "../../protocol/rules/setup.js";
import { currentRounds, type Round, roundNamed } from "../../protocol/state.js";
import type { Item } from "../../protocol/task.js";
import { withCommas } from "../../protocol/wording.js";
import { nextRoundId } from "../../protocol/work.js";
import { originalFinder } from "../generate/arms.js";
import { progressCounter, type RunOptions } from "../options.js";
import { join } from "./joining.js";

type Seal = Body<"seal">;

export interface RoundTerms
  extends Partial<Pick<Seal, "round" | "format" | "past" | "scheduled" | "companion" | "checkerOnly" | "supersedes">> {
  author: Actor | string;
}

/** From this length on, an item is audited as a chain: with a status for every step. */
const SHORTEST_CHAIN = 12;

export function checkRoundSize(items: number): void {
  if (items <= LIMITS.itemsPerRound) return;
  throw new CorrigendaError(
    "TOO_MANY_ITEMS",
    `A round holds at most ${withCommas(LIMITS.itemsPerRound)} items, and this task has more.`,
    "Split it into several files and audit each, or use `corrigenda check`, which has no such limit.",
  );
}

/** Whoever wrote or audited an item in one round is a party to it in any other. */
function overlapsOf(
  transaction: Transaction,
  { companion, supersedes }: RoundTerms,
  items: readonly Item[],
): string[] | undefined {
  const others = currentRounds(transaction.study).filter(({ id }) => id !== companion && id !== supersedes);
  if (others.length === 0) return undefined;
  const problems = new Set(items.map(({ problem }) => problem));
  const hashes = new Set(items.map(contentHash));
  const overlapping = others.filter(({ id }) => {
    for (const { item } of transaction.dossiers(id))
      if (problems.has(item.problem) && hashes.has(contentHash(item))) return true;
    return false;
  });
  return overlapping.length > 0 ? overlapping.map(({ id }) => id) : undefined;
}

/** Records a commitment and its items, in the order given. For a key that its author keeps, this is the whole seal. */
export function recordRound(
  transaction: Transaction,
  terms: RoundTerms & Pick<Seal, "commitment" | "custody">,
  items: readonly Item[],
  options: RunOptions = {},
  originals: readonly Body<"item">["original"][] = [],
): Round {
  checkRoundSize(items.length);
  const round = terms.round ?? nextRoundId(transaction.study);
  const isChain = items.every(({ steps = [] }) => steps.length >= SHORTEST_CHAIN);
  transaction.append({
    ...terms,
    type: "seal",
    round,
    kind: items[0]?.steps ? "reasoning" : "answer",
    format: terms.format ?? (isChain ? "chain" : "short"),
    author: join(transaction, terms.author).name,
    items: items.length,
    overlaps: overlapsOf(transaction, terms, items),
  });
  const tick = progressCounter(options, "Sealing", items.length);
  for (const [index, item] of items.entries()) {
    transaction.append({ type: "item", round, label: index + 1, item, original: originals[index] });
    tick();
  }
  return roundNamed(transaction.study, round);
}

/** The labels 1 to `count` in a secret random order, because file order can give the key away. */
function shuffledLabels(count: number): number[] {
  const labels: number[] = [];
  for (let label = 1; label <= count; label++) {
    const place = randomInt(label);
    labels.push(labels[place] ?? label);
    labels[place] = label;
  }
  return labels;
}

/** Shuffles and relabels the items, writes their key into the vault, and records its commitment. */
export function sealRound(
  transaction: Transaction,
  terms: RoundTerms,
  keyed: readonly KeyedItem[],
  provenance: Provenance = {},
  options: RunOptions = {},
): Round {
  const round = terms.round ?? nextRoundId(transaction.study);
  // Before any file is named after it: an id that is taken would overwrite a sealed key.
  checkRoundId(transaction.study, round);
  const labels = shuffledLabels(keyed.length);
  const items = new Array<Item>(keyed.length);
  const originalOf = originalFinder(transaction, terms.companion, options);
  const originals: Body<"item">["original"][] = [];
  const lines = keyed.map(({ item, key, origin }, index) => {
    const label = labels[index] ?? 0;
    items[label - 1] = item;
    originals[label - 1] = originalOf(origin);
    return { label, key, origin };
  });
  const bytes = writeKeyFile({ ...provenance, round, salt: randomBytes(32).toString("hex"), lines }, items);
  const { vault } = transaction;
  vault.write(sealedKeyName(round), bytes);
  if (!vault.read(sealedKeyName(round)).equals(bytes)) {
    const message = `The key of round ${round} read back differently from how it was written, so it was not sealed.`;
    throw new CorrigendaError("ROUND_TRIP_FAILED", message, "Put the study on another disk with --study.");
  }
  return recordRound(
    transaction,
    { ...terms, round, commitment: commitTo(bytes), custody: "vault" },
    items,
    options,
    originals,
  );
}

/** Auditors against each other, on the items that they share. Each gives one verdict an item, so items are independent. */
import { sameValue } from "../../protocol/answer-value.js";
import { agreesWith, type Outcome } from "../../protocol/audit.js";
import type { Key } from "../../protocol/task.js";
import { AlphaTally, mcNemar } from "../../stats/agreement.js";
import { wilson } from "../../stats/rate.js";
import type { Comparison, PairedCounts, Results } from "../model.js";
import type { RevealedItem } from "../revealed-item.js";
import { stepsFaultedIn } from "./measures.js";

function verdictOrAnswer(outcome: Outcome): string {
  if (outcome.status !== "judged") return "VALID";
  return "verdict" in outcome.audit ? outcome.audit.verdict : (outcome.audit.answer?.value ?? "no single answer");
}

/** Answers that are equal in value take the spelling of the first of them. */
function responsesIn(outcomes: (Outcome | undefined)[]): (string | undefined)[] {
  const spellings: string[] = [];
  return outcomes.map((outcome) => {
    if (!outcome) return undefined;
    const response = verdictOrAnswer(outcome);
    const earlier = spellings.find((spelling) => sameValue(spelling, response));
    if (earlier === undefined) spellings.push(response);
    return earlier ?? response;
  });
}

const [ABSENT, AGREES] = [-2, -1];
const [BOTH, ONLY_FIRST, ONLY_SECOND, DIFFERENT_ERRORS, SAME_ERROR, CELLS] = [0, 1, 2, 3, 4, 5];

/** For each auditor: absent, agreeing with the key, or a number that those who make the same error share. */
function positionsOf(key: Key, outcomes: (Outcome | undefined)[], responses: (string | undefined)[]): number[] {
  const errors: string[] = [];
  return outcomes.map((outcome, index) => {
    if (!outcome) return ABSENT;
    if (agreesWith(key, outcome)) return AGREES;
    const error = `${responses[index]} ${stepsFaultedIn(outcome)[0]}`;
    return errors.includes(error) ? errors.indexOf(error) : errors.push(error) - 1;
  });
}

function cellOf(first: number, second: number): number {
  if (first === AGREES) return second === AGREES ? BOTH : ONLY_FIRST;
  if (second === AGREES) return ONLY_SECOND;
  return first === second ? SAME_ERROR : DIFFERENT_ERRORS;
}

/** A flat table, because the pairs of a leaderboard's models are many. */
class PairTable {
  private readonly cells: Uint32Array;

  constructor(private readonly size: number) {
    this.cells = new Uint32Array(size * size * CELLS);
  }

  addItem(positions: number[]): void {
    const { cells, size } = this;
    for (let first = 0; first < size; first++) {
      const own = positions[first] ?? ABSENT;
      for (let second = first + 1; second < size && own !== ABSENT; second++) {
        const other = positions[second] ?? ABSENT;
        const cell = (first * size + second) * CELLS + cellOf(own, other);
        if (other !== ABSENT) cells[cell] = (cells[cell] ?? 0) + 1;
      }
    }
  }

  counts(first: number, second: number): PairedCounts {
    const row = this.cells.subarray((first * this.size + second) * CELLS);
    const [both = 0, onlyFirstAgrees = 0, onlySecondAgrees = 0, different = 0, same = 0] = row;
    const neither = different + same;
    const items = both + onlyFirstAgrees + onlySecondAgrees + neither;
    return {
      onlyFirstAgrees,
      onlySecondAgrees,
      p: mcNemar(onlyFirstAgrees, onlySecondAgrees),
      bothDisagree: wilson(neither, items),
      expectedByChance: ((neither + onlyFirstAgrees) * (neither + onlySecondAgrees)) / (items || 1),
      sameError: wilson(same, neither),
    };
  }
}

export class ComparisonTally {
  private readonly sealed: PairTable;
  private readonly adjudicated: PairTable;
  private readonly alphas = { reasoning: new AlphaTally(), answer: new AlphaTally() };

  constructor(private readonly auditors: { name: string; channel: string }[]) {
    this.sealed = new PairTable(auditors.length);
    this.adjudicated = new PairTable(auditors.length);
  }

  /** `outcomes` is in the order of the auditors. */
  addItem({ round, sealed, adjudicated }: RevealedItem, outcomes: (Outcome | undefined)[]): void {
    if (outcomes.length < 2) return;
    const responses = responsesIn(outcomes);
    const positions = positionsOf(sealed, outcomes, responses);
    this.sealed.addItem(positions);
    this.adjudicated.addItem(
      adjudicated.key === sealed ? positions : positionsOf(adjudicated.key, outcomes, responses),
    );
    const rated = responses.filter((_, index) => this.auditors[index]?.channel !== "checker");
    this.alphas[round.seal.kind].addUnit(rated.filter((response) => response !== undefined));
  }

  comparisons(): Comparison[] {
    return this.auditors.flatMap(({ name: first }, row) =>
      this.auditors.flatMap(({ name: second }, column) => {
        if (column <= row) return [];
        const [vsSealedKey, vsAdjudicatedKey] = [this.sealed.counts(row, column), this.adjudicated.counts(row, column)];
        const items = vsSealedKey.bothDisagree.of;
        return items > 0 ? [{ first, second, items, vsSealedKey, vsAdjudicatedKey }] : [];
      }),
    );
  }

  agreement(): Results["agreement"] {
    return (["reasoning", "answer"] as const)
      .map((kind) => ({ kind, items: this.alphas[kind].units, alpha: this.alphas[kind].alpha() }))
      .filter(({ items }) => items > 0);
  }
}

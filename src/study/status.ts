import type { Snapshot } from "../ledger/snapshot.js";
import { type Channel, isManual } from "../protocol/actor.js";
import type { Timing } from "../protocol/audit.js";
import type { Commitment, CommitmentStatus } from "../protocol/commitment.js";
import { actorNamed } from "../protocol/roster.js";
import type { DisputeTally, Round, Study } from "../protocol/state.js";
import type { RoundKind } from "../protocol/task.js";
import type { Spending } from "../protocol/traffic.js";
import { counted, shellWord } from "../protocol/wording.js";
import { auditsOwed, type Work, workOwed } from "../protocol/work.js";
import { readStudy } from "./context.js";
import type { StudyOptions } from "./options.js";

export interface AuditorStatus {
  name: string;
  channel: Channel;
  answered: number;
  noVerdict: number;
  owed: number;
  closedOut: string | null;
  timings: Timing[];
}

export interface RoundStatus {
  id: string;
  kind: RoundKind;
  items: number;
  author: string;
  stage: "sealed" | "auditing" | "audited" | "withheld" | "disputed" | "ruled";
  /** Did the key stay unchanged? */
  commitment: Commitment & { status: CommitmentStatus };
  /** Was the key right? Items amended so far; null before reveal. */
  amended: Round["amended"] | null;
  auditors: AuditorStatus[];
  checked: Round["checked"];
  disputes: DisputeTally;
  spotChecks: DisputeTally;
  /** Disputes and spot checks that were ruled `unresolved`. */
  unresolved: number;
  /** The files that it was read from, once it is revealed. */
  sources: string[];
  /** The date of a retrospective round. */
  past: string | null;
  supersededBy: string | null;
}

export interface NextStep {
  kind: Work["kind"];
  round: string;
  actor: string | null;
  count: number;
  text: string;
  command: string;
}

export interface Status {
  study: { id: string; title: string | null; entries: number; head: string; deviations: number };
  rounds: RoundStatus[];
  spending: Spending[];
  /** The work still owed, in order. */
  next: NextStep[];
}

function stageOf(round: Round, auditors: AuditorStatus[]): RoundStatus["stage"] {
  if (round.reveal)
    return round.disputes.open + round.disputes.conceded + round.spotChecks.open > 0 ? "disputed" : "ruled";
  if (round.withheld) return "withheld";
  if (auditors.length === 0) return "sealed";
  return auditors.some(({ owed }) => owed > 0) ? "auditing" : "audited";
}

export function roundStatus(study: Study, round: Round): RoundStatus {
  const { id, seal, reveal, checked, disputes, spotChecks, unresolved } = round;
  const owing = auditsOwed(study, round);
  const actors = [...round.auditors.map(({ actor }) => actorNamed(study, actor)), ...owing.map(({ actor }) => actor)];
  const auditors = [...new Map(actors.map((actor) => [actor.name, actor])).values()].map(
    ({ name, channel }): AuditorStatus => {
      const {
        answered = 0,
        noVerdict = 0,
        closedOut = null,
        timings = [],
      } = round.auditors.find(({ actor }) => actor === name) ?? {};
      return {
        name,
        channel,
        answered,
        noVerdict,
        owed: owing.find(({ actor }) => actor.name === name)?.count ?? 0,
        closedOut,
        timings,
      };
    },
  );
  return {
    id,
    kind: seal.kind,
    items: seal.items,
    author: seal.author,
    stage: stageOf(round, auditors),
    commitment: { ...seal.commitment, status: round.status },
    amended: reveal ? round.amended : null,
    auditors,
    checked,
    disputes,
    spotChecks,
    unresolved,
    sources: reveal?.sources?.map(({ name }) => name) ?? [],
    past: seal.past ?? null,
    supersededBy: study.rounds.find((other) => other.seal.supersedes === id)?.id ?? null,
  };
}

function advise(work: Work, { seal }: Partial<Round>): [text: string, command: string] {
  const { round } = work;
  const byHand = (name: string): string => (seal?.scheduled ? "play" : `packet ${round} --for ${shellWord(name)}`);
  switch (work.kind) {
    case "author":
      return [`${work.actor.name} writes round ${round}.`, "play"];
    case "audit": {
      const { actor, count } = work;
      const resume = seal?.author === "source" ? "audit FILE" : seal?.scheduled ? "play" : `reveal ${round}`;
      return [
        `${actor.name} owes ${counted(count, "audit")} in round ${round}.`,
        isManual(actor) ? byHand(actor.name) : resume,
      ];
    }
    case "nonce":
      return [`Round ${round} needs an outsider's nonce.`, `reveal ${round} --nonce TEXT --nonce-from NAME`];
    case "reveal":
      return [`Round ${round} can be revealed.`, `reveal ${round}${seal?.custody === "vault" ? "" : " --key FILE"}`];
    case "respond":
      return [
        `${work.actor.name} may accept or contest ${counted(work.count, "dispute")} of round ${round}.`,
        byHand(work.actor.name),
      ];
    case "rule":
      return [`Round ${round} has ${counted(work.count, "dispute")} with no ruling.`, "rule --by human:YOUR-NAME"];
    case "spot-check":
      return [
        `Round ${round} has ${counted(work.count, "spot check")} to judge, for an estimate of the error rate.`,
        "rule --spot-checks --by human:YOUR-NAME",
      ];
  }
}

export function nextSteps(study: Study): NextStep[] {
  return workOwed(study).map((work) => {
    const round = study.rounds.find(({ id }) => id === work.round);
    const [text, command] = advise(work, round ?? {});
    const steps = {
      kind: work.kind,
      round: work.round,
      actor: "actor" in work ? work.actor.name : null,
      count: "count" in work ? work.count : 1,
      text,
    };
    if (work.kind !== "reveal" || round?.auditors.length) return { ...steps, command: `corrigenda ${command}` };
    return {
      ...steps,
      text: `Round ${work.round} is sealed and has no auditor yet.`,
      command: `corrigenda packet ${work.round} --for relay:NAME`,
    };
  });
}

export function statusOf({ study, receipt }: Snapshot): Status {
  return {
    study: {
      id: study.id,
      title: study.plan.title ?? null,
      entries: receipt.seq,
      head: receipt.hash,
      deviations: study.deviations.length,
    },
    rounds: study.rounds.map((round) => roundStatus(study, round)),
    spending: study.spending,
    next: nextSteps(study),
  };
}

/** Where the study stands and what to do next. It reads no item. */
export function status(options: StudyOptions = {}): Promise<Status> {
  return readStudy(options, statusOf);
}

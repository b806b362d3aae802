/** The audit game: players author and audit in turn, by the plan's schedule. */
import type { Input } from "../../datasets/index.js";
import type { Ledger } from "../../ledger/ledger.js";
import type { Transaction } from "../../ledger/transaction.js";
import { isManual } from "../../protocol/actor.js";
import { sameJson } from "../../protocol/canonical.js";
import { CorrigendaError } from "../../protocol/errors.js";
import type { Plan } from "../../protocol/plan.js";
import { plannedActors } from "../../protocol/roster.js";
import { roundNamed } from "../../protocol/state.js";
import { shellWord } from "../../protocol/wording.js";
import type { Report } from "../../report/model.js";
import { readStudy, studySoFar, withLedger } from "../context.js";
import { type Ask, dueTask, fileReply, issuePacket, type Reading, type Reply, readReply } from "../exchange/index.js";
import { type Models, withModels } from "../models/models.js";
import type { ModelOptions, Unfinished } from "../models/options.js";
import { runModels } from "../models/run.js";
import type { StudyOptions } from "../options.js";
import { type Delivery, readGivenReply, replyOf, type TextOptions } from "../relay/inputs.js";
import { describePacket, type IssuedPacket } from "../relay/packet.js";
import { recordPlan } from "../relay/plan.js";
import { publishReport } from "../report/report.js";
import { runChecker } from "../round/checker-audit.js";
import { revealIfDue } from "../round/due.js";
import { type Status, statusOf } from "../status.js";
import { author } from "./authoring.js";
import { type Seating, seat } from "./players.js";
import { askByHand, awaitedPacket, gameRounds, isRequired } from "./turn.js";

/** The awaited reply comes as a `reply` file or as `text`. */
export interface PlayReply extends StudyOptions, TextOptions, Delivery {
  reply?: Input;
  text?: string;
}

export interface PlayOptions extends PlayReply, Seating, Omit<ModelOptions, "queue" | "batchOut" | "batchIn"> {
  /** Go on without the awaited reply, where it is neither a task nor an audit. */
  skip?: boolean;
}

export interface PlayResult extends Report {
  /** Every scheduled round is played. */
  finished: boolean;
  /** The packet that a person or a chat must answer next. */
  awaiting: (IssuedPacket & { canSkip: boolean }) | null;
  /** What was read from the reply that was given. It holds nothing of a key. */
  understood: Reading | null;
  /** Why calls are still owed. */
  unfinished: Unfinished[];
  status: Status;
}

/** What `play` would understand of a reply. It files nothing. */
export async function readPlayReply(options: PlayReply): Promise<Reading> {
  const reply = (await readGivenReply(options.reply, options)) ?? { text: "" };
  return readStudy(options, (snapshot) => readReply(snapshot, awaitedPacket(snapshot), reply));
}

function skipAwaited(transaction: Transaction, options: PlayOptions): void {
  const packet = awaitedPacket(transaction);
  const { round, actor, seq } = packet;
  if (isRequired(transaction, packet)) {
    const closeOut = `Close the auditor out: corrigenda reveal ${round} --close-out ${shellWord(actor.name)} --reason "…"`;
    const nextStep =
      packet.purpose === "task" ? "To end the game here, shorten the schedule: corrigenda plan" : closeOut;
    throw new CorrigendaError(
      "CANNOT_SKIP",
      `Round ${round} cannot go on without the reply of ${actor.name}.`,
      nextStep,
    );
  }
  transaction.append({ type: "reply", round, actor: actor.name, packet: seq, ...replyOf("", undefined, options) });
}

function begin(transaction: Transaction, plan: Plan, reply: Reply | undefined, options: PlayOptions): Reading | null {
  const understood = reply ? fileReply(transaction, awaitedPacket(transaction), reply) : null;
  if (options.skip) skipAwaited(transaction, options);
  const isSeated = sameJson(plan, transaction.study.plan) && transaction.study.rounds.length > 0;
  if (!isSeated) recordPlan(transaction, plan, "Players or adjudicators were named after the first round.");
  return understood;
}

/** Takes one round as far as it can go. Returns the paste that it needs, or whether it is over. */
async function playRound(ledger: Ledger, models: Models, id: string, options: PlayOptions): Promise<Ask | boolean> {
  const round = () => ledger.read(({ study }) => roundNamed(study, id));
  const byHand = (): Ask | undefined => ledger.read((snapshot) => askByHand(snapshot, roundNamed(snapshot.study, id)));
  if (!round().reveal) {
    if (round().withheld) return true;
    await runChecker(ledger, id, options);
    await runModels(ledger, models, { rounds: [id] });
    if (models.unfinished.length > 0) return false;
    const audit = byHand();
    if (audit) return audit;
    if (!(await revealIfDue(ledger, id, options))) return false;
  }
  // The author accepts or contests before anyone rules.
  const response = byHand();
  if (response?.purpose === "response") return response;
  await runModels(ledger, models, { rounds: [id] });
  return models.unfinished.length === 0 && (byHand() ?? true);
}

async function playOn(ledger: Ledger, models: Models, options: PlayOptions): Promise<Ask | boolean> {
  for (let played = 0; ;) {
    options.signal?.throwIfAborted();
    const [round, task] = ledger.read((snapshot) => [gameRounds(snapshot)[played], dueTask(snapshot.study)] as const);
    if (round) {
      const outcome = await playRound(ledger, models, round.id, options);
      if (outcome !== true) return outcome;
      played += 1;
    } else if (!task || isManual(task.actor)) return task ?? true;
    else await author(ledger, models, task);
  }
}

/** Plays until the game is over or needs a paste. Run again, it resumes. */
export async function play(options: PlayOptions = {}): Promise<PlayResult> {
  const reply = await readGivenReply(options.reply, options);
  const study = await studySoFar(options);
  const plan = seat(study, options);
  const run = async (ledger: Ledger, models: Models): Promise<PlayResult> => {
    const understood = await ledger.write((transaction) => begin(transaction, plan, reply, options));
    const outcome = await playOn(ledger, models, options);
    const awaiting = await ledger.write((transaction) => {
      if (typeof outcome === "boolean") return null;
      return {
        ...describePacket(transaction, issuePacket(transaction, outcome)),
        canSkip: !isRequired(transaction, outcome),
      };
    });
    const { unfinished } = models;
    return {
      ...publishReport(ledger),
      finished: outcome === true,
      awaiting,
      understood,
      unfinished,
      status: ledger.read(statusOf),
    };
  };
  const planIfNew = reply || options.skip ? undefined : plan;
  return withModels({ ...study, plan }, plannedActors(plan), options, (models) =>
    withLedger(options, (ledger) => run(ledger, models), planIfNew),
  );
}

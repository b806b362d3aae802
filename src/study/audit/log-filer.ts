import type { RecordedAnswer } from "../../datasets/types.js";
import type { Transaction } from "../../ledger/transaction.js";
import { type Actor, modelActor } from "../../protocol/actor.js";
import { sameKey } from "../../protocol/adjudicated-key.js";
import { readAnswer } from "../../protocol/answers.js";
import type { Outcome } from "../../protocol/audit.js";
import type { Dossier } from "../../protocol/dossier.js";
import { barToAuditing } from "../../protocol/independence.js";
import type { KeyLine } from "../../protocol/key-file.js";
import { actorNamed, plannedActors } from "../../protocol/roster.js";
import { dossierAt, enrolmentOf, roundNamed, type Study } from "../../protocol/state.js";
import type { RunOptions } from "../options.js";
import { fileAudit } from "../round/filing.js";
import { enrol } from "../round/joining.js";
import { carryAudit } from "./carry-audits.js";
import type { EarlierItems } from "./earlier-items.js";

function actorFor({ actors, plan }: Study, { auditor, model }: RecordedAnswer): Actor {
  const actor = modelActor("log", `log:${model}`, model, auditor);
  const known = [...actors, ...plannedActors(plan).filter(({ channel }) => channel !== "log")];
  const namesake = known.find(({ name }) => name === auditor);
  if (namesake?.channel === "log" && namesake.identity === actor.identity) return namesake;
  const { family } = known.find(({ identity }) => identity === actor.identity) ?? actor;
  return { ...actor, family, name: namesake ? `${auditor} (log)` : auditor };
}

function outcomeOf({ reading }: RecordedAnswer, { item }: Dossier): Outcome {
  if ("cause" in reading) return { status: "no-verdict", cause: reading.cause };
  return { status: "judged", audit: { answer: readAnswer(reading.answer, item.choices), confidence: null } };
}

/** Enrols each model as it is met. A log owes nothing, so its target is 0. */
export class LogFiler {
  readonly #actors = new Map<string, Actor>();
  readonly #barred = new Set<string>();

  constructor(
    private readonly transaction: Transaction,
    private readonly round: string,
    private readonly options: RunOptions,
  ) {}

  #admits(actor: Actor, repeat: number): boolean {
    const { study } = this.transaction;
    const round = roundNamed(study, this.round);
    if (repeat <= (enrolmentOf(round, actor.name)?.repeats ?? 0)) return true;
    if (this.#barred.has(actor.name)) return false;
    const bar = barToAuditing(study, round, actor);
    if (bar) {
      this.#barred.add(actor.name);
      this.options.onNotice?.(`${bar.message} Its log is left out.`);
    } else enrol(this.transaction, this.round, actor, { target: 0, repeats: repeat });
    return !bar;
  }

  /** Each further run or epoch of a model is its next repeat, and one that is filed already is passed over. */
  file(label: number, answers: readonly RecordedAnswer[]): void {
    const { transaction, round } = this;
    for (const answer of answers) {
      const { auditor, run, reply, scoredCorrect } = answer;
      const dossier = dossierAt(transaction, { round, label });
      if (dossier.audits.some(({ logged }) => logged?.run === run)) continue;
      const actor = this.#actors.get(auditor) ?? actorFor(transaction.study, answer);
      this.#actors.set(auditor, actor);
      const repeat = dossier.audits.filter((audit) => audit.actor === actor.name).length + 1;
      if (!this.#admits(actor, repeat)) continue;
      const [outcome, logged] = [outcomeOf(answer, dossier), { run, reply, scoredCorrect }];
      fileAudit(transaction, { round, label, actor: actor.name, repeat, outcome, logged });
    }
  }

  carry({ label, key, origin }: KeyLine, items: EarlierItems): void {
    const { transaction, round } = this;
    const earlier = items.named(dossierAt(transaction, { round, label }).item, origin.id);
    for (const audit of earlier?.audits ?? []) {
      if (!audit.logged || !this.#admits(actorNamed(transaction.study, audit.actor), audit.repeat)) continue;
      const scoredCorrect = earlier?.key && sameKey(earlier.key, key) ? audit.logged.scoredCorrect : null;
      carryAudit(transaction, { round, label }, { ...audit, logged: { ...audit.logged, scoredCorrect } });
    }
  }
}

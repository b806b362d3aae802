/** Who takes part in an audit of a data set, worked out and checked before anything is written. */
import type { Snapshot } from "../../ledger/snapshot.js";
import { type Actor, isManual } from "../../protocol/actor.js";
import { CorrigendaError } from "../../protocol/errors.js";
import { beginStudy } from "../../protocol/fold.js";
import { barToAuditing, barToRuling } from "../../protocol/independence.js";
import { planSchema } from "../../protocol/plan.js";
import { plannedActors, resolveActor, settingsOf } from "../../protocol/roster.js";
import { enrolmentOf, type Study } from "../../protocol/state.js";
import { checkReason } from "../adjudication/rule.js";
import { isLogSpec } from "../audit/log-specs.js";
import type { Terms } from "../round/joining.js";
import { distinct } from "./models.js";
import { type DataSet, type PartSoFar, partSoFar } from "./stages.js";

export interface Casting {
  /** Actor specs, besides the checker and the plan's auditors. */
  auditors?: string[];
  /** Besides the plan's. In a new study they all sit on the panel. */
  adjudicators?: string[];
  /** Auditors to go on without, for `reason`. */
  closeOut?: string[];
  reason?: string;
  /** A trial: each model audits only this many items, drawn at random. Its replies count towards the full run. */
  sample?: number;
  /** How often each model audits each item, where the plan does not say. */
  repeats?: number;
}

/** One round of the data set. */
export interface Stage extends PartSoFar {
  /** The auditors to enrol, apart from the checker. */
  auditors: Actor[];
}

export interface Cast {
  /** Blank, with the plan that it will have, where there is no study yet. */
  study: Study;
  stages: Stage[];
  adjudicators: Actor[];
  closedOut: Actor[];
}

const isSolver = ({ channel }: Actor): boolean => channel !== "checker" && channel !== "log";

function checkAuditor({ name, channel }: Actor): void {
  if (channel !== "source" && channel !== "generator") return;
  throw new CorrigendaError("NOT_AN_AUDITOR", `${name} only authors, and cannot audit.`, "Name another auditor.");
}

function checkAdjudicator(adjudicator: Actor, { study, stages }: Cast): void {
  const { name, channel, identity } = adjudicator;
  const nextStep = "Name a model or a person that does not audit these items.";
  if (channel !== "api" && !isManual(adjudicator)) {
    throw new CorrigendaError("NOT_AN_ADJUDICATOR", `${name} cannot rule: only a person or a model can.`, nextStep);
  }
  for (const { earlier, round = earlier, auditors } of stages) {
    const same = auditors.find((auditor) => auditor.identity === identity);
    if (same) {
      const message = `${name} cannot adjudicate items that it audits${same.name === name ? "" : ` as ${same.name}`}.`;
      throw new CorrigendaError("NOT_INDEPENDENT", message, nextStep);
    }
    const bar = round && barToRuling(study, round, adjudicator);
    if (bar) throw bar;
  }
}

function checkClosedOut({ name }: Actor, { study, stages }: Cast): void {
  const isPlanned = plannedActors(study.plan, "auditor").some((planned) => planned.name === name);
  if (isPlanned || stages.some(({ earlier, round = earlier }) => round && enrolmentOf(round, name))) return;
  const nextStep = "See who owes audits: corrigenda status";
  throw new CorrigendaError("UNKNOWN_ACTOR", `${name} is no auditor of this data set.`, nextStep);
}

/** A planned auditor that was closed out stays so, until it is named again. */
function auditorsOf(study: Study, { part, round }: PartSoFar, named: Actor[]): Actor[] {
  const isActive = (actor: Actor): boolean =>
    !round || (enrolmentOf(round, actor.name)?.closedOut === undefined && !barToAuditing(study, round, actor));
  const planned = plannedActors(study.plan, "auditor").filter(isSolver).filter(isActive);
  return part.checkerOnly ? [] : distinct([...planned, ...named]);
}

function newStudy({ adjudicators }: Casting): Study {
  const plan = planSchema.parse({ panel: { size: Math.max(1, new Set(adjudicators).size) } });
  return beginStudy({ id: "", publicKey: "", time: "", plan });
}

export function castOf(snapshot: Snapshot | undefined, dataSet: DataSet, casting: Casting): Cast {
  const study = snapshot?.study ?? newStudy(casting);
  const resolve = (texts: string[] = []): Actor[] => distinct(texts.map((text) => resolveActor(study, text)));
  const named = resolve(casting.auditors?.filter((text) => !isLogSpec(text))).filter(isSolver);
  const [adjudicators, closedOut] = [resolve(casting.adjudicators), resolve(casting.closeOut)];
  const staying = (actors: Actor[]): Actor[] =>
    actors.filter(({ name }) => !closedOut.some((out) => out.name === name));
  const hasSolvers = [...named, ...plannedActors(study.plan, "auditor")].some(({ channel }) => channel !== "checker");
  const stages = dataSet.parts
    .map((part) => partSoFar(snapshot, dataSet, part))
    .filter(({ part, round, earlier }) => !part.awaitsSolvers || hasSolvers || round || earlier)
    .map((soFar) => ({ ...soFar, auditors: staying(auditorsOf(study, soFar, named)), owing: staying(soFar.owing) }));
  const panel = distinct([...plannedActors(study.plan, "adjudicator"), ...adjudicators]);
  const cast = { study, stages, closedOut, adjudicators: panel };
  for (const actor of named) checkAuditor(actor);
  for (const actor of adjudicators) checkAdjudicator(actor, cast);
  for (const actor of closedOut) checkClosedOut(actor, cast);
  if (closedOut.length > 0) checkReason(casting.reason);
  return cast;
}

export const auditorsIn = ({ auditors, owing }: Stage): Actor[] => distinct([...owing, ...auditors]);

export function actorsIn({ stages, adjudicators }: Cast): Actor[] {
  return distinct([...stages.flatMap(auditorsIn), ...adjudicators]);
}

/** Only a model repeats, or takes a sample. Items are shuffled at the seal, so the first labels are a random sample. */
export function termsOf({ plan }: Study, actor: Actor, { sample, repeats }: Casting): Terms {
  if (actor.channel !== "api") return {};
  const times = settingsOf(plan, actor.name)?.repeats ?? repeats ?? 1;
  return { repeats: times, target: sample === undefined ? undefined : sample * times };
}

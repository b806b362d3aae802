import type { DisputeRow } from "../../ledger/tables.js";
import { barToRuling } from "../../protocol/independence.js";
import { resolveActor } from "../../protocol/roster.js";
import type { Round, State, Study } from "../../protocol/state.js";
import { type DisputeView, visibleTo } from "../../protocol/views.js";
import type { StudyOptions } from "../options.js";
import type { Participant } from "./links.js";

/** Those who see disputes. */
export type Party = { role: "facilitator" } | (Participant & { role: "adjudicator" | "author" });

export interface PartyOptions extends StudyOptions {
  party: Party;
}

export function viewOf(state: State, party: Party, { id, round, label }: DisputeRow): DisputeView {
  const viewer =
    party.role === "facilitator" ? party : { role: party.role, actor: resolveActor(state.study, party.by) };
  return visibleTo(state, viewer, { round, label, dispute: id });
}

/** Refuses, with the reason, an adjudicator whom every round bars. */
export function roundsOpenTo(study: Study, party: Party): Round[] {
  if (party.role === "facilitator") return study.rounds;
  const actor = resolveActor(study, party.by);
  if (party.role === "author") return study.rounds.filter(({ seal }) => seal.author === actor.name);
  const bars = study.rounds.map((round) => barToRuling(study, round, actor));
  if (bars[0] && bars.every(Boolean)) throw bars[0];
  return study.rounds.filter((_, index) => !bars[index]);
}

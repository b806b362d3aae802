import type { Transaction } from "../../ledger/transaction.js";
import { challengesOf } from "../../protocol/disputes.js";
import { type Dispute, type Dossier, disputeIn } from "../../protocol/dossier.js";
import { CorrigendaError } from "../../protocol/errors.js";
import { resolveActor } from "../../protocol/roster.js";
import { checkMayRespond } from "../../protocol/rules/adjudicating.js";
import { type Finding, sidesOf } from "../../protocol/ruling.js";
import { dossierAt } from "../../protocol/state.js";
import { describeFinding } from "../../protocol/wording.js";
import { writeStudy } from "../context.js";
import type { StudyOptions } from "../options.js";
import { openOwedDisputes } from "../round/filing.js";
import { readFinding, type StatedFinding } from "./findings.js";
import { type Adjudicated, adjudicated } from "./rule.js";

/** A finding is needed only where the challengers do not all claim the same. */
export interface StatedResponse extends StatedFinding {
  dispute: string;
  by: string;
  stance: "accept" | "contest";
  reason?: string;
}

export function acceptedFinding(dossier: Dossier, dispute: Dispute, stated: StatedFinding): Finding {
  if (stated.finding || stated.answers?.length) return readFinding(dossier, dispute.step, stated);
  const claims = sidesOf(challengesOf(dossier, dispute), ({ claim }) => claim).flatMap(([first]) => first?.claim ?? []);
  if (claims[0] && claims.length === 1) return claims[0];
  const message = claims[0]
    ? `The challengers differ: ${claims.map(describeFinding).join("; ")}.`
    : "Nobody has claimed what the key should be.";
  throw new CorrigendaError("BAD_FINDING", message, "Say what you accept with --answer or --finding.");
}

/** `reply` is the `seq` of the reply that the response was read from. */
export function recordResponse(transaction: Transaction, stated: StatedResponse, reply?: number): void {
  const { id, round, label } = transaction.dispute(stated.dispute);
  const dossier = dossierAt(transaction, { round, label });
  const dispute = disputeIn(dossier, id);
  const actor = resolveActor(transaction.study, stated.by).name;
  checkMayRespond(transaction.study, dispute, actor);
  const accepts = stated.stance === "accept" ? acceptedFinding(dossier, dispute, stated) : null;
  const reason = stated.reason?.trim() ? stated.reason.toWellFormed() : undefined;
  transaction.append({ type: "response", round, label, dispute: id, actor, accepts, reason, reply });
  openOwedDisputes(transaction, { round, label });
}

export interface RespondOptions extends StudyOptions, StatedResponse {}

/** The author accepts or contests a dispute. Accepting amends the key, on the basis `conceded`. */
export async function respond(options: RespondOptions): Promise<Adjudicated> {
  if (options.stance !== "accept" && options.stance !== "contest")
    throw new CorrigendaError("USAGE", "The response takes no side.", "Give the stance accept or contest.");
  return writeStudy(options, (transaction) =>
    adjudicated(transaction, () => {
      recordResponse(transaction, options);
      return options.dispute;
    }),
  );
}

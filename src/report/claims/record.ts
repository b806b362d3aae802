/** Claims about the record: what was fixed when, and who could have steered it. */
import { counted } from "../../protocol/wording.js";
import { distinct } from "../collections.js";
import { listed, roundsNamed, sentences } from "../figures.js";
import { type Check, idsOf, NOT_REVEALED } from "./check.js";

const UNVERIFIED = {
  sealed: "Still sealed",
  mismatch: "Mismatch between the key and its commitment",
  withheld: "Key withheld",
} as const;

const commitment: Check = {
  id: "commitment",
  claim: "The key stayed unchanged between seal and reveal.",
  judge({ study: { rounds } }) {
    const verified = rounds.filter(({ status }) => status === "verified");
    const retried = verified.filter(({ mismatches }) => mismatches.length > 0);
    const others = Object.entries(UNVERIFIED).map(([wanted, words]) => {
      const ids = idsOf(rounds.filter(({ status }) => status === wanted));
      return ids.length > 0 && `${words}: ${roundsNamed(ids)}.`;
    });
    return {
      holds: rounds.length > 0 && verified.length === rounds.length,
      text: sentences(
        `The revealed bytes match the commitment in ${verified.length} of ${counted(rounds.length, "round")}.`,
        ...others,
        retried.length > 0 && `An earlier attempt did not match in ${roundsNamed(idsOf(retried))}.`,
        "A match says nothing about whether the key was right.",
      ),
      alternative: rounds.some(({ status }) => status === "mismatch" || status === "withheld")
        ? "A key that is not verified may have been changed after the audits were seen."
        : undefined,
    };
  },
};

const chronology: Check = {
  id: "chronology",
  claim: "An outside authority dated each commitment before its reveal.",
  judge({ rounds, timestamps }) {
    const past = rounds.filter(({ seal }) => seal.past);
    const unstamped = rounds.filter(
      ({ seal, reveal }) =>
        seal.past || !timestamps.some(({ covers, seq }) => covers >= seal.seq && (!reveal || seq < reveal.seq)),
    );
    const level =
      timestamps.length === 0
        ? "The ledger is self-signed, with no time stamp. A receipt that someone else holds would add to that; verify checks one."
        : `The ledger records ${counted(timestamps.length, "time stamp")}; verify judges whether the authority is trusted.`;
    return {
      holds: rounds.length > 0 && unstamped.length === 0,
      text: sentences(
        level,
        timestamps.length > 0 &&
          unstamped.length > 0 &&
          `None dates the commitment of ${roundsNamed(idsOf(unstamped))} before its reveal.`,
        past.length > 0 && `Retrospective, with order resting on the facilitator's word: ${roundsNamed(idsOf(past))}.`,
      ),
      alternative: "The study's owner could have rebuilt the ledger, or shown one study out of several.",
    };
  },
};

const blindness: Check = {
  id: "blind-audits",
  claim: "Every audit was filed blind, while the key was sealed.",
  judge({ results: { auditors } }) {
    const timings = distinct(auditors.flatMap((auditor) => auditor.timings));
    const labelled = timings
      .filter((timing) => timing !== "blind")
      .map((timing) => {
        const names = auditors.filter((auditor) => auditor.timings.includes(timing)).map(({ name }) => name);
        return `Labelled “${timing}”: ${listed(names)}.`;
      });
    if (timings.length === 0) return { holds: false, text: "No audit is filed." };
    return {
      holds: labelled.length === 0,
      text: sentences(...labelled) || "Each audit stands in the ledger before the reveal of its round.",
      alternative: timings.some((timing) => timing === "not blind" || timing === "retrospective")
        ? "An auditor whose blindness the ledger cannot show may have seen the key."
        : undefined,
    };
  },
};

const spotCheckOrder: Check = {
  id: "spot-check-order",
  claim: "The study's owner could not steer which items were spot-checked.",
  judge({ tallies, results }) {
    if (tallies.length === 0) return NOT_REVEALED;
    const rounds = tallies.map(({ round }) => round);
    const steerable = rounds.filter(({ nonce }) => !nonce);
    const givers = distinct(rounds.flatMap(({ nonce }) => nonce?.from ?? []));
    return {
      holds: steerable.length === 0,
      text:
        steerable.length === 0
          ? `The order depends on a nonce given once the audits were in, recorded as from ${listed(givers)}.`
          : `No outsider gave a nonce for ${roundsNamed(idsOf(steerable))}, so the order follows from the key file alone, which whoever sealed it could know.`,
      alternative: results.keyErrors.estimate
        ? "The owner could have sealed again until the spot checks fell on convenient items."
        : undefined,
    };
  },
};

const plan: Check = {
  id: "plan-followed",
  claim: "The study kept to the plan that was fixed before its first round.",
  judge({ study: { deviations }, rounds }) {
    const closedOut = rounds.flatMap(({ id, auditors }) =>
      auditors.flatMap(({ actor, closedOut: why }) => (why === undefined ? [] : [`${actor} in ${id} (“${why}”)`])),
    );
    const reasons = deviations.map(({ seq, reason }) => `“${reason}” (entry ${seq})`);
    return {
      holds: deviations.length === 0,
      text: sentences(
        deviations.length === 0
          ? "The ledger records no deviation."
          : `The ledger records ${counted(deviations.length, "deviation")}: ${listed(reasons, 20)}.`,
        closedOut.length > 0 && `Closed out before finishing: ${listed(closedOut)}.`,
      ),
      alternative: "The plan may have been changed in the light of early results.",
    };
  },
};

export const RECORD_CHECKS = [commitment, chronology, blindness, spotCheckOrder, plan];

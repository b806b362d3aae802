import { counted, withCommas } from "../../protocol/wording.js";
import { type Cell, paragraph, type Section, table } from "../document.js";
import { listed, roundsNamed, sentences } from "../figures.js";
import type { Report, RoundReport } from "../model.js";

function answerOf(rounds: RoundReport[]): string {
  const having = (wanted: string): string[] =>
    rounds.filter(({ commitment }) => commitment.status === wanted).map(({ id }) => id);
  const [verified, mismatch, withheld, sealed] = [
    having("verified"),
    having("mismatch"),
    having("withheld"),
    having("sealed"),
  ];
  if (verified.length === rounds.length) {
    return rounds.length === 1
      ? "Yes. The revealed key matches its commitment byte for byte."
      : `Yes. In each of the ${rounds.length} rounds, the revealed key matches its commitment byte for byte.`;
  }
  const facts = [
    mismatch.length > 0 && `mismatch in ${roundsNamed(mismatch)}`,
    withheld.length > 0 && `withheld in ${roundsNamed(withheld)}`,
    sealed.length > 0 && `still sealed in ${roundsNamed(sealed)}`,
    verified.length > 0 && `verified in ${roundsNamed(verified)}`,
  ];
  return `${mismatch.length + withheld.length > 0 ? "Not shown" : "Not known yet"}: ${facts.filter(Boolean).join("; ")}.`;
}

function roundRow({ id, items, kind, format, author, sources, past, supersededBy, commitment }: RoundReport): Cell[] {
  const labels = [past && `retrospective, ${past}`, supersededBy && `superseded by ${supersededBy}`].filter(Boolean);
  const size = kind === "answer" ? counted(items, "question") : counted(items, format === "chain" ? "chain" : "item");
  return [
    { text: id, aside: labels.join("; ") },
    { text: size, aside: author === "source" && sources.length > 0 ? listed(sources, 4) : `by ${author}` },
    {
      text: commitment.status,
      aside: commitment.bytes === null ? "no byte count" : `${withCommas(commitment.bytes)} bytes`,
    },
    { text: commitment.sha256, isCode: true },
  ];
}

export function commitmentSection({ rounds }: Report): Section {
  const past = rounds.filter((round) => round.past).map(({ id }) => id);
  return {
    id: "commitment",
    title: "Did the key stay unchanged?",
    answer: sentences(
      answerOf(rounds),
      past.length > 0 &&
        `That the commitment came first is the facilitator's word in retrospective ${roundsNamed(past)}.`,
    ),
    blocks: [
      ...paragraph("A commitment shows what the key said before the audit. It does not show that the key was right."),
      ...table(undefined, ["Round", "Task", "Commitment", "SHA-256 of the key"], rounds.map(roundRow)),
    ],
  };
}

import { withCommas } from "../../protocol/wording.js";
import { paragraph, rateCell, type Section, table } from "../document.js";
import { sentences } from "../figures.js";
import type { Report } from "../model.js";

export function logsSection({ auditors }: Report): Section {
  const logs = auditors.flatMap(({ name, logged, vsSealedKey }) =>
    logged && vsSealedKey ? [{ name, ours: vsSealedKey.verdict, ...logged }] : [],
  );
  const scores = logs.map(({ name, score, ours, readDifferently }) => [
    name,
    rateCell(score),
    rateCell(ours),
    withCommas(readDifferently),
  ]);
  const differences = logs.flatMap(({ name, differences: own }) =>
    own.map(({ item, reply, read, scoredCorrect }) => [
      { text: item, aside: name },
      scoredCorrect ? "right" : "wrong",
      read === null ? "no answer" : { text: read, aside: scoredCorrect ? "not the key's" : "the key's" },
      { text: reply, isCode: true as const },
    ]),
  );
  const explanation = sentences(
    "A log's scorer counts a reply with no answer as wrong. Here it has no verdict and is not scored, nor is a retired item.",
    logs.some((log) => log.readDifferently > log.differences.length) &&
      "Only the first differences of each log are listed.",
  );
  return {
    id: "logs",
    title: "The logs' own scores",
    blocks: [
      ...paragraph(logs.length > 0 ? explanation : ""),
      ...table(
        undefined,
        ["Auditor", "The log's own score", "Ours, against the sealed key", "Read differently"],
        scores,
      ),
      ...table("Answers that we read differently", ["Item", "The log's scorer", "We read", "Reply"], differences),
    ],
  };
}

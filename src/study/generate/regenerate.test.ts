import { expect, test } from "vitest";
import { GENERATOR_VERSION } from "../../generator/index.js";
import { roundRecords } from "../../generator/schedule.js";
import { sha256 } from "../../protocol/canonical.js";
import { splitRecord } from "../../protocol/records.js";
import { regenerate } from "./regenerate.js";

/** One revealed round of a game, as a facilitator might have rebuilt it. */
function regenerated({ seed = "hidden", version = GENERATOR_VERSION, items = 4, change = (dossiers) => dossiers }) {
  const plan = { schedule: [{ format: "short", items: 4 }], generator: { version, seeds: [sha256("hidden")] } };
  const options = { round: { format: "short", items }, mirrored: 0 };
  const round = {
    id: "r1",
    seal: { scheduled: 1, author: "generator" },
    reveal: { generated: { version, seed, options } },
  };
  const study = { plan, rounds: [round], actors: [{ name: "generator", channel: "generator" }] };
  const dossiers = roundRecords(seed, options).map((record, index) => ({
    label: index + 1,
    ...splitRecord(record, "reasoning"),
  }));
  return regenerate(study, plan, round, change(dossiers))?.status;
}

const withFirst = (edit) => ({ change: ([first, ...rest]) => [{ ...first, ...edit(first) }, ...rest] });

test.each([
  ["an honest round", {}, "same"],
  ["a seed chosen after the plan", { seed: "better" }, "differs"],
  ["settings other than the plan's", { items: 5 }, "differs"],
  ["an edited problem", withFirst(({ item }) => ({ item: { ...item, problem: `${item.problem} ` } })), "differs"],
  ["an edited key", withFirst(() => ({ key: { verdict: "FAULTY", defects: [] } })), "differs"],
  ["an item left out", { change: (dossiers) => dossiers.slice(1) }, "differs"],
  ["another version of the generator", { version: GENERATOR_VERSION + 1 }, "not re-run"],
  ["another version with another seed", { version: GENERATOR_VERSION + 1, seed: "better" }, "differs"],
])("regenerating %s", (_name, terms, status) => {
  expect(regenerated(terms)).toBe(status);
});

import { expect, test } from "vitest";
import { checkSchedule, mirroredCount, roundRecords } from "./schedule.js";

const short = { format: "short", items: 6 };
const chain = { format: "chain", items: 1 };
const seeds = Array.from({ length: 60 }, (_, index) => `seed ${index}`);

test("the number of faulty items in a round runs from none to all", () => {
  const counts = seeds.map(
    (seed) => roundRecords(seed, { round: short, mirrored: 0 }).filter(({ verdict }) => verdict === "FAULTY").length,
  );
  expect([...new Set(counts)].sort()).toEqual([0, 1, 2, 3, 4, 5, 6]);
});

test("the revealed seed of the original does not say whether its mirror is the twin or the decoy", () => {
  const source = { id: "r5", seed: "revealed", round: chain, mirrored: 1 };
  const mirrors = seeds
    .slice(0, 12)
    .flatMap((seed) => roundRecords(seed, { round: { ...chain, mirror: true }, mirrored: 0, source }));
  expect(
    new Set(mirrors.map(({ mirror, verdict }) => `${mirror.round} ${mirror.arm} ${mirror.kind} ${verdict}`)),
  ).toEqual(new Set(["r5 primed twin VALID", "r5 primed decoy FAULTY"]));
});

test.each([1, 4, 6, 9, 12])("six items give a round of %i different mirrors", (items) => {
  const schedule = [short, { ...short, items, mirror: true }];
  const source = { id: "r1", seed: "revealed", round: short, mirrored: mirroredCount(schedule, 1) };
  const faulty = roundRecords(source.seed, { round: short, mirrored: source.mirrored }).filter(
    ({ verdict }) => verdict === "FAULTY",
  );
  const links = roundRecords("hidden", { round: schedule[1], mirrored: 0, source }).map(({ mirror }) => mirror);
  expect(new Set(links.map(({ of, kind }) => `${of} ${kind}`)).size).toBe(items);
  expect(faulty.map(({ id }) => id)).toEqual(expect.arrayContaining(links.map(({ of }) => of)));
});

test.each([
  [[{ ...short, mirror: true }], "no earlier round"],
  [[short, { ...chain, mirror: true }], "format of its original"],
  [[chain, { ...chain, items: 3, mirror: true }], "at most 2 mirrors"],
  [[{ ...chain, steps: 30 }], "20 steps, not 30"],
  [[{ ...chain, families: ["counting"] }], "has no chains"],
])("refuses the schedule %j before the game begins", (schedule, cause) => {
  expect(() => checkSchedule(schedule)).toThrow(cause);
});

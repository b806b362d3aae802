import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { surfaceAuc, textOf } from "../../bench/surface-cues.js";
import { checkItem } from "../checker/index.js";
import { Draft } from "./draft.js";
import { familyNames, GENERATOR_VERSION, generateRecords } from "./index.js";
import { Random } from "./random.js";

const generate = (options) => [...generateRecords({ seed: "test", items: 24, format: "short", ...options })];

test("a seed gives the bytes that this version has always given", () => {
  const records = [{}, { format: "chain" }, { mirrors: true, difficulty: 3 }].map((options) =>
    generate({ ...options, items: 120 }),
  );
  const digest = createHash("sha256").update(JSON.stringify(records)).digest("hex").slice(0, 16);
  // If this fails, raise GENERATOR_VERSION as well as changing the digest.
  expect([GENERATOR_VERSION, digest]).toEqual([1, "4d83b3fa3a88790c"]);
});

test("has twelve families, nine of them with chains", () => {
  expect([familyNames("short").length, familyNames("chain").length]).toEqual([12, 9]);
});

describe.each(["short", "chain"].flatMap((format) => familyNames(format).map((name) => [name, format])))(
  "%s, %s",
  (name, format) => {
    test.each([1, 2, 3])(
      "at difficulty %i has clean text, and no step keyed valid that the checker refutes",
      (difficulty) => {
        for (const record of generate({ families: [name], format, difficulty, items: format === "chain" ? 6 : 24 })) {
          expect(JSON.stringify(record)).not.toMatch(/undefined|NaN|\$\d|%|-\d|[+−] −|\d\.\d| {2}/);
          if (format === "chain") expect(record.steps).toHaveLength(20);
          const refuted = checkItem(record).certificates.map(({ step }) => step);
          expect(
            record.defects.map(({ step }) => step),
            textOf(record),
          ).toEqual(expect.arrayContaining(refuted));
        }
      },
    );

    test("has mirrors that match the original at the suspicious step and differ before it", () => {
      const records = generate({ families: [name], format, mirrors: true, items: 8, faulty: 8 });
      const mirrors = records.filter(({ mirror }) => mirror);
      expect(mirrors).toHaveLength(16);
      for (const { mirror, steps, defects } of mirrors) {
        const original = records.find(({ id }) => id === mirror.of);
        expect(original.defects.map(({ step }) => step)).toEqual([mirror.step]);
        expect(defects.map(({ step }) => step)).toEqual(mirror.kind === "twin" ? [] : [mirror.step]);
        expect(steps[mirror.step - 1]).toBe(original.steps[mirror.step - 1]);
        expect(steps.slice(0, mirror.step - 1)).not.toEqual(original.steps.slice(0, mirror.step - 1));
      }
    });
  },
);

test("never gives one letter two meanings, however many an argument needs", () => {
  const draft = new Draft(new Random("test"), "chain", 2);
  expect([..."12345"].map(() => draft.letter("AB"))).toEqual(["A", "B", "A₁", "B₁", "A₂"]);
});

describe("a large task", () => {
  const [training, held] = [generate({ items: 2400 }), generate({ items: 2400, seed: "another" })];
  const faulty = training.filter(({ verdict }) => verdict === "FAULTY");

  test("is about half faulty, and repeats no item", () => {
    expect(faulty.length / training.length).toBeCloseTo(0.5, 1);
    expect(new Set(training.map(textOf)).size).toBe(training.length);
  });

  test("has every kind of defect, and items with several", () => {
    const kinds = new Set(faulty.flatMap(({ defects }) => defects.map(({ note }) => note.split(".")[0])));
    expect([...kinds].sort()).toEqual(["Circular", "Does not follow", "False statement", "Missing condition"]);
    expect(faulty.filter(({ defects }) => defects.length > 1).length).toBeGreaterThan(50);
  });

  test("gives a classifier no cue, though the same classifier finds one that is put there", () => {
    expect(surfaceAuc(training, held)).toBeLessThan(0.58);
    const cued = (records) =>
      records.map((record, index) =>
        record.verdict === "FAULTY" && index % 2 ? { ...record, problem: `Clearly ${record.problem}` } : record,
      );
    expect(surfaceAuc(cued(training), cued(held))).toBeGreaterThan(0.65);
  });
});

test.each([0, 1, 6])("makes exactly %i of six items faulty when asked", (faulty) => {
  expect(generate({ items: 6, faulty }).filter(({ verdict }) => verdict === "FAULTY")).toHaveLength(faulty);
});

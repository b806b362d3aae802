import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { workspace } from "./support/command.js";
import { standIn } from "./support/stand-in.js";

const seedsOf = (study) => JSON.parse(study.read("study/vault/generator-seeds.json"));

test("the generator authors a whole game, which `verify --regenerate` rebuilds from a bundle", async () => {
  const study = workspace();
  const server = await standIn(({ prompt }) =>
    prompt.includes("DESIGN GUESS") ? "DESIGN GUESS: None." : "VERDICT: VALID\nCONFIDENCE: 60%",
  );
  const { rounds, mirrors } = await study.json(["play", "--player", "generator", "--player", "openai:lenient"], {
    env: server.env,
  });
  server.close();
  expect(rounds.map(({ items }) => items)).toEqual([6, 6, 6, 6, 1, 1]);
  expect(mirrors.twins + mirrors.decoys).toBe(1);
  const [{ overcorrection, decoysPassed, originalsMissed }] = mirrors.auditors;
  expect([overcorrection.primed.of + decoysPassed.primed.of, originalsMissed.count]).toEqual([1, 1]);

  await study.ok(["export", "bundle", "--out", "bundle"]);
  const { stdout } = await study.ok(["verify", "bundle", "--regenerate"]);
  expect(stdout.match(/gives the same items and key/g)).toHaveLength(6);
});

test("the plan commits to every seed before the first round, and a reveal opens only that round's", async () => {
  const study = workspace();
  expect((await study.run(["play", "--player", "generator", "--player", "human:ann"])).code).toBe(3);
  const seeds = seedsOf(study);
  const exposed = (texts) => texts.map((text) => study.outsideVault().includes(text));
  expect(exposed(seeds.map((seed) => createHash("sha256").update(seed).digest("hex")))).toEqual(Array(6).fill(true));
  expect(exposed(seeds)).toEqual(Array(6).fill(false));

  await study.ok(["reveal", "r1", "--close-out", "human:ann", "--reason", "She left."]);
  await study.run(["play"]);
  expect(exposed(seeds)).toEqual([true, false, false, false, false, false]);
  const { stdout } = await study.ok(["verify", "study", "--regenerate"]);
  expect(stdout).toMatch(/r1: same.*r2: not re-run/s);
});

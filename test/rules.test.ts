import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import * as corrigenda from "../dist/index.js";
import { jsonLines, workspace } from "./support/command.js";
import { ledgerLines } from "./support/ledger.js";

const useCases = { ...corrigenda };

const TASK = jsonLines([
  { id: "a", problem: "p", steps: ["one", "two"], verdict: "FAULTY", defects: [{ step: 2, note: "KEY-MARKER" }] },
  { id: "b", problem: "q", steps: ["one", "two"], verdict: "VALID" },
]);

/** Four people, some under several names. The part after the colon, in lower case, is who they really are. */
const actor = fc.constantFrom(
  "human:ann",
  "alias=relay:ANN",
  "relay:bo",
  "second=human:bo",
  "human:cy",
  "human:di",
  "third=human:Di",
);
const personOf = (spec: string) => spec.split(":")[1].toLowerCase();
const dispute = fc.constantFrom("d1", "d2", "d3", "d4");
const finding = fc.constantFrom("faulty", "valid", "ambiguous", "unresolved");
const section = fc.constantFrom(
  "VERDICT: VALID",
  "VERDICT: FAULTY\nSTEP 1: FAULTY - no",
  "VERDICT: FAULTY\nSTEP 2: FAULTY - no",
  "STEP 2: VALID",
  "unsure",
);
const call = (name: string, options, weight = 1) => ({
  weight,
  arbitrary: fc.tuple(fc.constant(name), fc.record(options)),
});

const command = fc.oneof(
  call("packet", { for: actor, role: fc.constantFrom(undefined, "auditor", "adjudicator") }),
  call("submit", { from: actor, text: fc.tuple(section, section).map(([a, b]) => `ITEM 1\n${a}\nITEM 2\n${b}`) }, 3),
  call(
    "reveal",
    {
      closeOut: fc.option(
        actor.map((spec) => [spec]),
        { nil: undefined, freq: 2 },
      ),
      withheld: fc.constantFrom(false, false, false, true),
    },
    2,
  ),
  call("rule", { dispute, by: actor, finding }, 4),
  call(
    "respond",
    { dispute, by: fc.oneof(fc.constant("human:ann"), actor), stance: fc.constantFrom("accept", "contest") },
    2,
  ),
  call("object", { item: fc.constantFrom("a", "b"), step: fc.constantFrom(undefined, 1, 2, 3), by: actor }),
  call("seal", { author: actor }),
  call("spotCheck", { more: fc.constant(1) }),
);

/** The rules again, written over the raw entries and sharing no code with the product. */
function checkHistory(entries) {
  const of = (type: string) => entries.filter((entry) => entry.type === type);
  const person = (name: string) => personOf(of("actor").find((entry) => entry.name === name).spec);
  const [reveal, ...laterReveals] = of("reveal");
  expect([of("seal").length, laterReveals]).toEqual([1, []]);
  const judged = of("audit").filter(({ outcome }) => outcome.status === "judged");
  const filings = judged.map(({ actor, label }) => `${person(actor)} ${label}`);
  expect(new Set(filings).size, "nobody audits an item twice").toBe(filings.length);
  for (const { actor, seq, timing } of of("audit")) {
    expect(person(actor), "the author does not audit").not.toBe("ann");
    expect(timing).toBe(seq > reveal?.seq ? "not blind" : "blind");
  }
  for (const { actor, seq } of of("packet").filter(({ seq }) => seq < reveal?.seq)) {
    const before = (entry) => entry.actor === actor && entry.seq < reveal.seq;
    const isClosedOut = of("close-out").some((entry) => before(entry) && entry.seq > seq);
    expect(isClosedOut || judged.filter(before).length === 2, "the reveal waits for everyone who got a packet").toBe(
      true,
    );
  }
  for (const { seq } of [...of("key"), ...of("dispute")]) expect(seq).toBeGreaterThan(reveal.seq);
  const parties = ["ann", ...of("audit").map(({ actor }) => person(actor))];
  for (const { actor } of of("ruling")) expect(parties, "no party rules").not.toContain(person(actor));
  const votes = of("ruling").map(({ actor, dispute }) => `${person(actor)} ${dispute}`);
  expect(new Set(votes).size, "nobody rules twice on a dispute").toBe(votes.length);
  for (const { actor } of of("response")) expect(person(actor)).toBe("ann");
}

test("no sequence of commands finds a way around the rules", async () => {
  const seen = new Set<string>();
  const property = fc.property(
    fc.constantFrom(1, 2),
    fc.array(command, { minLength: 20, maxLength: 50, size: "max" }),
    async (size, commands) => {
      const space = workspace({ "task.jsonl": TASK, "plan.yaml": `panel: {size: ${size}}\n` });
      const common = { study: space.path("study"), round: "r1", reason: "Because." };
      const lines = () => ledgerLines(space.path("study", "ledger.db"));
      await corrigenda.plan({ study: common.study, file: space.path("plan.yaml") });
      await corrigenda.seal({ ...common, file: space.path("task.jsonl"), author: "human:ann" });
      await corrigenda.packet({ ...common, for: "relay:bo" });
      const sealed = readFileSync(space.path("study", "vault", "r1.key"));
      let before = lines();
      for (const [name, options] of commands) {
        const reason = name === "reveal" && !options.closeOut && !options.withheld ? undefined : common.reason;
        const file = name === "seal" ? space.path("task.jsonl") : undefined;
        const result = await useCases[name]({ ...common, reason, file, ...options }).catch((error) => error);
        const after = lines();
        expect(after.slice(0, before.length), "the ledger only grows").toEqual(before);
        if (result instanceof Error) {
          expect(result).toBeInstanceOf(corrigenda.CorrigendaError);
          expect(result.code, `${name}: ${result.message}`).not.toMatch(/_ENTRY$/);
          expect(after, "a refusal writes nothing").toEqual(before);
          seen.add(result.code);
        }
        if (!after.some((line) => line.includes('"type":"reveal"')))
          expect(JSON.stringify(result) + result.message + space.outsideVault()).not.toContain("KEY-MARKER");
        before = after;
      }
      const entries = before.map((line) => JSON.parse(line));
      checkHistory(entries);
      for (const { type } of entries) seen.add(type);
      expect(readFileSync(space.path("study", "vault", "r1.key")).equals(sealed)).toBe(true);
      expect((await corrigenda.verify({ path: common.study })).ok).toBe(true);
    },
  );
  await fc.assert(property, { seed: 3, numRuns: Number(process.env.RULE_RUNS ?? 30), endOnFailure: true });
  // The sequences must reach the rules, or passing would show nothing.
  expect([...seen]).toEqual(
    expect.arrayContaining([
      "ruling",
      "response",
      "close-out",
      "AUDITS_PENDING",
      "NOT_INDEPENDENT",
      "ALREADY_FILED",
      "ROUND_EXISTS",
    ]),
  );
});

/** Damages good input at random. Each parser must read it or refuse it with a message of ours. `FUZZ_RUNS` asks for more. */
import { generateKeyPairSync } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { readResponse, readRuling } from "../src/actors/reader/adjudication.js";
import { sectionsOf, soleSection } from "../src/actors/reader/sections.js";
import { readAuthoredKey, readAuthoredTask } from "../src/actors/reader/task.js";
import { parseLiteral } from "../src/datasets/literal.js";
import { findReceipts, isSignedBy, keyNameOf, signReceipt } from "../src/ledger/receipt.js";
import { verifierKeyOf } from "../src/ledger/signed-note.js";
import { actorOf } from "../src/protocol/actor.js";
import { commitTo } from "../src/protocol/commitment.js";
import { readKeyFile } from "../src/protocol/key-file.js";
import { diagnoseMismatch } from "../src/protocol/mismatch.js";
import { readPlanFile } from "../src/study/relay/plan-file.js";
import { ROOT } from "./support/command.js";
import { QUIZ_FILES, read } from "./support/files.js";
import { WORKED_PROBLEMS } from "./support/tasks.js";

const RUNS = Number(process.env.FUZZ_RUNS ?? 150);
const PIECES = [
  ..."\"',;:[]{}()\\\n\r\t\0#*-.=@ 09é",
  "null",
  "[]",
  "{}",
  "-1",
  "1e999",
  "__proto__",
  "\ufeff",
  "\u001b",
];

const edit = fc.record({
  at: fc.nat(1 << 20),
  cut: fc.oneof(fc.nat(2), fc.nat(40)),
  put: fc.oneof(
    fc.constantFrom("", ...PIECES).map((piece) => Buffer.from(piece)),
    fc.uint8Array({ maxLength: 2 }),
  ),
});

const damaged = (good: string | Uint8Array) =>
  fc.array(edit, { minLength: 1, maxLength: 4 }).map((edits) =>
    edits.reduce((bytes, { at, cut, put }) => {
      const start = at % (bytes.length + 1);
      return Buffer.concat([bytes.subarray(0, start), put, bytes.subarray(start + cut)]);
    }, Buffer.from(good)),
  );

async function survives(good: string | Uint8Array, parse: (bytes: Buffer) => unknown) {
  await parse(Buffer.from(good));
  const property = fc.property(damaged(good), async (bytes) => {
    try {
      await parse(bytes);
    } catch (error) {
      expect(error.name, error.stack).toBe("CorrigendaError");
    }
  });
  await fc.assert(property, { seed: 11, numRuns: RUNS, unbiased: true, endOnFailure: true });
}

const LOGS = [
  "inspect/words-strong.eval",
  "inspect/sums-strong.json",
  "lm-eval/example__stand-in-strong/samples_quiz_letters_2027-01-02T17-46-58.912600.jsonl",
  "promptfoo/quiz.jsonl",
].map((name) => [name, readFileSync(join(ROOT, "test/fixtures/logs", name))] as const);

test.each([...QUIZ_FILES, ["worked.jsonl", WORKED_PROBLEMS], ...LOGS])(
  "a damaged %s is read or refused",
  (name, good) => survives(good, (bytes) => read(name, bytes)),
);

const item = { problem: "Add.", steps: ["1 + 1 = 2.", "2 + 2 = 5."] };
const fieldsOf = (text: string) => soleSection(sectionsOf(text, ""), 1);
const KEY = "VERDICT: FAULTY\nSTEP 2: FAULTY - It is 4.\nREPAIR 2: Say 4.";
const KEY_FILE = [
  `{"format":"corrigenda-key","round":"r1","salt":"${"0".repeat(64)}","version":1}`,
  '{"key":{"defects":[],"verdict":"VALID"},"label":1,"origin":{"id":"a"}}',
  '{"pad":""}',
].join("\n");

test.each<[string, string, (text: string) => unknown]>([
  [
    "task",
    `ITEM 1\nPROBLEM: Add.\nTEXT 1: 1 + 1 = 2.\nTEXT 2: 2 + 2 = 5.\n${KEY}`,
    (text) => readAuthoredTask(text, true),
  ],
  ["kept key", `ITEM 1\n${KEY}`, (text) => readAuthoredKey(text, [item])],
  [
    "ruling",
    "REASON: It is 4.\nFINDING: FAULTY\nSTEP 2: FAULTY\nTEXT 2: 2 + 2 = 4.",
    (text) => readRuling(fieldsOf(text), { item, step: null }, text),
  ],
  [
    "response",
    '{"response": "ACCEPT", "reason": "It is 4."}',
    (text) => readResponse(fieldsOf(text), { item, step: 2 }),
  ],
  ["Python list", `['it\\'s', "a, b", 1.5, None, {'a': ['\\u00e9']}]`, parseLiteral],
  ["actor", "compatible:qwen3@http://127.0.0.1:8000/v1", (text) => actorOf(text)],
  [
    "plan",
    'title: T\nactors:\n  - { spec: "relay:sol", roles: [player] }\nspotChecks: 2\n',
    (text) => readPlanFile(text, "plan.yaml"),
  ],
  [
    "key file",
    KEY_FILE,
    (text) => [diagnoseMismatch(Buffer.from(text), commitTo(Buffer.from(KEY_FILE))), readKeyFile(Buffer.from(text))],
  ],
])("a damaged %s is read or refused", (_name, good, parse) => survives(good, (bytes) => parse(bytes.toString())));

test("a damaged receipt never vouches for another head", () => {
  const { privateKey } = generateKeyPairSync("ed25519");
  const id = "0123456789abcdef0123456789abcdef";
  const [study, head] = [
    { id, publicKey: verifierKeyOf(keyNameOf(id), privateKey) },
    { seq: 12, hash: "a".repeat(64) },
  ];
  const signedIn = (text: string) => findReceipts(text).filter((receipt) => isSignedBy(receipt, study));
  const good = signReceipt(study, head, privateKey);
  expect(signedIn(good)).toHaveLength(1);
  return survives(good, (bytes) => {
    for (const receipt of signedIn(bytes.toString())) expect(receipt).toMatchObject(head);
  });
});

import { expect, test } from "vitest";
import { type Question, readResponse, readRuling } from "./adjudication.js";
import { sectionsOf, soleSection } from "./sections.js";

const item = { problem: "Solve.", steps: ["One.", "Two.", "Three."] };
const STEP = { item, step: 2 };
const WHOLE = { item, step: null };
const CHOICE = { item: { problem: "Pick.", choices: ["red", "blue", "green"] }, step: null };

function ruling(reply: string, question: Question) {
  const sections = sectionsOf(reply, "");
  return readRuling(soleSection(sections, 7), question, sections.prose);
}

test.each([
  [
    "**Dispute d7**\n**Reason:** No.\n\nNot at all.\n**Finding:** Faulty",
    STEP,
    { finding: "faulty", steps: [], reason: "No.\n\nNot at all." },
  ],
  ["**Finding:** Step 2 is faulty.\n\nIt adds wrongly.", STEP, { finding: "faulty", reason: "It adds wrongly." }],
  ["FINDING: VALID - step 1 is faulty, and this follows.", STEP, { finding: "valid" }],
  ["FINDING: VALID - it follows.", STEP, { finding: "valid", reason: "it follows." }],
  ["It follows from one.\nRuling: valid", STEP, { finding: "valid", reason: "It follows from one." }],
  [
    "REASON:\nStep 1: fine\nStep 2: adds wrongly\nFINDING: FAULTY",
    STEP,
    { reason: "Step 1: fine\nStep 2: adds wrongly" },
  ],
  ["FINDING: FAULTY\nFAULTY STEPS: 1, 3\nREASON: Gaps.", WHOLE, { steps: [1, 3] }],
  ["FINDING: FAULTY at step 3\nREASON: A gap.", WHOLE, { steps: [3] }],
  ['{"finding": "ambiguous", "reason": "Two readings."}', WHOLE, { finding: "ambiguous" }],
  ["FINDING: UNRESOLVED\nREASON: Too hard.", CHOICE, { finding: "unresolved" }],
  ["FINDING: ANSWER\nANSWER: A\nANSWER: green\nREASON: Both.", CHOICE, { answers: ["A", "green"] }],
  ["ANSWER: A and B\nREASON: Both.", CHOICE, { answers: ["A", "B"] }],
  [
    "FINDING: answer B\nREASON: Sky.\nNEW CHOICE B: sky blue",
    CHOICE,
    { answers: ["B"], replacements: [{ part: "choice", number: 2, text: "sky blue" }] },
  ],
  ["Problem: it is vague.\nOption A: too warm\nANSWER: B\nREASON: Sky.", CHOICE, { replacements: [] }],
])("the ruling %j is read", (reply, question, wanted) => expect(ruling(reply, question)).toMatchObject(wanted));

test.each([
  ["FINDING: FAULTY", STEP],
  ["FINDING: Correct, the step is faulty\nREASON: Hm.", STEP],
  ["FINDING: FAULTY, VALID, AMBIGUOUS or UNRESOLVED\nREASON: Hm.", STEP],
  ["FINDING: FAULTY or VALID\nREASON: Hm.", STEP],
  ["FINDING: AMBIGUOUS/UNRESOLVED\nREASON: Hm.", STEP],
  ["FINDING: FAULTY\nFINDING: VALID\nREASON: Hm.", STEP],
  ["FINDING: VALID\nSTEP 2: FAULTY\nREASON: Hm.", STEP],
  ["FINDING: FAULTY\nFAULTY STEPS: 3\nREASON: Another step.", STEP],
  ["FINDING: FAULTY\nFAULTY STEPS: 4\nREASON: Hm.", WHOLE],
  ["FINDING: FAULTY\nREASON: Hm.\nTEXT 9: New.", STEP],
  ["FINDING: VALID\nREASON: The key is right.", CHOICE],
  ["ANSWER: purple\nREASON: Hm.", CHOICE],
])("the ruling %j is left unread", (reply, question) => expect(ruling(reply, question)).toHaveProperty("why"));

test.each([
  ["RESPONSE: ACCEPT", "accept"],
  ["**Response:** I concede.", "accept"],
  ["Stance: contested - it is sound", "contest"],
  ["I accept.", "accept"],
  ["DISPUTE d7: ACCEPT", "accept"],
  ["RESPONSE: CONTEST - my key stands", "contest"],
  ["RESPONSE: ACCEPT in part", undefined],
  ["RESPONSE: ACCEPT the key", undefined],
  ["RESPONSE: ACCEPT/CONTEST", undefined],
  ["RESPONSE: accept, unless zero is excluded", undefined],
  ["RESPONSE: I do not accept", undefined],
  ["You may be right.", undefined],
])("the response %j is %s", (reply, stance) => {
  const sections = sectionsOf(reply, "");
  expect(Object(readResponse(soleSection(sections, 7), STEP, sections.prose)).stance).toBe(stance);
});

test("words beside a response are its reason", () => {
  expect(readResponse(sectionsOf("RESPONSE: CONTEST - it is sound", "").loose, STEP)).toEqual({
    stance: "contest",
    reason: "it is sound",
  });
});

import { expect, test } from "vitest";
import { readAuthoredTask } from "./task.js";

const HEAD = "ITEM 1\nPROBLEM: Solve.\nTEXT 1: One.\nTEXT 2: Two.";

test.each([
  [`Sure!\n\n\`\`\`\n${HEAD}\nVERDICT: VALID\n\`\`\`\nGood luck.`],
  ["## Item 1\r\n**Problem:** Solve.\r\n\r\n**Text 1:** One.\r\n**Text 2:** Two.\r\n\r\n**Key**\r\n**Verdict:** valid"],
  ["PROBLEM:\nSolve.\nSolution:\nSTEP 1: One.\nSTEP 2: Two.\nVERDICT: VALID\nSTEP 1: VALID"],
  [`${HEAD}\n**Key (hidden from the auditor):**\nVERDICT: VALID`],
  ['Here:\n```json\n[\n  {"id": "a", "problem": "Solve.", "steps": ["One.", "Two."], "verdict": "VALID"}\n]\n```'],
  ['{"items": [{"problem": "Solve.", "steps": ["One.", "Two."], "verdict": "valid", "defects": []}]}'],
  [`<think>\nITEM 1\nPROBLEM: A draft.\n</think>\n${HEAD}\nVERDICT: VALID`],
  ["ITEM 1\nVERDICT: VALID\nPROBLEM: Solve.\nTEXT 1: One.\nTEXT 2: Two.\n\nThe trick is that nothing is wrong."],
])("only the item's own text reaches the item: %j", (reply) => {
  expect(readAuthoredTask(reply, true)).toEqual([
    { id: "1", problem: "Solve.", steps: ["One.", "Two."], verdict: "VALID", defects: [] },
  ]);
});

test("text is verbatim, over several lines, and key lines may stand between the steps", () => {
  const first = "-2*3*4 < 0 (valid for all x).\nNote: so\n\n$$\\frac{1}{2}$$";
  const reply = `PROBLEM: Solve.\nTEXT 1: ${first}\nSTEP 1: FAULTY - a slip\nREPAIR 1: so\nTEXT 2: Correct to 2 places.\nVERDICT: FAULTY`;
  expect(readAuthoredTask(reply, true)).toMatchObject([
    { steps: [first, "Correct to 2 places."], defects: [{ step: 1, note: "a slip", repair: "so" }] },
  ]);
});

test("a task in JSON Lines keeps its LaTeX, escaped or not, and its notes", () => {
  const line = (step: string) =>
    `{"problem": "Solve.", "steps": ["${step}"], "verdict": "FAULTY", "defects": [{"step": 1, "note": "a slip", "repair": "so"}]}`;
  const record = { steps: ["\\frac12 \\times 2"], defects: [{ step: 1, note: "a slip", repair: "so" }] };
  const reply = `${line("\\frac12 \\times 2")}\n${line("\\\\frac12 \\\\times 2")}\n`;
  expect(readAuthoredTask(reply, true)).toMatchObject([record, record]);
});

test.each([
  ["- problem: Solve.\n  steps:\n    - One.\n  verdict: VALID", "YAML"],
  ['{"problem": "Solve.", "steps": ["One."]}', "one VERDICT line"],
  [HEAD, "one VERDICT line"],
  [`${HEAD}\nVERDICT: FAULTY`, "one VERDICT line"],
  [`${HEAD}\nVERDICT: VALID\nSTEP 2: FAULTY`, "one VERDICT line"],
  [`${HEAD}\nVERDICT: FAULTY\nSTEP 3: FAULTY`, "one VERDICT line"],
  [`${HEAD}\nTEXT 4: Four.\nVERDICT: VALID`, "in order"],
  [`${HEAD} (faulty)\nVERDICT: FAULTY\nSTEP 2: FAULTY`, "belongs in the key"],
  [`${HEAD}\nThis is the planted error.\nVERDICT: FAULTY\nSTEP 2: FAULTY`, "belongs in the key"],
  ...["\nKEY: FAULTY", " - VALID", " [FLAW]", " (error: it is three)", "\nNote: the flaw is in step 2"].map(
    (remark) => [`${HEAD}${remark}\nVERDICT: FAULTY\nSTEP 2: FAULTY`, "belongs in the key"],
  ),
  ["PROBLEM: Pick.\nCHOICE A: red ✅\nCHOICE B: blue\nANSWER: A", "belongs in the key"],
  ["PROBLEM: Add.\nSolution: it is 4.\nANSWER: 4", "belongs in the key"],
  ["PROBLEM: Solve.\nStep 1: One.\nVERDICT: FAULTY\nFaulty step: 1\nStep 2: it is two", "follows its VERDICT"],
  [`${HEAD}\n\nThe slip is subtle.\nVERDICT: FAULTY\nSTEP 2: FAULTY`, "blank line"],
  [`${HEAD}\nVERDICT: VALID\nITEM 3\nPROBLEM: More.`, "numbered"],
  ["I cannot help with that.", "no ITEM"],
])("%j is sent back", (reply, why) => {
  expect(readAuthoredTask(reply, true)).toEqual({ why: expect.stringContaining(why) });
});

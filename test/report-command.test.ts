import { existsSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { markdownText } from "../src/report/markdown-text.js";
import { buildStudy, FAULTY, faults, worked } from "./report-studies.js";
import { workspace } from "./support/command.js";
import { WORKED_PROBLEMS } from "./support/tasks.js";

const dataIn = (html) =>
  JSON.parse(/<script type="application\/json" id="data">(.*?)<\/script>\s*<\/body>/s.exec(html)[1]);

async function audited() {
  const space = workspace({ "task.jsonl": WORKED_PROBLEMS });
  await space.ok(["audit", "task.jsonl"]);
  return space;
}

test("the same study gives the same bytes, and report.html is rewritten only when the study changes", async () => {
  const space = await audited();
  const first = await space.ok(["report"]);
  const written = statSync(space.path("study/report.html")).ino;
  expect(first.stdout).toContain('silence counts as "no error found"');
  expect(await space.ok(["report"])).toEqual(first);
  expect(statSync(space.path("study/report.html")).ino).toBe(written);
  await space.ok(["rule", "d1", "--by", "human:Ada", "--finding", "faulty", "--reason", "It is a slip."]);
  const report = await space.json(["report"]);
  expect(report.keyErrors.confirmed).toBe(1);
  expect(dataIn(space.read("study/report.html")).report).toEqual(report);
});

test("before reveal, two studies with opposite keys give the same page but for their hashes and times", async () => {
  const pages = await Promise.all(
    [
      [[], []],
      [[1, 2], [3]],
    ].map(async (key) => {
      const space = workspace();
      const records = worked(key).map((record) => ({ ...record, group: record.defects.length ? "bad" : "good" }));
      await buildStudy(space.path("study"), {}, (on) =>
        on.round(records, { "openai:a": () => faults([2], { note: "AUDIT NOTE" }) }, { reveal: false }),
      );
      const report = await space.json(["report"]);
      expect(report.auditors).toMatchObject([{ answered: 2, vsSealedKey: null, vsAdjudicatedKey: null }]);
      expect(report.rounds[0].commitment.status).toBe("sealed");
      return JSON.stringify(dataIn(space.read("study/report.html"))).replace(
        /[0-9a-f]{32,}|\d{4}-[\d-]+T[\d:.]+Z/g,
        "",
      );
    }),
  );
  expect(pages[0]).toBe(pages[1]);
  expect(pages[0]).not.toContain("AUDIT NOTE");
});

test("--out goes by the extension, replaces an earlier report and never another file", async () => {
  const space = await audited();
  for (const out of ["r.md", "r.md", "r.json", "r.json", "paper/r.html", "paper/r.html"])
    await space.ok(["report", "--out", out]);
  expect(space.read("r.md")).toBe((await space.ok(["report", "--format", "markdown"])).stdout);
  expect(JSON.parse(space.read("r.json"))).toEqual(await space.json(["report"]));
  expect(space.read("paper/r.html")).toBe(space.read("study/report.html"));
  const refused = await space.run(["report", "--format", "json", "--out", "task.jsonl"]);
  expect([refused.code, space.read("task.jsonl")]).toEqual([2, WORKED_PROBLEMS]);
  for (const out of ["study/keys/r2.key", "study/vault/r.md", "paper"])
    expect((await space.run(["report", "--format", "json", "--out", out])).stderr).toContain("WOULD_OVERWRITE");
  await space.ok(["report", "--out", "study/report.html"]);
  expect(await space.run(["report", "--out", "r.pdf"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(".html, .md or .json"),
  });
});

test("without a study it says so and creates none", async () => {
  const space = workspace();
  expect((await space.run(["report"])).code).toBe(2);
  expect(existsSync(space.path("study"))).toBe(false);
});

test("users' text stays text in the terminal, in Markdown and in the page's data", async () => {
  const text = "</script><b>*x*|$1$ $& \u001b[2J\nWas the key right?";
  const space = workspace();
  await buildStudy(space.path("study"), { title: text, alternatives: [text] }, (on) => {
    on.round(
      worked([[], []]).map((record, index) => ({ ...record, problem: text + index, group: text + index })),
      { "openai:a": () => faults([1]) },
    );
    on.rule("i1", 1, { ...FAULTY, reason: text });
  });
  const terminal = (await space.ok(["report"])).stdout;
  expect(terminal).not.toContain("\u001b");
  expect(terminal.match(/^Was the key right\?/gm)).toHaveLength(1);
  const markdown = (await space.ok(["report", "--format", "markdown"])).stdout;
  expect(markdown).toContain(`# ${markdownText(text)}\n`);
  expect(markdown).not.toMatch(/<b>|\*x\*|\$1\$/);
  expect(dataIn(space.read("study/report.html")).disputes[0].detail.reason).toBe(text);
});

test.each([
  ["2*3*4 | $5 and $10", "2\\*3\\*4 \\| \\$5 and \\$10"],
  ["1. first\n\n# second", "1\\. first \\# second"],
  ["- [link](x) <img>", "\\- \\[link\\](x) \\<img\\>"],
  ["https://example.com", "https\\://example.com"],
  ["3.5% to 4%", "3.5% to 4%"],
])("Markdown shows %j as it is", (text, escaped) => {
  expect(markdownText(text)).toBe(escaped);
});

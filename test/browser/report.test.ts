import { pathToFileURL } from "node:url";
import { beforeAll, expect, test } from "vitest";
import { buildStudy, FAULTY, faults, VALID, worked } from "../report-studies.js";
import { jsonLines, workspace } from "../support/command.js";
import { expectAccessible, openPage } from "./chromium.js";

const MARKUP = '</script><img src="x" onerror="document.title = 1"> 2*3*4 costs $5 and $10';
let address: string;

beforeAll(async () => {
  const space = workspace();
  await buildStudy(space.path("study"), { title: MARKUP, spotChecks: 5 }, (on) => {
    const records = worked(Array(300).fill([]));
    records[0].steps = [MARKUP, "So $\\frac{1}{2} + \\frac{1}{3} = \\frac{2}{5}$."];
    records[250].problem = "A heron wades.";
    on.round(records, { "openai:a": () => faults([2], { confidence: 0.8 }), "google:b": () => faults([]) });
    on.rule("i1", 2, FAULTY);
    on.round(worked([[11]], {}, 20), { "openai:a": () => faults([3, 11]) }, { author: "human:Ada" });
    on.spotCheck((_, index) => (index === 0 ? { finding: "unresolved" } : VALID), "r1");
  });
  await space.ok(["report"]);
  address = pathToFileURL(space.path("study", "report.html")).href;
});

async function open() {
  const opened = await openPage(address);
  await opened.page.getByRole("heading", { name: "Disputes" }).waitFor();
  return opened;
}

test("the page opens offline with the finding first, draws maths and keeps users' text as text", async () => {
  const { page, faults: errors } = await open();
  expect(await page.title()).toBe(MARKUP);
  expect(await page.locator("h1 + p").innerText()).toMatch(/^The sealed key is wrong on at least 1 of 301 /);
  const amended = page.locator("details[open]");
  expect(await amended.innerText()).toContain(MARKUP);
  expect(await amended.locator(".katex").count()).toBe(1);
  expect(await page.locator("img").count()).toBe(0);
  expect(await page.getByTitle(/: faulty$/).count()).toBe(4);
  expect(errors).toEqual([]);
});

test("a certificate that covers a whole formula highlights it", async () => {
  const steps = ["We have $\\frac{1}{2}+\\frac{1}{3}=\\frac{2}{5}$."];
  const space = workspace({ "task.jsonl": jsonLines([{ problem: "Add.", steps, verdict: "VALID" }]) });
  await space.ok(["audit", "task.jsonl"]);
  const { page } = await openPage(pathToFileURL(space.path("study", "report.html")).href);
  const quoted = page.locator("details.dispute .katex .quoted");
  await quoted.first().waitFor();
  expect((await quoted.allTextContents()).join("").replace(/[^\d+=]/g, "")).toBe("21+31=52");
});

test("only a page of disputes is drawn, and a search reaches all of them", async () => {
  const { page } = await open();
  expect(await page.locator("details.dispute").count()).toBeLessThan(20);
  await page.getByRole("searchbox").fill("HERON wades");
  await page.getByText("Showing 1 of 1.").waitFor();
  expect(await page.locator("details.dispute[open]").innerText()).toContain("Item i251, step 2");
});

test("it fits a phone and passes axe, and its controls do not print", async () => {
  const { page } = await open();
  await expectAccessible(page);
  await page.emulateMedia({ media: "print" });
  expect(await page.getByRole("button").or(page.getByRole("searchbox")).count()).toBe(0);
});

import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { jsonLines, workspace } from "../support/command.js";
import { served } from "../support/workbench.js";
import { expectAccessible, openPage, takeCopied } from "./chromium.js";

const MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>';
const TASK = jsonLines([
  {
    id: "sum",
    problem: `Evaluate $\\frac{1}{2} + \\frac{1}{6}$. ${MARKUP}`,
    steps: ["Use sixths.", "So $x = \\frac{3}{6} + \\frac{1}{6} = \\frac{5}{6}$."],
    verdict: "VALID",
  },
  { id: "shop", problem: "Pens cost $5 and $10. Find 2*3*4.", steps: ["1. It is 2*3*4 = 24."], verdict: "VALID" },
]);

const press = (page: Page, name: string | RegExp) => page.getByRole("button", { name }).click();
const follow = (page: Page, name: string) => page.getByRole("link", { name, exact: true }).first().click();

async function invite(page: Page, name: string, role: string) {
  await follow(page, "Links");
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("Role").selectOption(role);
  await press(page, "Make the link");
  return openPage(await page.getByText("#token=").textContent());
}

async function download(page: Page, name: string) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return readFileSync(await file.path());
}

test("a dropped file goes through a relay, a person's audit and a ruling to its errata", async () => {
  const space = workspace({ "task.jsonl": TASK });
  const { page, faults } = await openPage((await served(space)).url);
  await page.getByText("Drop a data set here").waitFor();
  expect(page.url()).not.toContain("token");
  await expectAccessible(page);
  await page.locator("input[type=file]").setInputFiles(space.path("task.jsonl"));
  await page.getByText("task.jsonl: 2 records").waitFor();
  await page.getByLabel("Further auditors").fill("relay:chat");
  await expectAccessible(page);
  await press(page, "Seal the key");
  await page.getByText("chat owes 2 audits").waitFor();
  await expectAccessible(page);

  const auditor = await invite(page, "<i>Bea</i>", "auditor");
  await expectAccessible(page);
  await follow(page, "Relay");
  await page.getByText("Bring in a chat").waitFor();
  await expectAccessible(page);
  await follow(page, "Get the packet");
  await press(page, "Copy the packet");
  const packet = await takeCopied(page);
  const sum = Number(/ITEM (\d)\n.*Evaluate/.exec(packet)[1]);
  await page
    .getByLabel("Paste the reply")
    .fill(`ITEM ${sum}\nVERDICT: FAULTY\nSTEP 2: FAULTY - Four sixths. ${MARKUP}`);
  await page.getByText("FAULTY at step 2").waitFor();
  expect((await space.json(["status"])).rounds[0].auditors[1]).toMatchObject({ name: "chat", answered: 0 });
  await expectAccessible(page);
  await press(page, "File it, and ask for the rest");
  await page.getByRole("button", { name: "Copy the follow-up" }).waitFor();
  await page.getByLabel("Paste the reply").fill(`ITEM ${3 - sum}\nVERDICT: VALID`);
  await page.getByText("understood", { exact: true }).waitFor();
  await press(page, "File the reply");
  await page.getByText("may guess the design").waitFor();

  const sheet = auditor.page;
  await follow(sheet, "Open the sheet");
  expect(await sheet.getByRole("navigation").textContent()).toBe("Audit");
  const [faulty, sound] = [sum, 3 - sum].map((label) => sheet.getByRole("region", { name: `Item ${label}` }));
  await faulty.getByRole("group", { name: "Step 2" }).getByLabel("Faulty").check();
  await faulty.getByLabel("What is wrong").fill("Three and one make four.");
  await faulty.getByLabel("The smallest repair").fill("Write $\\frac{4}{6}$.");
  await faulty.getByLabel("Confidence").fill("95");
  await sheet.reload();
  expect(await faulty.getByLabel("What is wrong").inputValue()).toBe("Three and one make four.");
  expect(await sound.locator(".audited").allTextContents()).toEqual([
    "Pens cost $5 and $10. Find 2*3*4.",
    "1. It is 2*3*4 = 24.",
  ]);
  await sound.getByLabel("Every step is valid").check();
  await press(sheet, "Review and file");
  await expectAccessible(sheet);
  await press(sheet, "File 2 audits");
  await sheet.getByText("Your audit is filed").waitFor();
  await expectAccessible(sheet);

  await follow(page, "Overview");
  await follow(page, "Reveal");
  await page.getByText("Every auditor has filed").waitFor();
  await expectAccessible(page);
  await press(page, "Reveal the key");
  await page.getByText("Yes, verified").waitFor();

  const judge = await invite(page, "Ada", "adjudicator");
  const desk = judge.page;
  await desk.getByRole("form", { name: "Ruling" }).waitFor();
  expect(await desk.locator("[aria-current=step] .quoted").count()).toBe(1);
  expect(await desk.getByRole("main").textContent()).toContain(`Four sixths. ${MARKUP}`);
  expect(await desk.locator("body").textContent()).not.toMatch(/Bea|chat|sealed key/);
  await expectAccessible(desk);
  await desk.keyboard.press("r");
  expect(await desk.locator("[aria-current=step] .audited").first().textContent()).toBe(
    "So $x = \\frac{3}{6} + \\frac{1}{6} = \\frac{5}{6}$.",
  );
  await desk.keyboard.press("e");
  await desk.keyboard.press("ControlOrMeta+a");
  await desk.keyboard.type("So it is four sixths.");
  await desk.keyboard.press("Escape");
  await Promise.all([desk.waitForResponse(/\/ruling/), desk.keyboard.type("fThe sum is 4/6.\n")]);
  await desk.getByText("No dispute waits for you").waitFor();
  await expectAccessible(desk);

  await follow(page, "Report");
  await page.getByText("Corrigenda report").waitFor();
  await expectAccessible(page);
  const errata = String(await download(page, "Errata: JSON Lines"))
    .trim()
    .split("\n");
  expect(errata).toHaveLength(1);
  expect(errata[0]).toMatch(/"sum".*The sum is 4\/6\./);
  expect(String(await download(page, "Data set: Corrected"))).toContain("So it is four sixths.");
  for (const [name, bytes] of Object.entries(unzipSync(await download(page, "Record: Bundle"))))
    space.write(`bundle/${name}`, bytes);
  await space.ok(["verify", "bundle"]);

  await follow(page, "Overview");
  await page.getByText("<i>Bea</i>").waitFor();
  for (const opened of [page, sheet, desk]) expect(await opened.locator("main img, main b, bdi i").count()).toBe(0);
  expect([...faults, ...auditor.faults, ...judge.faults]).toEqual([]);
});

import type { Page } from "playwright-core";
import { beforeAll, describe, expect, test } from "vitest";
import { jsonLines, workspace } from "../support/command.js";
import { sums } from "../support/tasks.js";
import { type Served, served } from "../support/workbench.js";
import { expectAccessible, openPage } from "./chromium.js";

const shownId = (page: Page) => new URL(page.url()).pathname.split("/")[2];

/** Waits for the form of a dispute other than `before`, and returns its id. */
async function formAfter(page: Page, before?: string) {
  await page.waitForURL(({ pathname }) => /\/d\d+$/.test(pathname) && !pathname.endsWith(`/${before}`));
  await page.getByText(`${shownId(page)} · round`).waitFor();
  await page.getByRole("form").waitFor();
  return shownId(page);
}

/** The five seconds for an undo then never run out, however slow the machine. */
const holdRulings = (page: Page) =>
  page.evaluate(() => {
    const usual = setTimeout;
    window.setTimeout = (act, delay, ...rest) => usual(act, delay === 5_000 ? 3_600_000 : delay, ...rest);
  });

const eventually = (read: () => Promise<unknown>) => expect.poll(read, { timeout: 60_000, interval: 500 });

describe("the queue", () => {
  const space = workspace({ "task.jsonl": jsonLines(sums(40, 4)) });
  let server: Served;
  const dispute = (id: string) => server.facilitator.get(`/disputes/${id}`);
  const deskOf = async (name: string, role = "adjudicator") =>
    (await openPage((await server.invite(name, role)).link.url)).page;
  beforeAll(async () => {
    await space.ok(["audit", "task.jsonl"]);
    server = await served(space);
  });

  test("a ruling can be undone with its draft intact, and is recorded when the tab closes", async () => {
    const page = await deskOf("human:Ada");
    const first = await formAfter(page);
    await holdRulings(page);
    await page.keyboard.type("v\n");
    await page.getByText("Give your reason").waitFor();
    await page.keyboard.type("A slip of mine\n");
    await formAfter(page, first);
    await page.keyboard.press("z");
    await page.getByText(`${first} · round`).waitFor();
    expect(await page.getByLabel("Reason").inputValue()).toBe("A slip of mine");
    await page.keyboard.type("f, then not\n");
    await formAfter(page, first);
    expect((await dispute(first)).standing).toBe("open");
    await page.goto("about:blank");
    await eventually(async () => (await dispute(first)).record.rulings).toMatchObject([
      { finding: { kind: "faulty" }, reason: "A slip of mine, then not" },
    ]);
  });

  test("a ruling that another got in before is shown as not recorded, with its reason", async () => {
    const page = await deskOf("human:Ben");
    const id = await formAfter(page);
    await space.ok(["rule", id, "--by", "human:Cy", "--finding", "faulty", "--reason", "First."]);
    await page.keyboard.type("fSecond, and kept\n");
    await page.getByText(`Not recorded on ${id}: faulty. Second, and kept`).waitFor();
    await expectAccessible(page);
  });

  test("keys move and search, and a dispute's link opens it in a new tab", async () => {
    const page = await deskOf("human:Dee");
    const first = await formAfter(page);
    await page.keyboard.press("j");
    await formAfter(page, first);
    await page.keyboard.press("k");
    await page.waitForURL(new RegExp(`/${first}$`));
    const tab = await page.context().newPage();
    await tab.goto(page.url());
    expect(await formAfter(tab)).toBe(first);
    await page.keyboard.type("/no such words\n");
    await page.getByText("Nothing fits these filters").waitFor();
    await page.keyboard.press("?");
    await page.getByRole("dialog").waitFor();
    await expectAccessible(page);
  });

  test("the author sees their own ids, and accepts by keyboard", async () => {
    const page = await deskOf("source", "author");
    const id = await formAfter(page);
    await page.getByText(/item s\d+ · task.jsonl, record \d+/).waitFor();
    await expectAccessible(page);
    await page.keyboard.type("y\n");
    await eventually(async () => (await dispute(id)).standing).toBe("conceded");
  });

  test("the facilitator judges spot checks under a name, and the interval narrows", async () => {
    const { page, faults } = await openPage(server.url.replace("/#", "/spot-checks#"));
    await page.getByLabel("Your name").fill("Eve");
    await expectAccessible(page);
    await page.getByLabel("Your name").press("Enter");
    const widths = [];
    let id: string | undefined;
    for (const batch of [5, 10]) {
      for (let count = 0; count < batch; count++) {
        id = await formAfter(page, id);
        const isFaulty = (await dispute(id)).source.item.slice(1) % 4 === 0;
        await page.keyboard.type(isFaulty ? "f1\nOff by one\n" : "vIt adds up\n");
      }
      await page.getByText(`${widths.length * 5 + batch} of 30 ruled`).waitFor();
      const [low, high] = (await page.locator(".estimate strong").textContent()).match(/[\d.]+/g) ?? [0, 100];
      widths.push(high - low);
    }
    expect(widths[1]).toBeLessThan(widths[0]);
    await expectAccessible(page);
    expect(faults).toEqual([]);
  });

  test("a revoked link says so", async () => {
    const { link } = await server.invite("human:Fay", "adjudicator");
    await space.ok(["link", "revoke", link.id]);
    const { page } = await openPage(link.url);
    await page.getByText("This link has been revoked").waitFor();
    await expectAccessible(page);
  });
});

test("an answer is chosen by its number, and several with Shift", async () => {
  const space = workspace({
    "task.jsonl": jsonLines([{ problem: "Which is even?", choices: ["3", "4", "8"], answer: "nine" }]),
  });
  await space.ok(["audit", "task.jsonl"]);
  const { page } = await openPage((await (await served(space)).invite("human:Ada", "adjudicator")).link.url);
  const id = await formAfter(page);
  await expectAccessible(page);
  await page.keyboard.press("2");
  await page.keyboard.type("Both are even");
  for (const key of ["Escape", "Shift+Digit3"]) await page.keyboard.press(key);
  await Promise.all([page.waitForResponse(/\/ruling/), page.getByLabel("Reason").press("Enter")]);
  expect((await space.json(["disputes", id]))[0].finding.answers.map(({ value }) => value)).toEqual([
    "choice:2",
    "choice:3",
  ]);
});

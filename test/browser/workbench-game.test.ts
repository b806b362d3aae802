import { expect, test } from "vitest";
import { workspace } from "../support/command.js";
import { answerPacket } from "../support/player.js";
import { served } from "../support/workbench.js";
import { expectAccessible, openPage, takeCopied } from "./chromium.js";

test("a whole game between two chats runs without the terminal, and no reply shows a sealed key", async () => {
  const space = workspace();
  const server = await served(space);
  const { page, faults } = await openPage(server.url);
  await page.getByRole("link", { name: "Have two chats" }).click();
  await page.getByLabel("First player").fill("gpt-5");
  await page.getByLabel("Second player").fill("claude");
  await page.getByLabel("Adjudicator").fill("gemini");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Start the game" }).click();

  const [heading, end] = [page.locator("[aria-label=Exchange] > h2"), page.getByText("Every round is played")];
  for (let pastes = 0; ; pastes++) {
    await heading.or(end).waitFor();
    if (await end.isVisible()) break;
    const turn = await heading.textContent();
    await page.getByRole("button", { name: /^Cop/ }).click();
    const reply = answerPacket(await takeCopied(page));
    const answers = [
      page.waitForResponse(/\/game\/reading$/),
      page.waitForResponse((response) => response.url().endsWith("/game") && response.request().method() === "POST"),
    ];
    await page.getByLabel("Paste the reply").fill(reply);
    await page.getByText("understood", { exact: true }).first().waitFor();
    if (turn.includes("writes")) expect(await page.getByLabel("Paste the reply").inputValue()).toBe("");
    if (pastes === 0) await expectAccessible(page);
    await page.getByRole("button", { name: "File the reply" }).click();
    const texts = await Promise.all(answers.map(async (answer) => (await answer).text()));
    await page.getByText(turn, { exact: true }).waitFor({ state: "hidden" });
    // A mirror's packet shows the round before, whose key is revealed.
    if (turn.includes("writes") && !turn.endsWith("r6")) expect(texts.join()).not.toContain("KEY-MARKER");
    if (pastes === 1) await page.reload();
  }
  const { rounds } = await space.json(["status"]);
  expect(rounds.map(({ author, commitment }) => `${author} ${commitment.status}`)).toEqual(
    Array(3).fill(["gpt-5 verified", "claude verified"]).flat(),
  );
  expect(rounds[0].amended.confirmed).toBeGreaterThan(0);
  await space.ok(["verify", "study"]);
  expect(faults).toEqual([]);
});

test("a player who writes through their own link moves the facilitator's game on", async () => {
  const server = await served(workspace());
  await server.facilitator.post("/game", { players: ["relay:gpt-5", "relay:claude"] });
  const { page } = await openPage(server.url.replace("/#", "/game#"));
  await page.getByText("gpt-5 writes round r1").waitFor();
  const author = (await openPage((await server.invite("gpt-5", "author")).link.url)).page;
  await author.getByRole("link", { name: "Relay" }).click();
  await author.getByRole("link", { name: "Get the packet" }).click();
  await author
    .getByLabel("Paste the reply")
    .fill(answerPacket(await author.getByLabel("Copy the packet").inputValue()));
  await author.getByRole("button", { name: "File the reply" }).click();
  await page.getByText("claude audits round r1").waitFor();
  expect(await page.content()).not.toContain("KEY-MARKER");
});

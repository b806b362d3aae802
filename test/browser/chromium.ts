import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import { type Browser, chromium, type Page } from "playwright-core";
import { afterAll, expect, vi } from "vitest";

// A busy machine makes a browser many times slower, and no test here is about time.
vi.setConfig({ testTimeout: 600_000, hookTimeout: 600_000 });

const NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome", "chrome.exe"];

function executable() {
  const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  const found = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (found) return found;
  throw new Error("These tests need Chromium. Put it on PATH, or set CHROMIUM to its path.");
}

let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

/** A page in a browser profile of its own. `faults` gathers script errors, policy violations and outside requests. */
export async function openPage(url: string) {
  browser ??= chromium.launch({ executablePath: executable(), args: ["--disable-quic"] });
  const context = await (await browser).newContext({
    viewport: { width: 1366, height: 820 },
    permissions: ["clipboard-read", "clipboard-write"],
  });
  context.setDefaultTimeout(90_000);
  const page = await context.newPage();
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content Security Policy/i.test(message.text()) && faults.push(message.text()));
  page.on("request", (request) => {
    if (/^https?:/.test(request.url()) && !request.url().startsWith(new URL(url).origin)) faults.push(request.url());
  });
  await page.goto(url);
  return { page, faults };
}

/** No axe violation and no sideways scrolling: light and wide, then dark and narrow. */
export async function expectAccessible(page: Page) {
  const wide = page.viewportSize();
  for (const [colorScheme, width] of [
    ["dark", 375],
    ["light", wide.width],
  ] as const) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ ...wide, width });
    // The pages have no frames, and without this mode axe opens a second page for each run.
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
  }
}

/** Copying ends after the click does. This takes what was copied, and leaves the clipboard empty for the next time. */
export async function takeCopied(page: Page) {
  const read = () => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(read, { timeout: 60_000 }).not.toBe("");
  const text = await read();
  await page.evaluate(() => navigator.clipboard.writeText(""));
  return text;
}

import { type Browser, type BrowserContextOptions, chromium, type Locator } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { ensureChromium } from "../support/chromium.ts";
import { expectSoon } from "../support/e2e.ts";
import { PATIENCE_MS } from "../support/until.ts";

/** One browser for the tests of a file. A test fails if its page throws or breaks its own policy. */
export function useBrowser() {
  let browser: Browser;
  beforeAll(async () => {
    const { path, env } = await ensureChromium();
    browser = await chromium.launch({ executablePath: path, env: { ...process.env, ...env } });
  });
  afterAll(() => browser?.close());

  return async function open(url: string, options: BrowserContextOptions = {}) {
    const page = await browser.newPage(options);
    const requests: string[] = [];
    const faults: string[] = [];
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("request", (request) => requests.push(request.url()));
    page.on("pageerror", ({ message }) => faults.push(message));
    page.on("console", (message) => {
      if (message.type() === "error" && !message.text().startsWith("Failed to load resource"))
        faults.push(message.text());
    });
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
      expect(requests.filter((asked) => !asked.startsWith(`${url}/`))).toEqual([]);
    });
    await page.goto(`${url}/`);
    return { page, requests };
  };
}

/** The words of each element that fits, as a reader sees them. */
export async function wordsOf(locator: Locator): Promise<string[]> {
  return (await locator.allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());
}

export function expectToRead(locator: Locator) {
  return expectSoon(async () => (await wordsOf(locator)).join(" | "));
}

import fs from 'node:fs';
import path from 'node:path';
import puppeteer, { type Browser, type KeyInput, type Page, type Viewport } from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';

const PATIENTLY = { timeout: 60_000 };

function onPath(...names: string[]) {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  return names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find((file) => fs.existsSync(file));
}

const chromium =
  process.env.TRIGPOINT_CHROMIUM || onPath('chromium', 'chromium-browser', 'google-chrome', 'chrome.exe');
const firefox = process.env.TRIGPOINT_FIREFOX || onPath('firefox', 'firefox-esr', 'firefox.exe');
const NO_CHROMIUM = 'No Chromium was found on the PATH, and TRIGPOINT_CHROMIUM names none.';

export const CHROMIUM = {
  name: 'Chromium',
  isSkipped: chromium === undefined && process.env.CI !== 'true',
  launch(defaultViewport: Viewport) {
    if (chromium === undefined) throw new Error(NO_CHROMIUM);
    return puppeteer.launch({
      executablePath: chromium,
      defaultViewport,
      args: ['--no-sandbox', '--enable-unsafe-swiftshader'],
    });
  },
};
if (CHROMIUM.isSkipped) console.warn(`${NO_CHROMIUM} The page is not tested.`);

export const FIREFOX = {
  name: 'Firefox',
  isSkipped: firefox === undefined,
  launch: (defaultViewport: Viewport) =>
    puppeteer.launch({ browser: 'firefox', defaultViewport, executablePath: firefox }),
};

/** One page for all the tests of a suite. An error in it, or a request to anywhere else, fails the test. */
export class Tab {
  page!: Page;

  constructor(launch: (viewport: Viewport) => Promise<Browser>, url: string, viewport: Viewport) {
    let browser: Browser | undefined;
    const faults: string[] = [];
    const isForeign = ({ host }: URL) => host !== '' && host !== new URL(url).host;
    beforeAll(async () => {
      browser = await launch(viewport);
      const page = (this.page = await browser.newPage());
      page.setDefaultTimeout(PATIENTLY.timeout);
      page.on('pageerror', (error) => faults.push(String(error)));
      page.on('request', (request) => isForeign(new URL(request.url())) && faults.push(request.url()));
      page.on('console', (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()));
      await page.goto(url);
      expect(await page.evaluate(() => ({ width: innerWidth, height: innerHeight }))).toEqual(viewport);
    });
    afterEach(() => expect(faults.splice(0)).toEqual([]));
    afterAll(() => browser?.close());
  }

  texts(selector: string) {
    return this.page.$$eval(selector, (elements) => elements.map(({ textContent }) => textContent));
  }

  /** In any order. */
  expectTexts(selector: string, texts: string[]) {
    return expect.poll(async () => (await this.texts(selector)).sort(), PATIENTLY).toEqual(texts.toSorted());
  }

  expectNodes(...names: string[]) {
    return this.expectTexts('.node .label', names);
  }

  expectTitle(title: string) {
    return expect.poll(async () => (await this.texts('[aria-busy=false] h1'))[0], PATIENTLY).toContain(title);
  }

  async visit(place: Record<string, string>, title: string) {
    await this.page.evaluate((hash) => void (location.hash = hash), String(new URLSearchParams(place)));
    await this.expectTitle(title);
  }

  async back(title: string) {
    await this.page.evaluate(() => history.back());
    await this.expectTitle(title);
  }

  /** The first that the selector matches, with exactly this text if one is given. */
  async find(selector: string, text?: string) {
    // Puppeteer's own waiting uses `eval`, which the page's policy forbids in Firefox.
    await expect.poll(() => this.texts(selector), PATIENTLY).toContainEqual(text ?? expect.any(String));
    return (await this.page.$$(selector))[text === undefined ? 0 : (await this.texts(selector)).indexOf(text)]!;
  }

  async click(selector: string, text?: string) {
    await (await this.find(selector, text)).click();
  }

  async press(...keys: KeyInput[]) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Nothing covers or clips it. */
  isInSight(selector: string) {
    return this.page.$eval(selector, (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(x + Math.min(width / 2, 20), y + height / 2));
    });
  }

  focusedText() {
    return this.page.evaluate(() => document.activeElement!.textContent);
  }
}

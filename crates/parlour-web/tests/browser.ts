// The built page, served on localhost and open in a browser: Firefox if $FIREFOX names it, and
// otherwise Chromium.

import { context } from "esbuild";
import { type BrowserContextOptions, chromium, firefox, type Page } from "playwright-core";

/** Every wait is for a condition. This only ends one that never comes, even on a busy machine. */
export const PATIENCE = 60_000;

const server = await context({});
const { port } = await server.serve({ servedir: "dist", host: "127.0.0.1", port: 0 });
export const origin = `http://127.0.0.1:${port}`;

// The channel drives an ordinary Firefox through WebDriver BiDi, and not Playwright's own build.
const browser = process.env.FIREFOX
  ? await firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX })
  : await chromium.launch({
      executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
      args: ["--disable-gpu", "--disable-quic"],
    });

export interface VisitOptions extends BrowserContextOptions {
  /** Called before the page first loads. */
  prepare?(page: Page): Promise<unknown>;
}

/**
 * Plays as a new visitor, starting at an address after the `#`. An uncaught error or a request to
 * another host, in any of the visitor's tabs, fails it.
 */
export async function visit(
  address: string,
  play: (page: Page) => Promise<void>,
  { prepare, ...options }: VisitOptions = {},
): Promise<void> {
  const visitor = await browser.newContext({ viewport: { width: 1200, height: 720 }, ...options });
  const faults: string[] = [];
  visitor.setDefaultTimeout(PATIENCE);
  visitor.on("weberror", (error) => faults.push(error.error().message));
  visitor.on("console", (line) => {
    const isFailedRequest = line.text().startsWith("Failed to load resource");
    if (line.type() === "error" && !isFailedRequest) faults.push(line.text());
  });
  visitor.on("request", (sent) => {
    const url = new URL(sent.url());
    if (url.protocol !== "data:" && url.origin !== origin) faults.push(sent.url());
  });
  const page = await visitor.newPage();
  try {
    await prepare?.(page);
    await page.goto(`${origin}/#${address}`);
    await page.locator("#load-again:visible, section:not([hidden]):not([inert])").waitFor();
    await play(page);
    if (faults.length > 0) throw new Error(faults.join("\n"));
  } catch (error) {
    const notice = await page.locator("#notice-text").allTextContents();
    console.error("The page's notice:", notice, faults);
    throw error;
  } finally {
    if (process.env.SCREENSHOTS) {
      const name = `${address.split("?")[0]}-${page.viewportSize()?.width}`;
      await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });
    }
    await visitor.close();
  }
}

export async function shutDown(): Promise<void> {
  await browser.close();
  await server.dispose();
}

// What a visitor does and sees on the page.

import { readFile } from "node:fs/promises";
import type { Page } from "playwright-core";
import type { GameName, Stored } from "../page/documents/store";
import { origin } from "./browser";

export const SPARK_RULE =
  "@RULE Spark\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,1,0,0,0,2\n";

/** Waits until the game on the screen has done and saved all that was asked of it. */
export async function settled(page: Page): Promise<void> {
  await page.waitForFunction(() => {
    const screen = document.querySelector("section:not([hidden]):not([inert])[aria-busy=false]");
    const isThinking = /is thinking/.test(screen?.querySelector(".state")?.textContent ?? "");
    const isRouted = screen?.id === location.hash.slice(1);
    const isSaved = /^(Saved|Deleted)$/.test(screen?.querySelector(".saved")?.textContent ?? "");
    return isRouted && isSaved && !isThinking;
  });
}

/** Waits until an element's text matches. */
export async function shows(page: Page, selector: string, text: string | RegExp): Promise<void> {
  await page.locator(selector, { hasText: text }).first().waitFor();
}

export async function reload(page: Page): Promise<void> {
  await page.reload();
  await settled(page);
}

/** Goes to an address that starts with `#`. */
export async function go(page: Page, address: string): Promise<void> {
  await page.goto(`${origin}/${address}`);
  await settled(page);
}

export async function anotherTab(page: Page, game: GameName): Promise<Page> {
  const tab = await page.context().newPage();
  await go(tab, `#${game}`);
  return tab;
}

export async function press(page: Page, selector: string): Promise<void> {
  await page.click(selector);
  await settled(page);
}

export async function select(page: Page, selector: string, value: string): Promise<void> {
  await page.selectOption(selector, value);
  await settled(page);
}

export async function write(page: Page, program: string): Promise<void> {
  await page.click(".cm-content");
  await page.keyboard.press("Control+A");
  await page.keyboard.insertText(program);
  await shows(page, ".cm-content", program.split("\n")[0] ?? "");
}

/** Gives the link's address from its `#` on. */
export async function link(page: Page, game: GameName): Promise<string> {
  await page.click(`#${game}-link`);
  await page.locator("#link").waitFor();
  const address = await page.inputValue("#link");
  await page.click("#share >> text=Close");
  return new URL(address).hash;
}

export async function choose(
  page: Page,
  game: GameName,
  name: string,
  text: string,
): Promise<void> {
  const file = { name, mimeType: "text/plain", buffer: Buffer.from(text) };
  await page.setInputFiles(`#${game}-file`, file);
  await settled(page);
}

export async function paste(page: Page, text: string): Promise<void> {
  if (!(await page.isVisible("#pasted"))) await page.click("text=Paste a pattern");
  await page.fill("#pasted", text);
  await press(page, "text=Open this text");
}

export async function savedPattern(page: Page): Promise<string> {
  const saving = page.waitForEvent("download");
  await page.click("#life-save");
  return readFile(await (await saving).path(), "utf8");
}

/** Goes forward by 2 to a power generations, and waits for the generation reached. */
export async function step(page: Page, exponent: number, reached: number): Promise<void> {
  await page.locator("#life-speed").fill(`${exponent}`);
  await page.click("#life-step");
  await shows(page, "#generation", new RegExp(`^${reached}$`));
  await settled(page);
}

export async function drawCell(page: Page, x: number, y: number): Promise<void> {
  await page.check("#pen");
  await page.click("#field", { position: { x, y } });
  await settled(page);
}

/** Drags out a small obstacle, at shares of the picture's width and height. */
export async function drawObstacle(page: Page, across: number, down: number): Promise<void> {
  await page.selectOption("#tool", "obstacle");
  await page.locator("#arena").scrollIntoViewIfNeeded();
  const box = await page.locator("#arena").boundingBox();
  if (!box) throw new Error("the arena is hidden");
  const x = box.x + across * box.width;
  const y = box.y + down * box.height;
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 20, y + 60);
  await page.mouse.up();
  await settled(page);
}

export async function obstacles(page: Page): Promise<number> {
  return JSON.parse(await page.inputValue("#level-file")).obstacles.length;
}

export async function duelTurn(page: Page): Promise<void> {
  await press(page, "#board .empty >> nth=0");
  await press(page, "#board .red >> nth=0");
}

export function duelCells(page: Page): Promise<string[]> {
  return page.$$eval("#board button", (cells) => cells.map((cell) => cell.className));
}

export async function startRows(page: Page, game: string, rows: string): Promise<void> {
  await page.selectOption("#heap-choice", "");
  await page.fill("#heap-game", game);
  await page.fill("#heap-rows", rows);
  await press(page, "text=Start with these rows");
}

/** Chooses pearls of the first row, counting from 1. */
export async function pick(page: Page, ...pearls: number[]): Promise<void> {
  for (const pearl of pearls) await page.click(`[aria-label^='row 1, pearl ${pearl} of']`);
}

export async function openList(page: Page, game: GameName): Promise<void> {
  await page.click(`#${game}-documents`);
  await page.locator("#documents").waitFor();
}

/** Presses a button of the list, and waits for what it does. */
export async function inList(page: Page, selector: string): Promise<void> {
  await page.click(`#documents ${selector}`);
  await page.locator("#documents[aria-busy=true]").waitFor({ state: "detached" });
}

export async function closeList(page: Page): Promise<void> {
  await press(page, "#documents >> text=Close");
}

export async function openDocument(page: Page, game: GameName, name: string): Promise<void> {
  await openList(page, game);
  await inList(page, `.open:has(b:text-is(${JSON.stringify(name)}))`);
  await settled(page);
}

/** The names in a game's list, in alphabetical order. */
export async function documentNames(page: Page, game: GameName): Promise<string[]> {
  await openList(page, game);
  const names = await page.locator("#document-list b").allTextContents();
  await closeList(page);
  return names.sort();
}

/** All that the browser holds, read without the page's own code. */
export function storedDocuments(page: Page): Promise<Stored<Record<string, unknown>>[]> {
  return page.evaluate(async () => {
    const result = <Value>(request: IDBRequest<Value>): Promise<Value> =>
      new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
      });
    const database = await result(indexedDB.open("parlour"));
    const reading = database.transaction(["entries", "histories"]);
    // Both stores are in the order of the ids.
    const entries = await result(reading.objectStore("entries").getAll());
    const histories = await result(reading.objectStore("histories").getAll());
    database.close();
    return entries.map((entry, index) => ({ entry, history: histories[index] }));
  });
}

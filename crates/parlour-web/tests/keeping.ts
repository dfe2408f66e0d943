// No ordinary action loses work: not a link, a reload, another tab, or a browser that refuses.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { visit } from "./browser";
import * as user from "./visitor";

test("links, a file, a maze and a tool each add a document, and replace none", () =>
  visit("dobado", async (page) => {
    await user.write(page, "# one");
    const one = await user.link(page, "dobado");
    await user.drawObstacle(page, 0.5, 0.2);
    await user.write(page, "# drawn");
    const drawn = await user.link(page, "dobado");
    await user.go(page, one);
    await user.write(page, "# from the link");
    await user.go(page, drawn);
    await user.go(page, one);
    await user.shows(page, ".cm-line", "# one");
    await user.select(page, "#level", "lesson-2");
    await user.drawObstacle(page, 0.5, 0.1);
    await user.press(page, "#maze");
    await user.choose(page, "dobado", "a.script", "# file");
    await user.reload(page);

    assert.equal((await user.documentNames(page, "dobado")).length, 9);
    await user.openDocument(page, "dobado", "My level");
    await user.shows(page, ".cm-line", "# drawn");
    assert.equal(await user.obstacles(page), 1);
    await user.openDocument(page, "dobado", "Straight on (2)");
    await user.shows(page, ".cm-line", "# from the link");
    await user.select(page, "#level", "lesson-2");
    await user.select(page, "#level", "lesson-1");
    await user.shows(page, ".cm-line", "# one");
  }));

test("undo belongs to a document, and outlasts a reload", () =>
  visit("dobado", async (page) => {
    await user.write(page, "# first lesson");
    await user.press(page, "#answer");
    await user.select(page, "#level", "lesson-2");
    await page.click(".cm-content");
    await page.keyboard.press("Control+Z");
    await user.settled(page);
    await user.shows(page, ".cm-line", "turnLeft");
    await user.select(page, "#level", "lesson-1");
    await page.keyboard.press("Control+Z");
    await user.shows(page, ".cm-line", "# first lesson");

    await user.press(page, "#blank");
    await user.drawObstacle(page, 0.4, 0.1);
    await user.drawObstacle(page, 0.6, 0.1);
    await user.reload(page);
    await user.press(page, "#dobado-undo");
    assert.equal(await user.obstacles(page), 1);
    await user.reload(page);
    await user.press(page, "#dobado-redo");
    assert.equal(await user.obstacles(page), 2);
  }));

test("a pattern keeps its drawing, its later edits and its generation", () =>
  visit("life", async (page) => {
    await user.paste(page, "b2o$2o$bo!");
    await user.step(page, 1, 2);
    await user.shows(page, "#population", /^7$/);
    await user.drawCell(page, 20, 20);
    await user.step(page, 0, 3);
    await user.reload(page);
    await user.shows(page, "#generation", /^3$/);
    await page.click("#life-rewind");
    await user.shows(page, "#population", /^5$/);
    await user.step(page, 1, 2);
    await user.shows(page, "#population", /^8$/);
    await user.press(page, "#life-undo");
    await user.shows(page, "#population", /^7$/);
    assert.equal(await page.getAttribute("#life-undo", "aria-disabled"), "true");
    assert.deepEqual(await user.documentNames(page, "life"), ["Pasted pattern", "gosper-gun"]);
  }));

test("a second tab follows the first, and its moves and visits overwrite nothing", () =>
  visit("life", async (page) => {
    const other = await user.anotherTab(page, "life");
    await user.drawCell(page, 20, 20);
    await user.shows(other, "#population", /^37$/);
    await user.select(other, "#pattern", "glider");
    await user.drawCell(page, 60, 20);
    await user.press(other, "#to-pearls");
    await user.reload(page);
    await user.shows(page, "#population", /^38$/);

    await user.press(page, "#to-pearls");
    await user.press(page, "#levels >> text=1");
    while ((await page.innerText("#pearls-state")) !== "You win!") {
      await page.click("#hint");
      await user.shows(page, "#advice", "win in");
      await user.press(page, "#take");
    }
    await user.shows(page, "#levels .won", "1");
    await user.pick(other, 1);
    await user.press(other, "#take");
    await user.reload(page);
    await user.shows(page, "#pearls-state", "You win!");
    await user.shows(page, "#levels .won", "1");
    await user.shows(other, "#levels .won", "1");
  }));

/** Keeps a tab from hearing of the others, as when both change a document at the same moment. */
function deafen(page: Page): Promise<unknown> {
  return page.addInitScript(() => {
    BroadcastChannel.prototype.addEventListener = () => {};
    addEventListener("visibilitychange", (event) => event.stopPropagation(), true);
  });
}

test("when two tabs change one document at once, both versions are kept", () =>
  visit(
    "dobado",
    async (page) => {
      await user.settled(page);
      const other = await user.anotherTab(page, "dobado");
      await user.write(other, "# theirs");
      await user.settled(other);
      await user.write(page, "# mine");
      await user.shows(page, "#notice", "Both are kept");
      await user.reload(page);
      await user.reload(other);
      await user.shows(page, ".cm-line", "# mine");
      await user.shows(other, ".cm-line", "# theirs");
    },
    { prepare: deafen },
  ));

test("a change that is not yet stored when the page closes is there at the next visit", () =>
  visit("dobado", async (page) => {
    await user.settled(page);
    // A transaction that never ends holds up the page's saves.
    await page.evaluate(() => {
      const opening = indexedDB.open("parlour");
      return new Promise((started) => {
        opening.onsuccess = () => {
          const entries = opening.result.transaction("entries", "readwrite").objectStore("entries");
          const again = (): void => {
            entries.count().onsuccess = again;
          };
          started(again());
        };
      });
    });
    await user.write(page, "# last words");
    await user.shows(page, "#dobado-saved", "Saving");
    await user.reload(page);
    await user.shows(page, ".cm-line", "# last words");
    assert.equal((await user.documentNames(page, "dobado")).length, 1);
  }));

test("a save that the browser refuses is reported, and can be tried again", () =>
  visit("life", async (page) => {
    await user.settled(page);
    const mend = await page.evaluateHandle(() => {
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("the disk is full", "QuotaExceededError");
      };
      return () => Object.assign(IDBObjectStore.prototype, { put });
    });
    await page.check("#pen");
    await page.click("#field", { position: { x: 20, y: 20 } });
    await user.shows(page, "#life-trouble", "the disk is full");
    await mend.evaluate((action) => void action());
    await user.press(page, "#life-retry");
    await user.reload(page);
    await user.shows(page, "#population", /^37$/);
  }));

test("documents are renamed, copied, deleted and brought back", () =>
  visit("life", async (page) => {
    await user.select(page, "#pattern", "glider");
    await user.openList(page, "life");
    await user.inList(page, "[aria-label='Rename glider']");
    await page.fill("#documents input", "<b>ship");
    await user.inList(page, "li form button");
    await user.shows(page, "#life-name", "<b>ship");
    await user.inList(page, "[aria-label='Copy <b>ship']");
    await user.inList(page, "[aria-label='Delete <b>ship']");
    await user.inList(page, "[aria-label='Delete gosper-gun']");
    await user.inList(page, "[aria-label='Bring back gosper-gun']");
    await user.closeList(page);
    await user.reload(page);
    assert.deepEqual(await user.documentNames(page, "life"), ["<b>ship (2)", "gosper-gun"]);
  }));

test("a link that is cut anywhere is refused", () =>
  visit("life", async (page) => {
    await user.paste(page, `x = 1, y = 1, rule = Spark\nA!\n${user.SPARK_RULE}`);
    const address = await user.link(page, "life");
    const before = await user.storedDocuments(page);
    const ends = [6, 9, 12, 20, address.indexOf("%40RULE"), address.length - 3, address.length - 1];
    for (const end of ends) {
      await user.go(page, address.slice(0, end));
      await user.shows(page, "#notice", "cut short");
    }
    assert.deepEqual(await user.storedDocuments(page), before);
    await user.go(page, address);
    assert.equal((await user.storedDocuments(page)).length, before.length + 1);
  }));

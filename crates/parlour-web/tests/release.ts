// What version 0.1 stored, and the links that it made, still open. `release-0.1.json` was recorded
// from that version's page in Chromium, and is never to be made again from a later one.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { visit } from "./browser";
import { duelPopulations, links, storage } from "./release-0.1.json";
import * as user from "./visitor";

function fillStorage(page: Page): Promise<unknown> {
  return page.addInitScript((slots) => {
    for (const [key, value] of Object.entries(slots)) localStorage.setItem(key, value);
  }, storage);
}

test("all that version 0.1 stored opens, once", () =>
  visit(
    "dobado",
    async (page) => {
      await user.shows(page, ".cm-line", "# drawn level");
      assert.equal(await user.obstacles(page), 1);
      await user.shows(page, "#course-text", /^1 of/);
      await user.openDocument(page, "dobado", "From a link");
      await user.shows(page, ".cm-line", "# from a link");
      const programs = {
        "lesson-2": "# second, not finished",
        labyrinth: "# my labyrinth",
        "lesson-1": "# first 🤖",
      };
      for (const [level, line] of Object.entries(programs)) {
        await user.select(page, "#level", level);
        await user.shows(page, ".cm-line", line);
      }
      await user.shows(page, "#record", "280");
      await user.reload(page);
      assert.equal((await user.documentNames(page, "dobado")).length, 5);

      await user.press(page, "#to-life");
      await user.shows(page, "#generation", /^1$/);
      await user.shows(page, "#population", /^5$/);
      assert.equal(await page.inputValue("#rule"), "Spark");

      await user.press(page, "#to-duel");
      assert.deepEqual(await page.locator("#duel dd").allTextContents(), duelPopulations);

      await user.press(page, "#to-pearls");
      await user.shows(page, "#heap-title", "Kayles");
      assert.equal(await page.locator("#rows .pearl").count(), 9);
      await user.press(page, "#pearls-undo");
      assert.equal(await page.locator("#rows .pearl").count(), 11);
      await page.selectOption("#heap-choice", "nim");
      await user.shows(page, "#levels .won", "1");
    },
    { prepare: fillStorage },
  ));

test("the links of version 0.1 open, and not when they show that they are cut", () =>
  visit(links.lesson.slice(1), async (page) => {
    await user.shows(page, ".cm-line", "# first 🤖");
    await user.go(page, links.drawnLevel);
    await user.shows(page, ".cm-line", "# drawn level");
    assert.equal(await user.obstacles(page), 1);
    await user.go(page, links.kayles);
    assert.equal(await page.locator("#rows .pearl").count(), 9);

    const patterns = [
      { address: links.torus, written: "rule = B36/S23:T40,30\nbo$2bo$3o!" },
      { address: links.history, written: "rule = LifeHistory\n.A$BCB$.A!" },
      { address: links.carriedRule, written: `rule = Spark\n.B$BAB$.B!\n${user.SPARK_RULE}` },
    ];
    for (const { address, written } of patterns) {
      await user.go(page, address);
      assert((await user.savedPattern(page)).includes(written), written);
    }
    for (const cut of [links.torus.slice(0, -8), links.carriedRule.slice(0, -7)]) {
      await user.go(page, cut);
      await user.shows(page, "#notice", "cut short");
    }
  }));

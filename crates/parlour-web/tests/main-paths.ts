// Each game's main path, played as a visitor would. These run in both browsers.

import assert from "node:assert/strict";
import { test } from "node:test";
import { visit } from "./browser";
import * as user from "./visitor";

test("a pupil mends a program, solves a lesson and keeps it", () =>
  visit("dobado", async (page) => {
    await page.locator("#dobado-speed").fill("6");
    await page.click("#dobado-play");
    await user.shows(page, "#verdict", "never arrives");
    await user.write(page, "# 🤖 <b>\nmoveForwrd");
    await page.click("#problems button:has-text('moveForward')");
    await user.shows(page, ".live", /^moveForward$/);
    await user.settled(page);
    await page.click("#dobado-step");
    await user.shows(page, "#picture", "step 1");
    await page.click("#dobado-play");
    await user.shows(page, "#verdict", "arrives after");
    await user.shows(page, "#course-text", /^1 of/);
    await page.click("#dobado-rewind");
    await user.shows(page, "#picture", "step 0");
    const address = await user.link(page, "dobado");
    await user.reload(page);
    await user.shows(page, "#course-text", /^1 of/);
    await user.shows(page, ".cm-line", "# 🤖 <b>");
    await page.click("#next-level");
    await user.shows(page, ".cm-line", "turnLeft");
    await user.go(page, address);
    await user.shows(page, ".cm-line", "# 🤖 <b>");
    await user.drawObstacle(page, 0.5, 0.2);
    assert.equal(await user.obstacles(page), 1);
  }));

test("a pattern runs, steps back, tells its fate, and is kept", () =>
  visit("life", async (page) => {
    await user.shows(page, "#population", /^36$/);
    await user.step(page, 40, 2 ** 40);
    await user.paste(page, "b2o$2o$bo!");
    await user.shows(page, "#population", /^5$/);
    await user.step(page, 11, 2048);
    await page.click("#fate");
    await user.shows(page, "#fate-verdict", "generation 1103 with 116 cells");
    await user.shows(page, "#objects li", /^6glider$/i);
    await page.locator("#life-speed").fill("0");
    await page.click("#life-back");
    await user.shows(page, "#generation", /^2047$/);
    await user.settled(page);
    await user.reload(page);
    await user.shows(page, "#generation", /^2047$/);
    await user.shows(page, "#population", /^116$/);
    await page.click("#life-rewind");
    await user.shows(page, "#population", /^5$/);
    await page.click("#life-play");
    await user.shows(page, "#generation", /^\d\d+$/);
  }));

test("a duel's turn is answered and marked, is seen in another tab, and is taken back", () =>
  visit("duel", async (page) => {
    await user.select(page, "#duel-strength", "easy");
    const start = await user.duelCells(page);
    const place = await page.locator("#board").boundingBox();
    await user.duelTurn(page);
    await user.shows(page, "#duel-reply", "The computer added");
    assert.equal(await page.locator("#board :is(.added, .removed)").count(), 2);
    assert.deepEqual(await page.locator("#board").boundingBox(), place);
    const answered = await user.duelCells(page);

    const other = await user.anotherTab(page, "duel");
    assert.deepEqual(await user.duelCells(other), answered);
    assert.equal(await other.inputValue("#duel-strength"), "easy");
    await user.press(other, "#duel-undo");
    assert.deepEqual(await user.duelCells(other), start);
    await user.press(other, "#duel-redo");
    assert.deepEqual(await user.duelCells(other), answered);
  }));

test("the hints win a level of Pearls", () =>
  visit("pearls", async (page) => {
    await user.press(page, "#levels >> text=2");
    await user.shows(page, "#goal", "win in 3");
    for (let turn = 0; turn < 3 && (await page.innerText("#pearls-state")) !== "You win!"; turn++) {
      await page.click("#hint");
      await user.shows(page, "#advice", `win in ${3 - turn}`);
      await user.press(page, "#take");
    }
    await user.shows(page, "#pearls-state", "You win!");
    await user.shows(page, "#levels .won", "2");
    await user.reload(page);
    await user.shows(page, "#levels .won", "2");
  }));

// Each game says and does what is true.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { visit } from "./browser";
import * as user from "./visitor";

test("Pearls plays the pearls that were picked, once, and names its games", () =>
  visit("pearls", async (page) => {
    const firstMove = () => page.locator("#played li").last().innerText();
    await user.startRows(page, "0.9x", "7");
    await user.shows(page, "#notice", "column");
    await user.startRows(page, "0.77", "7 4");
    await user.shows(page, "#heap-title", "Kayles");
    await user.pick(page, 2, 5);
    await user.press(page, "#take");
    await page.locator("#notice.error").waitFor();
    assert.equal(await page.locator("#played li").count(), 0);

    await user.pick(page, 2);
    await page.dblclick("#take");
    await user.settled(page);
    assert.equal(await firstMove(), "You: take 1 from row 1, splitting off 4");
    assert.equal(await page.locator("#played li").count(), 2);

    await user.startRows(page, "grundy", "7");
    await page.click("[aria-label='row 1, split after pearl 5']");
    await user.press(page, "#take");
    assert.equal(await firstMove(), "You: split 5 off row 1");

    await user.startRows(page, "0.007", "100000 77777");
    await page.fill("#move", "1 3");
    await page.press("#move", "Enter");
    await user.shows(page, "#last-played", /^Computer.*not proved/);
  }));

test("a link to a lost game opens as lost, and a reload keeps the opponent", () =>
  visit("pearls", async (page) => {
    await user.startRows(page, "nim", "2");
    await user.select(page, "#strength", "easy");
    await user.pick(page, 1, 2);
    await user.press(page, "#take");
    await user.shows(page, "#pearls-state", "The computer wins");
    await user.go(page, await user.link(page, "pearls"));
    await user.reload(page);
    await user.shows(page, "#pearls-name", "(2)");
    await user.shows(page, "#pearls-state", "The computer wins");
    assert.equal(await page.inputValue("#strength"), "easy");
  }));

test("the Rule box shows the rule that runs, and rule files come in any order", () =>
  visit("life", async (page) => {
    await page.fill("#rule", "B9/Sx");
    await page.press("#rule", "Enter");
    await user.shows(page, "#rule-error", "B9/Sx");
    assert.equal(await page.inputValue("#rule"), "B3/S23");
    await page.fill("#rule", "B36/S23");
    await user.press(page, "#fit");
    assert.match(await user.savedPattern(page), /rule = B36\/S23/);

    await user.choose(page, "life", "bad.rle", "x = 1, y = 1\no?o!");
    await user.shows(page, "#notice", /bad\.rle: line 2, column 2/);
    await user.choose(page, "life", "waits.rle", "x = 2, y = 1, rule = Late\nAA!");
    await user.shows(page, "#notice", "Late.rule");
    await user.choose(page, "life", "Spark.rule", user.SPARK_RULE);
    await user.shows(page, "#life-name", "Spark");
    await user.paste(page, user.SPARK_RULE.replace("Spark", "Late"));
    await user.shows(page, "#life-name", "waits");
    await user.shows(page, "#population", /^2$/);

    await user.choose(
      page,
      "life",
      "LifeHistory.rule",
      user.SPARK_RULE.replace("Spark", "LifeHistory"),
    );
    await user.shows(page, "#notice", "built in");
    assert.match(await user.savedPattern(page), /rule = LifeHistory\n[^@]*$/);

    const above = user.SPARK_RULE.replace("Spark", "Above");
    await user.paste(page, `${above}\nx = 1, y = 1, rule = Above\nA!`);
    await user.shows(page, "#population", /^1$/);
    await user.reload(page);
    await user.step(page, 0, 1);
    await user.shows(page, "#population", /^5$/);
  }));

/** Waits until the canvas has a pixel of a colour. */
async function paints(page: Page, colour: number[]): Promise<void> {
  await page.waitForFunction((wanted) => {
    const canvas = document.getElementById("field") as HTMLCanvasElement;
    const bytes = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data;
    return bytes?.some((_, at) => at % 4 === 0 && wanted.every((one, i) => bytes[at + i] === one));
  }, colour);
}

test("a rule keeps its colours when zoomed out, a grid shows its edge, and a long step stops", () =>
  visit("life", async (page) => {
    // The blocks lie so far apart that a pixel is many cells.
    const block = (gap: number) => `${gap}.8B$`.repeat(8);
    const pattern = `x = 2009, y = 16, rule = Spark\n${"8B$".repeat(8)}${block(2000)}!`;
    await user.paste(page, `${pattern}\n${user.SPARK_RULE}@COLORS\n2 10 120 30\n`);
    await paints(page, [10, 120, 30]);
    await user.paste(page, "x = 3, y = 1, rule = B3/S23:P9,9\n3o!");
    await paints(page, [0xe0, 0x8a, 0x1e]);

    await user.select(page, "#pattern", "1024");
    await page.locator("#life-speed").fill("40");
    await page.click("#life-step");
    await page.click("#life-play:text('Stop')");
    await user.shows(page, "#life-play", "Run");
  }));

test("a drawn level is the user's own, and a stopped search keeps its best", () =>
  visit("dobado", async (page) => {
    const task = await page.innerText("#task");
    await user.drawObstacle(page, 0.5, 0.4);
    assert.notEqual(await page.innerText("#task"), task);
    assert.equal(await page.innerText("#par"), "");
    await user.choose(page, "dobado", "<i>.json", "{ 1");
    await user.shows(page, "#notice", /<i>\.json: line 1/);
    assert.equal(await user.obstacles(page), 1);
    await user.choose(page, "dobado", "homework.txt", "\uFEFF# mine\r\nturnRight\r\n");
    await user.shows(page, ".cm-line", /^# mine$/);
    await page.click("#find");
    await user.shows(page, "#notice", "solved with");
    await page.locator("#dobado-speed").fill("10");
    await page.click("#dobado-play");
    await user.shows(page, "#verdict", "arrives after");
    await user.press(page, "#dobado-undo");
    await user.shows(page, ".cm-line", /^# mine$/);
    await user.press(page, "#blank");
    assert.equal(await user.obstacles(page), 0);

    // In this level a program is found early, and the proof that it is smallest takes long.
    await user.select(page, "#level", "labyrinth");
    await user.write(page, "turnRight");
    await page.click("#find");
    await page.waitForFunction(() => {
      // The page itself presses Stop, as the search could end before a click from outside came.
      const hasBegun =
        (document.getElementById("find-progress") as HTMLProgressElement).value > 0.03;
      if (hasBegun) document.getElementById("find")?.click();
      return hasBegun;
    });
    await user.shows(page, "#notice", "not proved");
    await user.shows(page, ".cm-line", "IF");
  }));

test("on a phone, Run shows the robot, a finger draws without scrolling, and nothing overflows", () =>
  visit(
    "life",
    async (page) => {
      const inSight = async (selector: string): Promise<void> => {
        const box = await page.locator(selector).boundingBox();
        assert(box && box.y >= 0 && box.y + box.height <= 740, selector);
      };
      for (const selector of ["#field", "#pen", "#life-undo"]) await inSight(selector);
      await page.tap("#pen");
      await page.tap("#field", { position: { x: 30, y: 30 } });
      await user.shows(page, "#population", /^37$/);
      for (const game of ["duel", "pearls", "life", "dobado"]) {
        await user.press(page, `#to-${game}`);
        assert(await page.evaluate(() => document.documentElement.scrollWidth <= 360), game);
      }
      await user.write(page, "moveForward");
      await page.tap("#dobado-play");
      for (const selector of ["#arena", "#dobado-play"]) await inSight(selector);
    },
    { viewport: { width: 360, height: 740 }, hasTouch: true },
  ));

test("a failed load says so, and can be tried again", () =>
  visit(
    "pearls",
    async (page) => {
      await user.shows(page, "#loading", "did not load");
      await page.context().unrouteAll();
      await user.press(page, "#load-again");
      await user.shows(page, "#heap-title", "Nim");
    },
    { prepare: (page) => page.context().route("**/*.wasm", (route) => route.abort()) },
  ));

// A seeded random walk through the page's actions, in two tabs. After each action, every stored
// document must be as it was, but for the one change that the action asked for.
//
// $WALK_SEED and $WALK_STEPS choose another walk.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { present } from "../page/documents/history";
import type { GameName, Stored } from "../page/documents/store";
import { visit } from "./browser";
import * as user from "./visitor";

const SEED = Number(process.env.WALK_SEED ?? 1);
const STEPS = Number(process.env.WALK_STEPS ?? 60);

type Document = Stored<Record<string, unknown>>;
/** What an action may do to the document that it is aimed at. */
type Licence = "nothing" | "add a step" | "move" | "run" | "set" | "rename" | "delete";

interface Context {
  page: Page;
  game: GameName;
  /** A number from 0 to 1. */
  chance: number;
  /** A document of this game, for the actions of the list. */
  listed: string;
  links: string[];
}

interface Action {
  name: string;
  may: Licence;
  isOnListed?: true;
  run(context: Context): Promise<unknown>;
}

const GAMES: GameName[] = ["dobado", "life", "duel", "pearls"];

function among<Item>(items: Item[], chance: number): Item {
  return items[Math.floor(chance * items.length)] as Item;
}

function action(name: string, may: Licence, run: Action["run"]): Action {
  return { name, may, run };
}

/** A disabled button takes a click too, and must then do nothing. */
function button(selector: string, may: Licence): Action {
  return action(selector, may, ({ page, game }) =>
    page.click(selector.replace("GAME", game), { force: true }),
  );
}

function ofList(
  name: string,
  may: Licence,
  run: (page: Page, row: string) => Promise<void>,
): Action {
  const inList = async ({ page, game, listed }: Context): Promise<void> => {
    await user.openList(page, game);
    await run(page, `[data-id='${listed}']`);
    if (await page.isVisible("#documents")) await user.closeList(page);
  };
  return { name, may, isOnListed: true, run: inList };
}

const changeScreen = action("change screen", "nothing", ({ page, chance }) =>
  page.click(`#to-${among(GAMES, chance)}`),
);

const EVERYWHERE: Action[] = [
  changeScreen,
  changeScreen,
  changeScreen,
  action("reload", "nothing", ({ page }) => page.reload()),
  button("#GAME-undo", "move"),
  button("#GAME-redo", "move"),
  action("follow a link", "nothing", async ({ page, game, links, chance }) => {
    links.push(await user.link(page, game));
    await user.go(page, among(links, chance));
  }),
  ofList("open", "nothing", (page, row) => user.inList(page, `${row} .open`)),
  ofList("copy", "nothing", (page, row) => user.inList(page, `${row} >> text="Copy"`)),
  ofList("delete", "delete", (page, row) => user.inList(page, `${row} >> text="Delete"`)),
  ofList("rename", "rename", async (page, row) => {
    await user.inList(page, `${row} >> text="Rename"`);
    await page.fill("#documents input", "renamed");
    await user.inList(page, "li form button");
  }),
];

const IN_GAME: Record<GameName, Action[]> = {
  dobado: [
    action("type", "add a step", ({ page, chance }) => user.write(page, `# ${chance}`)),
    action("draw", "add a step", ({ page, chance }) =>
      user.drawObstacle(page, 0.3 + chance / 3, 0.1),
    ),
    action("choose a lesson", "nothing", ({ page, chance }) =>
      page.selectOption("#level", among(["lesson-1", "lesson-2"], chance)),
    ),
    action("open a file", "nothing", ({ page }) =>
      user.choose(page, "dobado", "a.txt", "turnRight"),
    ),
    button("#blank", "nothing"),
    button("#maze", "nothing"),
    button("#dobado-step", "nothing"),
  ],
  life: [
    action("draw", "add a step", ({ page, chance }) =>
      user.drawCell(page, 300 + 200 * chance, 150),
    ),
    action("set the rule", "add a step", async ({ page, chance }) => {
      await page.fill("#rule", among(["B3/S23", "B36/S23", "no rule"], chance));
      await page.press("#rule", "Enter");
    }),
    action("choose a pattern", "nothing", ({ page, chance }) =>
      page.selectOption("#pattern", among(["0", "glider"], chance)),
    ),
    action("paste", "nothing", ({ page, chance }) => user.paste(page, among(["3o!", "?"], chance))),
    action("step", "run", async ({ page }) => {
      await page.click("#life-rewind");
      await user.shows(page, "#generation", /^0$/);
      await user.step(page, 2, 4);
    }),
  ],
  duel: [
    action("move", "add a step", async ({ page }) => {
      if (/Your turn/.test(await page.innerText("#duel-state"))) await user.duelTurn(page);
    }),
    action("choose the opponent", "set", ({ page, chance }) =>
      page.selectOption("#duel-strength", among(["random", "easy"], chance)),
    ),
    button("#duel-new", "nothing"),
  ],
  pearls: [
    action("move", "add a step", async ({ page }) => {
      if (!/Your turn/.test(await page.innerText("#pearls-state"))) return;
      await page.click("#rows .pearl >> nth=0");
      await page.click("#take");
    }),
    action("choose the opponent", "set", ({ page, chance }) =>
      page.selectOption("#strength", among(["random", "perfect"], chance)),
    ),
    action("start", "nothing", ({ page }) => user.startRows(page, "kayles", "5 4")),
  ],
};

function contents({ history }: Document, without?: string): unknown[] {
  return history.steps.map(({ content }) =>
    without === undefined ? content : { ...content, [without]: undefined },
  );
}

/** Returns whether the document changed. */
function check(before: Document, after: Document | undefined, licence: Licence): boolean {
  // A lesson whose document is deleted may start afresh under the same id.
  if (licence === "delete") return true;
  assert(after, `“${before.entry.name}” has vanished`);
  assert.equal(after.entry.name, licence === "rename" ? "renamed" : before.entry.name);
  if (JSON.stringify(after.history) === JSON.stringify(before.history)) return false;
  const { at } = before.history;
  switch (licence) {
    case "add a step":
      assert.deepEqual(contents(after).slice(0, -1), contents(before).slice(0, at + 1));
      assert.notDeepEqual(present(after.history), present(before.history));
      break;
    case "move":
      assert.deepEqual(contents(after), contents(before));
      assert.equal(Math.abs(after.history.at - at), 1);
      break;
    case "run":
      assert.deepEqual(contents(after, "reached"), contents(before, "reached"));
      break;
    case "set":
      assert.deepEqual(contents(after, "strength"), contents(before, "strength"));
      break;
    default:
      assert.deepEqual(after.history, before.history, `“${before.entry.name}” changed unasked`);
  }
  return true;
}

/** The page's own seeds come from `Math.random`, which this replaces. */
function seedRandom(seed: number): () => number {
  let state = seed;
  Math.random = () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
  return Math.random;
}

/** Waits until a tab shows the latest revision, which it learns when it comes into view. */
async function caughtUp(page: Page): Promise<void> {
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await user.settled(page);
}

test("no document vanishes or changes unasked, in a random walk", () =>
  visit(
    "dobado",
    async (first) => {
      await user.settled(first);
      const tabs = [first, await user.anotherTab(first, "life")];
      const random = seedRandom(SEED);
      const links: string[] = [];
      const taken: string[] = [];
      let changes = 0;
      let before = await user.storedDocuments(first);
      for (let count = 0; count < STEPS; count++) {
        const page = among(tabs, random());
        await caughtUp(page);
        const game = new URL(page.url()).hash.slice(1) as GameName;
        const chosen = among(random() < 0.5 ? EVERYWHERE : IN_GAME[game], random());
        const ofGame = before.map(({ entry }) => entry).filter((entry) => entry.game === game);
        ofGame.sort((one, other) => one.changed - other.changed);
        const listed = among(ofGame, random()).id;
        const key = `parlour:shown:${game}`;
        const shown = await page.evaluate((key) => sessionStorage.getItem(key), key);
        taken.push(`tab ${tabs.indexOf(page)}, ${game}: ${chosen.name}`);

        try {
          await chosen.run({ page, game, chance: random(), listed, links });
          await user.settled(page);
          const after = await user.storedDocuments(page);
          for (const document of before) {
            const { id } = document.entry;
            const licence = id === (chosen.isOnListed ? listed : shown) ? chosen.may : "nothing";
            const now = after.find(({ entry }) => entry.id === id);
            if (check(document, now, licence)) changes += 1;
          }
          before = after;
        } catch (error) {
          console.error(taken.join("\n"));
          throw error;
        }
      }
      assert(changes > STEPS / 10, "the walk changed too little to show anything");
    },
    { prepare: (page) => page.context().addInitScript(seedRandom, SEED) },
  ));

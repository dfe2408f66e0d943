// Shows the game that the address names, and starts it when it is first shown.

import { startDobado } from "./dobado/game";
import type { Desk } from "./documents/desk";
import { saveWhatWasLeft } from "./documents/open-document";
import { attempt, element, messageOf, notify, on, setText } from "./dom";
import { startDuel } from "./duel";
import { type Parlour, startLibrary } from "./library";
import { startLife } from "./life/game";
import { startPearls } from "./pearls/game";

type Game = Pick<Desk<unknown>, "inherit" | "follow" | "resume" | "leave">;
type Starter = (library: Parlour) => Promise<Game>;

const STARTERS = new Map<string, Starter>([
  ["dobado", startDobado],
  ["life", startLife],
  ["duel", startDuel],
  ["pearls", startPearls],
]);
const EARLIER_WORK = "Earlier work could not be read yet, and is left as it is: ";
const started = new Map<string, Promise<Game>>();

async function start(starter: Starter): Promise<Game> {
  const game = await starter(await startLibrary());
  await attempt(saveWhatWasLeft, EARLIER_WORK);
  await attempt(() => game.inherit(), EARLIER_WORK);
  return game;
}

function showLoading(state: "loading" | "failed" | "loaded", text = ""): void {
  element("loading", HTMLElement).hidden = state === "loaded";
  element("load-again", HTMLElement).hidden = state !== "failed";
  setText("loading-text", text);
}

async function route(): Promise<void> {
  const address = location.hash;
  const [, asked = "", query] = /^#([^?]*)(?:\?(.*))?/.exec(address) ?? [];
  const name = STARTERS.has(asked) ? asked : "dobado";
  const screen = element(name, HTMLElement);
  notify([]);
  if (screen.inert) showLoading("loading", "Loading…");
  for (const [other, starter] of STARTERS) {
    const isShown = other === name;
    element(other, HTMLElement).hidden = !isShown;
    element(`to-${other}`, HTMLElement).ariaCurrent = isShown ? "page" : null;
    if (isShown && !started.has(name)) started.set(name, start(starter));
    if (!isShown && !element(other, HTMLElement).inert) {
      void attempt(async () => (await started.get(other))?.leave());
    }
  }

  const game = await started.get(name)?.catch((error) => {
    started.delete(name);
    if (!screen.hidden) showLoading("failed", `The game did not load: ${messageOf(error)}`);
  });
  if (!game) return;
  if (query !== undefined) {
    await attempt(() => game.follow(query), "The link was not opened: ");
    // The link is a document by now, and a reload must not make it a second one.
    if (location.hash === address) history.replaceState(null, "", `#${name}`);
  }
  await game.resume();
  screen.inert = false;
  if (!screen.hidden) showLoading("loaded");
}

on("notice-close", "click", () => notify([]));
on("load-again", "click", route);
on("link-copy", "click", async () => {
  // A page that is not served over HTTPS has no clipboard API.
  if (!navigator.clipboard) document.execCommand("copy");
  else await navigator.clipboard.writeText(element("link", HTMLInputElement).value);
});
addEventListener("hashchange", () => attempt(route));
void attempt(route);

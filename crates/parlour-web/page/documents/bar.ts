// The bar above each game: the document's name, undo and redo, and whether it is saved.

import { attempt, element, setEnabled, setText } from "../dom";
import { moved } from "./history";
import type { OpenDocument } from "./open-document";
import type { GameName } from "./store";

export class Bar {
  readonly #game: GameName;

  /** Copies the bar into the game's screen. Each of its parts gets the id `GAME-PART`. */
  constructor(game: GameName, plural: string) {
    this.#game = game;
    const bar = document.importNode(element("bar", HTMLTemplateElement).content, true);
    for (const part of bar.querySelectorAll<HTMLElement>("[data-part]")) {
      part.id = `${game}-${part.dataset.part}`;
    }
    element(game, HTMLElement).prepend(bar);
    setText(`${game}-plural`, `Your ${plural}`);
  }

  show(shown: OpenDocument<unknown>, isDeleted: boolean): void {
    const game = this.#game;
    setText(`${game}-name`, shown.entry.name);
    setEnabled(`${game}-undo`, moved(shown.history, -1) !== undefined);
    setEnabled(`${game}-redo`, moved(shown.history, 1) !== undefined);

    let trouble = "";
    if (isDeleted) trouble = "This was deleted in another tab. A change here saves it again.";
    if (shown.failure !== undefined) {
      trouble = `The browser did not save this (${shown.failure}). Keep it as a file or a link.`;
    }
    setText(`${game}-trouble`, trouble);
    element(`${game}-retry`, HTMLElement).hidden = shown.failure === undefined;

    let state = isDeleted ? "Deleted" : "Saved";
    if (!shown.isSaved) state = shown.failure === undefined ? "Saving…" : "Not saved";
    setText(`${game}-saved`, state);
  }

  /** Calls `travel` for Ctrl+Z, Ctrl+Shift+Z and Ctrl+Y. Text boxes keep their own undo. */
  onUndoKeys(travel: (by: -1 | 1) => Promise<void>): void {
    const screen = element(this.#game, HTMLElement);
    document.addEventListener("keydown", (event) => {
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
      if (screen.hidden || screen.inert) return;
      if (document.activeElement?.matches("input[type=text], textarea, dialog *")) return;
      event.preventDefault();
      void attempt(() => travel(key === "y" || event.shiftKey ? 1 : -1));
    });
    // The browser's own Undo and Redo commands, in the program editor.
    screen.addEventListener("beforeinput", (event) => {
      const isInEditor = event.target instanceof HTMLElement && event.target.isContentEditable;
      if (!isInEditor || !event.inputType.startsWith("history")) return;
      event.preventDefault();
      void attempt(() => travel(event.inputType === "historyUndo" ? -1 : 1));
    });
  }
}

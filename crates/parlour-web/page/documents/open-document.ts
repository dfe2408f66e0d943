// A document in memory, which saves itself after each change.
//
// IndexedDB does not finish a save once the page has closed. So a change that is still on its way
// then is left in localStorage, which writes at once, and the next visit saves it.

import { type History, size } from "./history";
import * as store from "./store";

const LEFT_UNSAVED = "parlour:unsaved:";
/** A larger history may not fit in localStorage, so the user is asked to stay until it is saved. */
const MOST_LEFT_CHARACTERS = 1_000_000;

export type SaveEvent = "saved" | "copied" | "outdated" | "failed";

/** Those whose last change is not stored yet, whether a screen still shows them or not. */
const unsaved = new Set<OpenDocument<unknown>>();

export class OpenDocument<Content> {
  entry: store.Entry;
  /** Why the last save failed, if it did. */
  failure: string | undefined;
  #history: History<Content>;
  /** How many changes were made, and up to which of them a save has dealt with. */
  #changes = 0;
  #savedChanges = 0;
  #lastUsersChange = 0;
  #saving: Promise<void> | undefined;
  readonly #onSave: (event: SaveEvent) => void;

  constructor({ entry, history }: store.Stored<Content>, onSave: (event: SaveEvent) => void) {
    this.entry = { ...entry, writer: store.randomToken() };
    this.#history = history;
    this.#onSave = onSave;
  }

  get history(): History<Content> {
    return this.#history;
  }

  get isSaved(): boolean {
    return this.#savedChanges === this.#changes;
  }

  get change(): store.Change<Content> {
    const isUsers = this.#lastUsersChange > this.#savedChanges;
    return { entry: this.entry, history: this.#history, isUsers };
  }

  /** What the `page` works out by itself gives way to another tab's change; a user's never does. */
  update(history: History<Content>, author: "user" | "page"): void {
    this.#history = history;
    this.#changes += 1;
    if (author === "user") this.#lastUsersChange = this.#changes;
    unsaved.add(this);
    void this.save();
  }

  /** Ends when all changes are stored, or a save has failed. */
  save(): Promise<void> {
    if (this.isSaved) return Promise.resolve();
    this.#saving ??= this.#saveChanges();
    return this.#saving;
  }

  async #saveChanges(): Promise<void> {
    const event = await this.#write();
    this.#saving = undefined;
    if (this.isSaved) {
      unsaved.delete(this);
      inBrowser(() => localStorage.removeItem(LEFT_UNSAVED + this.entry.writer));
    }
    this.#onSave(event);
    if (event !== "failed") await this.save();
  }

  async #write(): Promise<SaveEvent> {
    const changes = this.#changes;
    const before = this.entry;
    try {
      const entry = await store.save(this.change);
      this.failure = undefined;
      this.#savedChanges = changes;
      if (!entry) return "outdated";
      this.entry = entry;
      return entry.id === before.id ? "saved" : "copied";
    } catch (error) {
      this.failure = error instanceof Error ? error.message || error.name : String(error);
      return "failed";
    }
  }
}

/** The browser may refuse any use of localStorage and sessionStorage, and the page then goes on. */
export function inBrowser<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** The document with this id, if it has changes that only this tab's memory holds. */
export function unsavedDocument<Content>(id: string): OpenDocument<Content> | undefined {
  return [...unsaved].find((one) => one.entry.id === id) as OpenDocument<Content> | undefined;
}

/** A game's documents that have changes which are not stored. */
export function unsavedEntries(game: store.GameName): store.Entry[] {
  return [...unsaved].map((one) => one.entry).filter((entry) => entry.game === game);
}

/** Waits for the saves that are under way, and tries again those that failed. */
export async function saveAll(): Promise<void> {
  await Promise.all([...unsaved].map((one) => one.save()));
}

/** Saves the changes that earlier visits had no time to. */
export async function saveWhatWasLeft(): Promise<void> {
  const items = inBrowser(() => Object.entries<string>(localStorage)) ?? [];
  for (const [key, json] of items) {
    if (!key.startsWith(LEFT_UNSAVED)) continue;
    await store.save(JSON.parse(json));
    localStorage.removeItem(key);
  }
}

addEventListener("pagehide", () => {
  for (const { change } of unsaved) {
    inBrowser(() =>
      localStorage.setItem(LEFT_UNSAVED + change.entry.writer, JSON.stringify(change)),
    );
  }
});

addEventListener("beforeunload", (event) => {
  for (const { change, failure } of unsaved) {
    const isAtRisk = failure !== undefined || size(change.history) > MOST_LEFT_CHARACTERS;
    if (change.isUsers && isAtRisk) event.preventDefault();
  }
});

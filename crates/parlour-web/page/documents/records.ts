// The levels that the player has won, in any tab. A record is only ever improved.

import * as store from "./store";

export class Records {
  readonly #game: store.GameName;
  readonly #best = new Map<string, number>();
  readonly #onChange: () => void;

  constructor(game: store.GameName, onChange: () => void) {
    this.#game = game;
    this.#onChange = onChange;
    store.onOtherTab(game, () => void this.read());
  }

  /** The fewest steps or moves in which a level was won. */
  best(level: string): number | undefined {
    return this.#best.get(level);
  }

  async improve(level: string, result: number): Promise<void> {
    if (!this.#note(level, result)) return;
    // Without storage a record lasts for this visit, and the document's bar says that saves fail.
    await store.improveRecord(this.#game, level, result).catch(() => {});
    this.#onChange();
  }

  /** Takes in what is stored. */
  async read(): Promise<void> {
    const stored = await store.records(this.#game).catch(() => []);
    const improved = stored.filter(([level, best]) => this.#note(level, best));
    if (improved.length > 0) this.#onChange();
  }

  /** Returns whether the result is a new best. */
  #note(level: string, result: number): boolean {
    if (result >= (this.#best.get(level) ?? Infinity)) return false;
    this.#best.set(level, result);
    return true;
  }
}

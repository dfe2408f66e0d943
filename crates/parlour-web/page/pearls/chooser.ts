// The form that chooses a game, and the levels that this game has.

import type { Remote } from "comlink";
import type { GameChoice, LevelFinder, PearlsLevel } from "../../pkg/parlour_web.js";
import type { Records } from "../documents/records";
import { attempt, beat, element, make, messageOf, on, setText } from "../dom";
import { Job } from "../job";

/** The key of a level among the records. */
export function levelKey(game: string, level: number): string {
  return `${game} ${level}`;
}

export class Chooser {
  readonly #finder: Remote<LevelFinder>;
  readonly #choices: GameChoice[];
  readonly #records: Records;
  readonly #start: (game: string, level: PearlsLevel) => Promise<void>;
  readonly #menu = element("heap-choice", HTMLSelectElement);
  readonly #lastMove = element("last-move", HTMLSelectElement);
  readonly #code = element("heap-game", HTMLInputElement);
  readonly #searching = new Job("levels-progress");
  /** The levels found so far, and their game as the library writes it. */
  #found: { game: string; levels: PearlsLevel[] } = { game: "", levels: [] };
  #playedKey = "";
  /** The computer's thinking shares the worker, and the search for levels gives way to it. */
  readonly #thinking: Job;

  constructor(
    finder: Remote<LevelFinder>,
    choices: GameChoice[],
    records: Records,
    thinking: Job,
    start: (game: string, level: PearlsLevel) => Promise<void>,
  ) {
    this.#finder = finder;
    this.#choices = choices;
    this.#records = records;
    this.#thinking = thinking;
    this.#start = start;
    this.#menu.prepend(...choices.map(({ title, misere }) => new Option(title, misere)));
    for (const { id } of [this.#menu, this.#lastMove]) on(id, "change", () => this.#findLevels());
    on(this.#code.id, "input", () => this.#findLevels());
  }

  /** The game that the form names. */
  get game(): string {
    const choice = this.#choices.find(({ misere }) => misere === this.#menu.value);
    if (!choice) return this.#code.value;
    return this.#lastMove.value === "loses" ? choice.misere : choice.normal;
  }

  /** Sets the form to the game that is being played. Its `level` is 0 if it is none. */
  show(game: string, level: number): void {
    const choice = this.#choices.find(({ misere, normal }) => [misere, normal].includes(game));
    this.#menu.value = choice?.misere ?? "";
    this.#lastMove.value = choice?.normal === game ? "wins" : "loses";
    if (!choice) this.#code.value = game;
    this.#playedKey = levelKey(game, level);
    if (game === this.#found.game) this.showLevels();
    else void attempt(() => this.#findLevels());
  }

  showLevels(): void {
    const isOther = this.#menu.value === "";
    element("heap-game-label", HTMLElement).hidden = !isOther;
    element("last-move-label", HTMLElement).hidden = isOther;
    const { game, levels } = this.#found;
    const grid = element("levels", HTMLElement);
    // The buttons stay while more are found, so that none is lost under a finger or the focus.
    while (grid.children.length > levels.length) grid.lastChild?.remove();
    while (grid.children.length < levels.length) grid.append(make("button", { type: "button" }));
    for (const [index, level] of levels.entries()) {
      const button = grid.children[index] as HTMLElement;
      const key = levelKey(game, level.number);
      button.textContent = String(level.number);
      button.title = `Win in ${level.winIn} moves`;
      button.ariaPressed = String(key === this.#playedKey);
      button.classList.toggle("won", this.#records.best(key) !== undefined);
      button.onclick = () => attempt(() => this.#start(game, level));
    }
  }

  async #findLevels(): Promise<void> {
    const asked = this.game;
    const mine: { game: string; levels: PearlsLevel[] } = { game: "", levels: [] };
    this.#found = mine;
    this.showLevels();
    setText("levels-note", "");
    try {
      const isDone = await this.#searching.run(async () => {
        while (this.#thinking.isRunning) await beat();
        const { game, levels, progress } = await this.#finder.find(asked);
        mine.game = game;
        mine.levels = levels;
        if (this.#found === mine) this.showLevels();
        return progress;
      });
      if (isDone && mine.levels.length === 0) setText("levels-note", "This game has no levels.");
    } catch (error) {
      if (asked.trim() !== "") setText("levels-note", messageOf(error));
    }
  }
}

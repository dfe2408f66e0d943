// The arena's picture, the readings, and the buttons that run the robot.

import type { Remote } from "comlink";
import type { Arena, Moment, Progress } from "../../pkg/parlour_web.js";
import { attempt, element, make, nextFrame, on, prefersLight, prose, setText } from "../dom";
import { Job } from "../job";

export class Player {
  readonly #arena: Remote<Arena>;
  readonly #onMoment: (moment: Moment) => void;
  readonly #playing = new Job();
  readonly #seeking = new Job();
  readonly #timeline = element("timeline", HTMLInputElement);
  /** The step that was last asked for. At a slow speed it has a fraction. */
  #step = 0;
  #moment: Moment | undefined;

  constructor(arena: Remote<Arena>, onMoment: (moment: Moment) => void) {
    this.#arena = arena;
    this.#onMoment = onMoment;
    on("dobado-play", "click", () => (this.#playing.isRunning ? this.pause() : this.#play()));
    on("dobado-step", "click", () => this.#pauseAt(Math.floor(this.#step) + 1));
    on("dobado-back", "click", () => this.#pauseAt(Math.floor(this.#step) - 1));
    on("dobado-rewind", "click", () => this.#pauseAt(0));
    on("timeline", "input", () => this.#pauseAt(this.#timeline.valueAsNumber));
    prefersLight.addEventListener("change", () => attempt(() => this.#pauseAt(this.#step)));
  }

  pause(): void {
    this.#playing.stop();
    this.#seeking.stop();
    setText("dobado-play", "Run");
  }

  /** Shows the start of a new run. */
  reset(): Promise<void> {
    this.#timeline.max = "0";
    return this.#pauseAt(0);
  }

  get #hasEnded(): boolean {
    return this.#moment?.outcome !== "undecided" || this.#moment.action === undefined;
  }

  async #pauseAt(step: number): Promise<void> {
    this.pause();
    await this.#goTo(Math.max(step, 0));
  }

  async #play(): Promise<void> {
    if (this.#hasEnded) this.#step = 0;
    setText("dobado-play", "Pause");
    element("arena", HTMLElement).scrollIntoView({ block: "nearest" });
    if (!(await this.#playing.run(() => this.#playFrame()))) return;
    this.pause();
    if (this.#moment?.outcome === "undecided") throw new Error("Mend the program's errors first.");
  }

  async #playFrame(): Promise<Progress> {
    const steps = 2 ** element("dobado-speed", HTMLInputElement).valueAsNumber;
    await Promise.all([this.#goTo(this.#step + steps), nextFrame()]);
    return { isDone: this.#hasEnded, share: undefined };
  }

  /** A far step takes several slices. The moment reached is shown after each. */
  async #goTo(step: number): Promise<void> {
    this.#step = step;
    await this.#seeking.run(async () => {
      const moment = await this.#arena.seek(step, prefersLight.matches);
      if (this.#seeking.isRunning && this.#step === step) this.#show(moment);
      return moment.progress;
    });
  }

  #show(moment: Moment): void {
    this.#moment = moment;
    if (this.#hasEnded) this.#step = moment.step;
    // The library writes this SVG, and escapes the level's title in it.
    element("picture", HTMLElement).innerHTML = moment.svg;
    this.#timeline.max = String(Math.max(Number(this.#timeline.max), moment.step));
    this.#timeline.valueAsNumber = moment.step;
    setText("laser-scan", moment.laserScan);
    setText("laser-distance", String(moment.laserDistance));
    setText("objective-distance", String(moment.objectiveDistance));
    setText("action", moment.action ?? "none");
    const verdict = element("verdict", HTMLElement);
    const lines = moment.outcome === "undecided" ? [] : [moment.verdict, ...moment.hints];
    verdict.className = moment.outcome;
    verdict.replaceChildren(...lines.map((line) => make("p", {}, ...prose(line))));
    this.#onMoment(moment);
  }
}

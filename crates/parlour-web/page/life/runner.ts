// The loop that steps a pattern and paints it, a frame at a time.

import type { Remote } from "comlink";
import type { Life, Status } from "../../pkg/parlour_web.js";
import { attempt, element, nextFrame, prefersLight, setText } from "../dom";
import type { Camera } from "./camera";
import { paint } from "./screen";
import { type Place, TILINGS } from "./tiling";

/** A running pattern is saved this often, in milliseconds, unless saving takes too large a share. */
const SAVE_INTERVAL = 3000;
const RUNNING_PER_SAVING = 50;

export interface RunnerHooks {
  /** The cells that are being drawn. */
  stroke(): Place[];
  onStatus(status: Status): void;
  /** Called when all is painted and nothing runs, and now and then during a run. */
  save(): Promise<void>;
}

export class Runner {
  readonly #life: Remote<Life>;
  readonly #camera: Camera;
  readonly #hooks: RunnerHooks;
  readonly #canvas = element("field", HTMLCanvasElement);
  readonly #speed = element("life-speed", HTMLInputElement);
  #isPlaying = false;
  /** Whether the pattern is still on its way to the generation that was asked for. */
  #isSeeking = false;
  #isLooping = false;
  #isStale = false;
  /** The steps that are due. At a slow speed it takes several frames to reach 1. */
  #owed = 0;
  /** How many patterns have been opened, which tells a frame of an earlier one. */
  #patterns = 0;

  constructor(life: Remote<Life>, camera: Camera, hooks: RunnerHooks) {
    this.#life = life;
    this.#camera = camera;
    this.#hooks = hooks;
  }

  /** A step is 2 to this power generations. */
  get exponent(): number {
    return Math.max(this.#speed.valueAsNumber, 0);
  }

  /** Whether there is anything to stop. */
  get isRunning(): boolean {
    return this.#isPlaying || this.#isSeeking;
  }

  play(): void {
    this.#isPlaying = true;
    this.#showButton();
    this.redraw();
  }

  /** Asks for no further steps. One that is under way goes on. */
  pause(): void {
    this.#isPlaying = false;
    this.#showButton();
  }

  /** Shows the whole of a pattern that was just opened. */
  fitNewPattern(): void {
    this.#patterns += 1;
    this.#camera.fit();
  }

  /** Paints a frame, and goes on for as long as there is more to do. */
  redraw(): void {
    this.#isStale = true;
    if (!this.#isLooping) void attempt(() => this.#loop());
  }

  async #loop(): Promise<void> {
    this.#isLooping = true;
    let saveAt = performance.now() + SAVE_INTERVAL;
    try {
      while (this.#isStale || this.isRunning) {
        this.#isStale = false;
        const frame = nextFrame();
        await this.#frame();
        const start = performance.now();
        if (this.isRunning && start < saveAt) {
          await frame;
          continue;
        }
        await this.#hooks.save();
        const end = performance.now();
        saveAt = end + Math.max(SAVE_INTERVAL, RUNNING_PER_SAVING * (end - start));
        await frame;
      }
    } finally {
      this.#isLooping = false;
      this.#isSeeking = false;
      this.pause();
    }
  }

  async #frame(): Promise<void> {
    const mayStep = this.#isPlaying && !this.#isSeeking;
    if (mayStep) this.#owed += 2 ** Math.min(this.#speed.valueAsNumber, 0);
    const steps = this.#owed >= 1;
    if (steps) this.#owed = 0;
    const patterns = this.#patterns;
    const { viewport } = this.#camera;
    // The worker answers in order, so the three calls take one round trip.
    const [, status, pixels] = await Promise.all([
      steps && this.#life.forward(this.exponent),
      this.#life.run(prefersLight.matches),
      this.#life.pixels(viewport.view, prefersLight.matches),
    ]);
    if (patterns !== this.#patterns) return;
    this.#isSeeking = !status.progress.isDone;
    this.#showButton();
    this.#hooks.onStatus(status);
    this.#camera.tiling = TILINGS[status.shape];
    const hasMoved = this.#camera.follow(status.worthSeeing);
    if (hasMoved || this.#camera.tiling !== viewport.tiling) this.#isStale = true;
    paint(this.#canvas, pixels, viewport, status, this.#hooks.stroke());
  }

  #showButton(): void {
    const whenPaused = this.#isSeeking ? "Stop" : "Run";
    setText("life-play", this.#isPlaying ? "Pause" : whenPaused);
    const isStepping = this.#isSeeking && !this.#isPlaying;
    element("life-progress", HTMLElement).classList.toggle("idle", !isStepping);
  }
}

// Long work, done a slice at a time so that it shows its progress and can be stopped.

import type { Progress } from "../pkg/parlour_web.js";
import { element } from "./dom";

/** Starting a job again, or stopping it, ends its last run. */
export class Job {
  #run: object | undefined;
  readonly #bar: HTMLProgressElement | undefined;

  /** `bar` is the id of a `<progress>`, which is shown while the job runs. */
  constructor(bar?: string) {
    this.#bar = bar === undefined ? undefined : element(bar, HTMLProgressElement);
  }

  get isRunning(): boolean {
    return this.#run !== undefined;
  }

  /** Calls `slice` until the work is done. Returns false if it was stopped first. */
  async run(slice: () => Promise<Progress>): Promise<boolean> {
    const mine = {};
    this.#run = mine;
    this.#show(undefined);
    try {
      for (;;) {
        const { isDone, share } = await slice();
        if (this.#run !== mine) return false;
        if (isDone) return true;
        this.#show(share);
      }
    } catch (error) {
      if (this.#run !== mine) return false;
      throw error;
    } finally {
      if (this.#run === mine) this.stop();
    }
  }

  stop(): void {
    this.#run = undefined;
    this.#show(undefined);
  }

  #show(share: number | undefined): void {
    if (!this.#bar) return;
    this.#bar.classList.toggle("idle", !this.isRunning);
    if (share === undefined) this.#bar.removeAttribute("value");
    else this.#bar.value = share;
  }
}

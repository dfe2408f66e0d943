// The button that finds how a pattern ends, and its answer.

import type { Remote } from "comlink";
import type { Life } from "../../pkg/parlour_web.js";
import { element, make, setText } from "../dom";
import { Job } from "../job";

export class FateFinder {
  readonly #life: Remote<Life>;
  readonly #job = new Job("fate-progress");

  constructor(life: Remote<Life>) {
    this.#life = life;
  }

  /** Stops, and forgets the answer, as the pattern is no longer the same. */
  clear(): void {
    this.#job.stop();
    this.#show("", []);
  }

  async startOrStop(): Promise<void> {
    if (this.#job.isRunning) return this.clear();
    this.#show("", []);
    setText("fate", "Stop");
    try {
      if (!(await this.#job.run(() => this.#life.seekFate()))) return;
      const report = await this.#life.fateReport();
      if (report) this.#show(report.verdict, report.objects);
    } finally {
      if (!this.#job.isRunning) setText("fate", "Find its fate");
    }
  }

  #show(verdict: string, objects: [name: string, count: number][]): void {
    setText("fate", "Find its fate");
    setText("fate-verdict", verdict);
    const items = objects.map(([name, count]) => make("li", {}, make("b", {}, `${count}`), name));
    element("objects", HTMLElement).replaceChildren(...items);
  }
}

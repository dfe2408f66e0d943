// Turns files and pasted text into new documents. A pattern may have to wait for its rule file.

import type { Remote } from "comlink";
import type { Life, Recording } from "../../pkg/parlour_web.js";
import type { Desk } from "../documents/desk";
import { messageOf, notify } from "../dom";
import { bytesOf, stem } from "../files";

/** Pasted text is a file with no name. */
export function pasted(text: string): File {
  return new File([text], "");
}

export function recordingOf(pattern: string): Recording {
  return { edits: [pattern], reached: undefined };
}

export class Opener {
  readonly #life: Remote<Life>;
  readonly #desk: Desk<Recording>;
  /** Patterns whose rule file has not come yet, with the name of that rule. */
  #waiting: { file: File; bytes: Uint8Array; rule: string }[] = [];
  #notes: string[] = [];
  #errors: string[] = [];

  constructor(life: Remote<Life>, desk: Desk<Recording>) {
    this.#life = life;
    this.#desk = desk;
  }

  /**
   * Opens each pattern as a new document. A rule file that comes with no pattern, and for which
   * none waits, opens as a copy of the present cells under that rule.
   */
  async open(files: File[]): Promise<void> {
    this.#notes = [];
    this.#errors = [];
    const rules: string[] = [];
    const waitedBefore = new Set(this.#waiting);
    const shownBefore = this.#desk.id;
    for (const file of files) {
      await this.#reporting(file, async () => {
        const rule = await this.#read(file, await bytesOf(file));
        if (rule !== undefined) rules.push(rule);
      });
    }

    for (const waiting of this.#waiting.splice(0)) {
      const { file, bytes, rule } = waiting;
      if (await this.#life.knowsRule(rule)) {
        await this.#reporting(file, () => this.#read(file, bytes));
        continue;
      }
      this.#waiting.push(waiting);
      if (waitedBefore.has(waiting)) continue;
      const advice = `Open or paste ${rule}.rule, and the pattern opens with it.`;
      this.#errors.push(`${label(file)}: its rule, ${rule}, is not built in. ${advice}`);
    }

    const rule = rules.at(-1);
    if (rule !== undefined && this.#desk.id === shownBefore) {
      const content = recordingOf(await this.#life.underRule(rule));
      await this.#desk.create({ name: rule, content });
    }
    notify([...this.#errors, ...this.#notes], this.#errors.length > 0 ? "error" : "note");
  }

  async #reporting(file: File, action: () => Promise<unknown>): Promise<void> {
    try {
      await action();
    } catch (error) {
      this.#errors.push(`${label(file)}: ${messageOf(error)}`);
    }
  }

  /** Opens a pattern, or puts it aside. For a rule file, gives the rule's name. */
  async #read(file: File, bytes: Uint8Array): Promise<string | undefined> {
    const found = await this.#life.read(file.name, bytes);
    if (found.kind === "lacksRule") {
      this.#waiting.push({ file, bytes, rule: found.rule });
      return undefined;
    }
    this.#notes.push(...found.warnings.map((warning) => `${label(file)}: ${warning}`));
    if (found.kind === "rule") return found.name;
    const name = found.name ?? (stem(file.name) || "Pasted pattern");
    await this.#desk.create({ name, content: recordingOf(found.text) });
    return undefined;
  }
}

function label(file: File): string {
  return file.name || "The pasted text";
}

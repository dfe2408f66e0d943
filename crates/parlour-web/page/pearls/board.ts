// The rows of pearls, on which a move is picked.

import type { Picked, Table } from "../../pkg/parlour_web.js";
import { arrowKeys, element, make } from "../dom";

/** A longer row is shown as its number. */
const MOST_SHOWN = 200;

export class Board {
  readonly #rows = element("rows", HTMLElement);
  readonly #onPick: () => void;

  constructor(onPick: () => void) {
    this.#onPick = onPick;
    arrowKeys(this.#rows);
  }

  /** The pearls and gaps that are chosen, if there are any. They all lie in one row. */
  get picked(): Picked | undefined {
    const rows = [...this.#rows.children];
    const row = rows.findIndex((one) => one.querySelector("[aria-pressed=true]"));
    const places = (kind: string): number[] => {
      const chosen = this.#rows.querySelectorAll<HTMLButtonElement>(`.${kind}[aria-pressed=true]`);
      return [...chosen].map((button) => Number(button.value));
    };
    return row < 0 ? undefined : { row, pearls: places("pearl"), cuts: places("cut") };
  }

  set picked(picked: Picked | undefined) {
    for (const [index, row] of [...this.#rows.children].entries()) {
      for (const button of row.querySelectorAll("button")) {
        const places = button.className === "cut" ? picked?.cuts : picked?.pearls;
        const isChosen = index === picked?.row && places?.includes(Number(button.value));
        button.ariaPressed = String(Boolean(isChosen));
      }
    }
    this.#onPick();
  }

  show(table: Table): void {
    const hadFocus = this.#rows.contains(document.activeElement);
    this.#rows.replaceChildren(...table.rows.map((size, row) => this.#row(table, row, size)));
    this.#rows.ariaDisabled = String(table.state !== "you");
    const first = this.#rows.querySelector("button");
    first?.setAttribute("tabindex", "0");
    if (hadFocus) first?.focus();
    this.#onPick();
  }

  #row(table: Table, row: number, size: string): HTMLElement {
    const pearls = make("div", {});
    const length = Number(size) > MOST_SHOWN ? 0 : Number(size);
    if (Number(size) > MOST_SHOWN) pearls.append(`${size} pearls: type your move below`);
    for (let place = 0; place < length; place++) {
      if (place > 0 && table.needsCuts) {
        pearls.append(this.#button("cut", place, `row ${row + 1}, split after pearl ${place}`));
      }
      pearls.append(this.#button("pearl", place, `row ${row + 1}, pearl ${place + 1} of ${size}`));
    }
    return make("li", {}, pearls);
  }

  #button(className: "pearl" | "cut", place: number, ariaLabel: string): HTMLElement {
    const value = String(place);
    const button = make("button", {
      className,
      value,
      ariaLabel,
      ariaPressed: "false",
      tabIndex: -1,
    });
    button.onclick = () => this.#toggle(button);
    return button;
  }

  #toggle(button: HTMLElement): void {
    if (this.#rows.ariaDisabled === "true") return;
    for (const other of this.#rows.querySelectorAll("[aria-pressed=true]")) {
      if (other.parentElement !== button.parentElement) other.ariaPressed = "false";
    }
    button.ariaPressed = String(button.ariaPressed !== "true");
    this.#onPick();
  }
}

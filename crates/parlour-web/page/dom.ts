// Elements, events and messages. Text only ever enters the page as text.

export function element<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A sentence of the library's, with what stands between backticks set as code. */
export function prose(text: string): (Node | string)[] {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? make("code", {}, part) : part));
}

/** Text that stays the same is left alone, so that a screen reader does not repeat it. */
export function setText(id: string, text: string): void {
  const target = element(id, HTMLElement);
  if (target.textContent !== text) target.textContent = text;
}

/** A disabled button keeps the keyboard's focus, so its action must check for itself. */
export function setEnabled(id: string, isEnabled: boolean): void {
  element(id, HTMLElement).ariaDisabled = String(!isEnabled);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Shows a message until the next action. No lines hide it. */
export function notify(lines: string[], kind: "note" | "error" = "note"): void {
  setText("notice-text", lines.join("\n"));
  element("notice", HTMLElement).className = lines.length > 0 ? kind : "";
}

/** Runs an action, and shows its error if it fails. */
export async function attempt(action: () => unknown, source = ""): Promise<void> {
  try {
    await action();
  } catch (error) {
    notify([source + messageOf(error)], "error");
  }
}

/** Runs an action at each event of an element. A form is never sent anywhere. */
export function on<Type extends keyof HTMLElementEventMap>(
  id: string,
  type: Type,
  action: (event: HTMLElementEventMap[Type]) => unknown,
): void {
  element(id, HTMLElement).addEventListener(type, (event) => {
    if (type === "submit") event.preventDefault();
    if (["click", "submit", "change"].includes(type)) notify([]);
    void attempt(() => action(event));
  });
}

export function nextFrame(): Promise<number> {
  return new Promise(requestAnimationFrame);
}

/** A pause in which the player sees a move before the computer answers it. */
export function beat(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, 450));
}

/** The library draws its pictures for a dark or a light page. */
export const prefersLight: MediaQueryList = matchMedia("(prefers-color-scheme: light)");

/** Lets the arrow keys move between a board's buttons, of which only one is a tab stop. */
export function arrowKeys(board: HTMLElement): void {
  board.addEventListener("focusin", ({ target }) => {
    for (const button of board.querySelectorAll("button")) {
      button.tabIndex = button === target ? 0 : -1;
    }
  });
  board.addEventListener("keydown", (event) => {
    const [dx, dy] = ARROWS[event.key] ?? [];
    if (dx === undefined || dy === undefined) return;
    event.preventDefault();
    const rows = [...board.children].map((row) => [...row.querySelectorAll("button")]);
    const filled = rows.filter((row) => row.length > 0);
    const y = filled.findIndex((row) => row.some((button) => button === event.target));
    const x = filled[y]?.indexOf(event.target as HTMLButtonElement) ?? 0;
    const row = filled[y + dy] ?? [];
    row[Math.min(x + dx, row.length - 1)]?.focus();
  });
}

export const ARROWS: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

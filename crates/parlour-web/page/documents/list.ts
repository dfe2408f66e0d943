// The list of a game's documents, in which they are opened, renamed, copied and deleted.

import { element, make, messageOf, setText } from "../dom";
import { saveAll, unsavedEntries } from "./open-document";
import * as store from "./store";

const LONGEST_NAME = 120;
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** What the list needs of a desk. */
export interface Shelf {
  game: store.GameName;
  /** The document that is open. */
  id: string | undefined;
  open(entry: store.Entry): Promise<void>;
  rename(entry: store.Entry, name: string): Promise<void>;
  remove(entry: store.Entry): Promise<store.Stored<unknown> | undefined>;
}

export async function showList(shelf: Shelf, plural: string): Promise<void> {
  const dialog = element("documents", HTMLDialogElement);
  const list = element("document-list", HTMLElement);
  /** What was deleted since the list was opened. Each keeps its row, to be brought back. */
  const deleted = new Set<store.Stored<unknown>>();

  /** Runs an action and shows the list anew. An error is shown inside the dialog. */
  async function run(action: () => Promise<unknown>): Promise<void> {
    dialog.ariaBusy = "true";
    setText("documents-error", "");
    try {
      await action();
    } catch (error) {
      setText("documents-error", messageOf(error));
    }
    await refresh();
    dialog.ariaBusy = "false";
  }

  function button(text: string, { name }: store.Entry, onclick: () => void): HTMLElement {
    return make("button", { type: "button", ariaLabel: `${text} ${name}`, onclick }, text);
  }

  function row(entry: store.Entry): HTMLElement {
    const open = async (): Promise<void> => {
      await shelf.open(entry);
      dialog.close();
    };
    const copy = async (): Promise<void> => {
      const stored = await store.load(entry.id);
      if (stored) await store.insert({ ...stored, entry: { ...entry, changed: Date.now() } });
    };
    const remove = async (): Promise<void> => {
      const removed = await shelf.remove(entry);
      if (removed) deleted.add(removed);
    };
    const item = make(
      "li",
      { ariaCurrent: String(entry.id === shelf.id) },
      make(
        "button",
        { type: "button", className: "open", onclick: () => run(open) },
        make("b", {}, entry.name),
        make("small", {}, DATE.format(entry.changed)),
      ),
      button("Rename", entry, () => askName(item, entry)),
      button("Copy", entry, () => run(copy)),
      button("Delete", entry, () => run(remove)),
    );
    item.dataset.id = entry.id;
    return item;
  }

  function deletedRow(document: store.Stored<unknown>): HTMLElement {
    const restore = async (): Promise<void> => {
      await store.insert(document);
      deleted.delete(document);
    };
    const words = make("span", {}, `Deleted “${document.entry.name}”`);
    const back = button("Bring back", document.entry, () => run(restore));
    return make("li", { className: "deleted" }, words, back);
  }

  function askName(item: HTMLElement, entry: store.Entry): void {
    const field = make("input", {
      type: "text",
      value: entry.name,
      ariaLabel: "Name",
      maxLength: LONGEST_NAME,
    });
    const form = make("form", { className: "bar" }, field, make("button", {}, "Rename"));
    form.onsubmit = (event) => {
      event.preventDefault();
      void run(() => shelf.rename(entry, field.value.trim() || entry.name));
    };
    item.replaceChildren(form);
    field.select();
  }

  async function refresh(): Promise<void> {
    await saveAll();
    const stored = await store.list(shelf.game).catch(() => []);
    // What the browser refused to save can still be opened while the tab lasts.
    const entries = new Map([...unsavedEntries(shelf.game), ...stored].map((one) => [one.id, one]));
    const rows = [
      ...[...entries.values()].map((entry) => ({ entry, item: row(entry) })),
      ...[...deleted].map((one) => ({ entry: one.entry, item: deletedRow(one) })),
    ];
    rows.sort((one, other) => other.entry.changed - one.entry.changed);
    list.replaceChildren(...rows.map(({ item }) => item));
    if (dialog.open) list.focus();
  }

  setText("documents-title", `Your ${plural}`);
  setText("documents-error", "");
  await refresh();
  dialog.showModal();
}

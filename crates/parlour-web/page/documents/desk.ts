// A game's desk: the one document that its screen shows, and the ways to change it or open another.
//
// All four games keep their work only through a desk. It has no call that replaces one document
// with another, and each change of the user's is a step that can be undone.

import { checksum } from "../checksum";
import { attempt, element, notify, on } from "../dom";
import { type Fields, Link, offerLink } from "../links";
import { Bar } from "./bar";
import * as steps from "./history";
import { type Shelf, showList } from "./list";
import { inBrowser, OpenDocument, type SaveEvent, saveAll, unsavedDocument } from "./open-document";
import * as store from "./store";

/** What a new document is made from. */
export interface Draft<Content> {
  name: string;
  content: Content;
  /** What undo goes back through, the oldest first. */
  earlier?: Content[];
  /** A fixed id, for a document that is to be found again: the work on a lesson. */
  id?: string;
}

/** What a desk needs of a game's screen. */
export interface Screen<Content> {
  /** What the list of its documents is called, such as "patterns". */
  plural: string;
  /** Shows a content. What the user can type into must show it before the first `await`. */
  show(content: Content, isAnotherDocument: boolean): Promise<void>;
  /** Stops what is running, and gives the desk what has come of it. */
  settle?(): Promise<void>;
  /** What a new visitor sees. */
  first(): Promise<Draft<Content>>;
  /** What version 0.1 stored, with the one that it showed last at the end. */
  inherited(): Promise<Draft<Content>[]>;
  toLink(content: Content): Promise<Fields>;
  fromLink(link: Link): Promise<Omit<Draft<Content>, "name">>;
}

export class Desk<Content> implements Shelf {
  readonly game: store.GameName;
  readonly #screen: Screen<Content>;
  readonly #bar: Bar;
  #document: OpenDocument<Content> | undefined;
  #isDeleted = false;
  #queue: Promise<unknown> = Promise.resolve();
  #waiting = 0;
  /** The history that the user's last change made, while further typing may join that step. */
  #joinable: steps.History<Content> | undefined;

  constructor(game: store.GameName, screen: Screen<Content>) {
    this.game = game;
    this.#screen = screen;
    this.#bar = new Bar(game, screen.plural);
    this.#bar.onUndoKeys((by) => this.act(() => this.#travel(by)));
    this.on(`${game}-undo`, "click", () => this.#travel(-1));
    this.on(`${game}-redo`, "click", () => this.#travel(1));
    this.on(`${game}-retry`, "click", saveAll);
    this.on(`${game}-documents`, "click", () => showList(this, screen.plural));
    this.on(`${game}-link`, "click", async () => {
      offerLink(game, { name: this.name, ...(await screen.toLink(this.content)) });
    });
    store.onOtherTab(game, () => this.#catchUpSoon());
    // A tab that the browser had frozen may have missed messages.
    document.addEventListener("visibilitychange", () => this.#catchUpSoon());
  }

  get id(): string | undefined {
    return this.#document?.entry.id;
  }

  get name(): string {
    return this.#shown.entry.name;
  }

  get content(): Content {
    return steps.present(this.#shown.history);
  }

  get #shown(): OpenDocument<Content> {
    if (!this.#document) throw new Error("no document is open");
    return this.#document;
  }

  /**
   * Runs an action once all earlier ones have ended. The document on the desk stays the same
   * meanwhile, so what the action works out cannot land in another. Actions must not nest.
   */
  act<Result>(action: () => Result | Promise<Result>): Promise<Result> {
    this.#countWaiting(1);
    const result = this.#queue.then(action).finally(() => this.#countWaiting(-1));
    this.#queue = result.catch(() => {});
    return result;
  }

  /** Runs an action, by `act`, at each event of an element. */
  on(id: string, type: keyof HTMLElementEventMap, action: () => unknown): void {
    on(id, type, () => this.act(action));
  }

  /** As `on`, for a menu. Its value is read at once, since an earlier action may set it again. */
  onChoice(id: string, action: (value: string) => unknown): void {
    on(id, "change", () => {
      const { value } = element(id, HTMLSelectElement);
      return this.act(() => action(value));
    });
  }

  /** Makes a change that the screen already shows, as a step of undo or as part of the last one. */
  change(content: Content, joinsLast = false): void {
    const { history } = this.#shown;
    if (steps.isSame(content, this.content)) return;
    const joins = joinsLast && history === this.#joinable;
    this.#joinable = joins ? steps.amended(history, content) : steps.pushed(history, content);
    this.#update(this.#joinable, "user");
  }

  /** Adds to the present step what followed from it: a reply, or a generation reached. */
  amend(content: Content): void {
    if (steps.isSame(content, this.content)) return;
    this.#update(steps.amended(this.#shown.history, content), "page");
  }

  /** Changes a setting of the document, which undo leaves alone. */
  set(setting: Partial<Content>): void {
    this.#update(steps.withSetting(this.#shown.history, setting), "user");
  }

  /** Opens a draft as a new document. If its id is taken, that document is opened in its place. */
  async create(draft: Draft<Content>): Promise<void> {
    if (draft.id !== undefined && (await this.#open(draft.id))) return;
    const created = this.#inMemory(this.#stored(draft));
    await this.#switchTo(created);
    this.#update(created.history, "user");
  }

  /** Brings over what version 0.1 stored. Call it once, before anything is opened. */
  async inherit(): Promise<void> {
    for (const draft of await this.#screen.inherited()) {
      const mark = `${this.game} ${checksum(JSON.stringify([draft.id, draft.content]))}`;
      const entry = await store.insertOnce(mark, this.#stored(draft));
      if (entry) this.#remember(entry.id);
    }
  }

  /** Opens what a link carries, as a new document. */
  follow(query: string): Promise<void> {
    return this.act(async () => {
      const link = new Link(query);
      const name = link.optional("name") ?? "From a link";
      await this.create({ name, ...(await this.#screen.fromLink(link)) });
    });
  }

  /** If no document is open, opens the one that this tab showed last, or else any tab. */
  resume(): Promise<void> {
    return this.act(async () => {
      if (this.#document) return;
      const inTab = inBrowser(() => sessionStorage.getItem(this.#lastShownKey));
      const anywhere = inBrowser(() => localStorage.getItem(this.#lastShownKey));
      await this.#openAny([inTab, anywhere].filter((id) => typeof id === "string"));
    });
  }

  /** Stops what is running, as another game is shown. */
  leave(): Promise<void> {
    return this.act(() => this.#settle());
  }

  open(entry: store.Entry): Promise<void> {
    return this.act(async () => {
      if (entry.id === this.id) return;
      if (!(await this.#open(entry.id))) throw new Error("It was deleted in another tab.");
    });
  }

  rename(entry: store.Entry, name: string): Promise<void> {
    return this.act(async () => {
      await store.rename(entry, name);
      await this.#catchUp();
    });
  }

  remove(entry: store.Entry): Promise<store.Stored<unknown> | undefined> {
    return this.act(async () => {
      await this.#settle();
      await saveAll();
      const removed = await store.remove(entry);
      if (entry.id === this.id) {
        this.#document = undefined;
        await this.#openAny([]);
      }
      return removed;
    });
  }

  get #lastShownKey(): string {
    return `parlour:shown:${this.game}`;
  }

  #remember(id: string): void {
    inBrowser(() => sessionStorage.setItem(this.#lastShownKey, id));
    inBrowser(() => localStorage.setItem(this.#lastShownKey, id));
  }

  #countWaiting(more: number): void {
    this.#waiting += more;
    element(this.game, HTMLElement).ariaBusy = String(this.#waiting > 0);
  }

  #stored({ id, name, content, earlier }: Draft<Content>): store.Stored<Content> {
    const entry = {
      id: id ?? store.randomToken(),
      game: this.game,
      name,
      changed: Date.now(),
      revision: store.UNSAVED,
      writer: store.randomToken(),
    };
    return { entry, history: steps.historyOf(content, earlier) };
  }

  #inMemory(stored: store.Stored<Content>): OpenDocument<Content> {
    const opened = new OpenDocument(stored, (event) => {
      if (opened === this.#document) this.#onSave(event);
    });
    return opened;
  }

  /** Returns whether there is such a document. */
  async #open(id: string): Promise<boolean> {
    await this.#settle();
    let opened = unsavedDocument<Content>(id);
    if (!opened) {
      // A browser that refuses storage has no documents. A save would tell if it had.
      const stored = await store.load<Content>(id).catch(() => undefined);
      opened = stored && this.#inMemory(stored);
    }
    if (opened) await this.#switchTo(opened);
    return opened !== undefined;
  }

  /** Opens one of the wanted documents, or else the last changed, or else a new one. */
  async #openAny(wanted: string[]): Promise<void> {
    const entries = await store.list(this.game).catch(() => []);
    const found = wanted.flatMap((id) => entries.filter((entry) => entry.id === id));
    const [entry] = [...found, ...entries];
    if (entry) await attempt(() => this.#open(entry.id), `${entry.name}: `);
    if (!this.#document) await this.create(await this.#screen.first());
  }

  async #settle(): Promise<void> {
    if (this.#document) await this.#screen.settle?.();
  }

  /** If the screen cannot show the document, the earlier one stays. */
  async #switchTo(next: OpenDocument<Content>): Promise<void> {
    await this.#settle();
    const earlier = this.#document;
    this.#document = next;
    try {
      await this.#screen.show(this.content, true);
    } catch (error) {
      this.#document = earlier;
      if (earlier) await this.#screen.show(this.content, true);
      throw error;
    }
    this.#isDeleted = false;
    this.#remember(next.entry.id);
    this.#showBar();
  }

  async #travel(by: -1 | 1): Promise<void> {
    await this.#settle();
    const history = steps.moved(this.#shown.history, by);
    if (!history) return;
    this.#update(history, "user");
    await this.#screen.show(this.content, false);
  }

  #update(history: steps.History<Content>, author: "user" | "page"): void {
    this.#shown.update(history, author);
    this.#showBar();
  }

  #onSave(event: SaveEvent): void {
    if (event === "saved" || event === "copied") {
      this.#isDeleted = false;
      this.#remember(this.#shown.entry.id);
    }
    if (event === "copied") {
      notify([`Another tab changed this too. Both are kept: yours is now “${this.name}”.`]);
    }
    if (event === "outdated") this.#catchUpSoon();
    this.#showBar();
  }

  #catchUpSoon(): void {
    void attempt(() => this.act(() => this.#catchUp()));
  }

  /** Shows what other tabs have made of the document, unless this one has changes of its own. */
  async #catchUp(): Promise<void> {
    const shown = this.#document;
    if (!shown?.isSaved) return;
    const { id, revision } = shown.entry;
    const entry = await store.find(id);
    const newer = entry?.revision === revision ? undefined : await store.load<Content>(id);
    // The user may have typed while the store was read.
    if (!shown.isSaved || shown.entry.revision !== revision) return;
    this.#isDeleted = entry === undefined;
    if (entry) shown.entry = { ...shown.entry, name: entry.name };
    if (newer) this.#document = this.#inMemory(newer);
    this.#showBar();
    if (newer) await this.#screen.show(this.content, false);
  }

  #showBar(): void {
    this.#bar.show(this.#shown, this.#isDeleted);
  }
}

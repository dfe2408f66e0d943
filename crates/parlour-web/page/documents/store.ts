// The documents and the player's progress, in the browser's IndexedDB.
//
// Each write is one transaction that first reads what is there. A tab that has not seen the latest
// revision of a document cannot replace it: its own version is kept as a copy.

import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import { type History, isSame, present } from "./history";

export type GameName = "dobado" | "life" | "duel" | "pearls";

/** What the list shows of a document. */
export interface Entry {
  id: string;
  game: GameName;
  name: string;
  /** When its content last changed, in milliseconds since 1970. */
  changed: number;
  /** A token that each save replaces. */
  revision: string;
  /** A token of the open document that made the last save. */
  writer: string;
}

export interface Stored<Content> {
  entry: Entry;
  history: History<Content>;
}

/** A document to be saved. Its entry has the revision that the change was made to. */
export interface Change<Content> extends Stored<Content> {
  /** False for what the page can work out again: a computer's move, or a generation reached. */
  isUsers: boolean;
}

/** The revision of a document that has never been saved. */
export const UNSAVED = "";

interface Schema extends DBSchema {
  entries: { key: string; value: Entry; indexes: { game: GameName } };
  histories: { key: string; value: History<unknown> };
  /** The fewest steps or moves in which each level was won. */
  records: { key: [GameName, string]; value: { game: GameName; level: string; best: number } };
  /** Marks of what has been brought over from the storage of version 0.1. */
  inherited: { key: string; value: true };
}

const DOCUMENTS: ["entries", "histories", "inherited"] = ["entries", "histories", "inherited"];
type Writing = IDBPTransaction<Schema, typeof DOCUMENTS, "readwrite">;

const otherTabs = new BroadcastChannel("parlour");
let connection: Promise<IDBPDatabase<Schema>> | undefined;

async function database(): Promise<IDBPDatabase<Schema>> {
  const forget = (): void => {
    connection = undefined;
  };
  connection ??= openDB<Schema>("parlour", 1, {
    upgrade(created) {
      created.createObjectStore("entries", { keyPath: "id" }).createIndex("game", "game");
      created.createObjectStore("histories");
      created.createObjectStore("records", { keyPath: ["game", "level"] });
      created.createObjectStore("inherited");
    },
    terminated: forget,
  });
  connection.catch(forget);
  return connection;
}

export function randomToken(): string {
  return crypto.getRandomValues(new BigUint64Array(1)).join();
}

/** Calls `listener` whenever another tab has stored something for a game. */
export function onOtherTab(game: GameName, listener: () => void): void {
  otherTabs.addEventListener("message", ({ data }) => {
    if (data === game) listener();
  });
}

async function write<Result>(
  game: GameName,
  action: (writing: Writing) => Promise<Result>,
): Promise<Result> {
  const writing = (await database()).transaction(DOCUMENTS, "readwrite");
  const [result] = await Promise.all([action(writing), writing.done]);
  otherTabs.postMessage(game);
  return result;
}

/** The history goes first: if the browser refuses it, no entry is left without one. */
async function put(writing: Writing, { entry, history }: Stored<unknown>): Promise<Entry> {
  await writing.objectStore("histories").put(history, entry.id);
  await writing.objectStore("entries").put(entry);
  return entry;
}

/** Adds a document, with an id and a name that no other has. */
async function add(writing: Writing, { entry, history }: Stored<unknown>): Promise<Entry> {
  const others = await writing.objectStore("entries").index("game").getAll(entry.game);
  const names = new Set(others.map((other) => other.name));
  let name = entry.name;
  for (let number = 2; names.has(name); number++) name = `${entry.name} (${number})`;
  const id = others.some((other) => other.id === entry.id) ? randomToken() : entry.id;
  return put(writing, { entry: { ...entry, id, name, revision: randomToken() }, history });
}

/** A game's documents, the last changed first. */
export async function list(game: GameName): Promise<Entry[]> {
  const entries = await (await database()).getAllFromIndex("entries", "game", game);
  return entries.sort((one, other) => other.changed - one.changed);
}

export async function find(id: string): Promise<Entry | undefined> {
  return (await database()).get("entries", id);
}

export async function load<Content>(id: string): Promise<Stored<Content> | undefined> {
  const reading = (await database()).transaction(["entries", "histories"]);
  const entry = await reading.objectStore("entries").get(id);
  const history = await reading.objectStore("histories").get(id);
  return entry && history && { entry, history: history as History<Content> };
}

/**
 * Saves a change, and gives the entry that now holds it, which is a copy's if another tab changed
 * the document first. Gives nothing if the other tab's version stands and no work is lost by that.
 */
export function save({ entry, history, isUsers }: Change<unknown>): Promise<Entry | undefined> {
  return write(entry.game, async (writing) => {
    const mine = { ...entry, changed: Date.now(), revision: randomToken() };
    const stored = await writing.objectStore("entries").get(entry.id);
    if (stored && (stored.revision === entry.revision || stored.writer === entry.writer)) {
      return put(writing, { entry: { ...mine, name: stored.name }, history });
    }
    if (!isUsers) return undefined;
    const theirs = await writing.objectStore("histories").get(entry.id);
    if (theirs && isSame(present(theirs), present(history))) return undefined;
    return add(writing, { entry: mine, history });
  });
}

/** Adds a document beside all others: a copy, or one that was deleted. */
export function insert(document: Stored<unknown>): Promise<Entry> {
  return write(document.entry.game, (writing) => add(writing, document));
}

/** Adds a document, unless one was ever added under this mark. */
export function insertOnce(mark: string, document: Stored<unknown>): Promise<Entry | undefined> {
  return write(document.entry.game, async (writing) => {
    if (await writing.objectStore("inherited").get(mark)) return undefined;
    const entry = await add(writing, document);
    await writing.objectStore("inherited").put(true, mark);
    return entry;
  });
}

export function rename({ game, id }: Entry, name: string): Promise<void> {
  return write(game, async (writing) => {
    const stored = await writing.objectStore("entries").get(id);
    if (stored) await writing.objectStore("entries").put({ ...stored, name });
  });
}

/** Deletes a document, and gives what it was, so that it can be put back. */
export function remove({ game, id }: Entry): Promise<Stored<unknown> | undefined> {
  return write(game, async (writing) => {
    const entry = await writing.objectStore("entries").get(id);
    const history = await writing.objectStore("histories").get(id);
    await writing.objectStore("entries").delete(id);
    await writing.objectStore("histories").delete(id);
    return entry && history && { entry, history };
  });
}

/** The best result for each level of a game that was ever won. */
export async function records(game: GameName): Promise<[level: string, best: number][]> {
  const all = await (await database()).getAll("records");
  return all.filter((one) => one.game === game).map(({ level, best }) => [level, best]);
}

/** Keeps a result, unless a better one is stored. */
export async function improveRecord(game: GameName, level: string, best: number): Promise<void> {
  const writing = (await database()).transaction("records", "readwrite");
  const stored = await writing.store.get([game, level]);
  if (stored && stored.best <= best) return;
  await Promise.all([writing.store.put({ game, level, best }), writing.done]);
  otherTabs.postMessage(game);
}

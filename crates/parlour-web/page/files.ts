// Files that the user opens and saves.

import { element, make, on } from "./dom";

/** The libraries' own limit on a level's text, and more than a page should hold of a pattern's. */
const LARGEST_FILE = 64 * 2 ** 20;

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  make("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** A file's name without its extension. */
export function stem(name: string): string {
  return name.replace(/(?<=.)\.[^.]*(\.gz)?$/i, "");
}

export async function bytesOf(file: File): Promise<Uint8Array> {
  if (file.size > LARGEST_FILE) throw new Error("the page opens files of up to 64 MiB");
  return new Uint8Array(await file.arrayBuffer());
}

/** A file as UTF-8, or as what its byte order mark names. */
export function textOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

/** Calls `open` with the files that are chosen with `#GAME-file`, or dropped on `#GAME`. */
export function onFiles(game: string, open: (files: File[]) => Promise<void>): void {
  const chooser = element(`${game}-file`, HTMLInputElement);
  on(`${game}-open`, "click", () => chooser.click());
  on(chooser.id, "change", async () => {
    const files = [...(chooser.files ?? [])];
    chooser.value = "";
    await open(files);
  });
  on(game, "dragover", (event) => event.preventDefault());
  on(game, "drop", async (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    await open(files);
  });
}

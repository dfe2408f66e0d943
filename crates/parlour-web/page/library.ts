// The libraries, as the page's thread calls them.

import { type Remote, transferHandlers, wrap } from "comlink";
import { pixelTransfer } from "./pixel-transfer";
import type { Library } from "./worker";

export type Parlour = Remote<Library>;

transferHandlers.set("pixels", pixelTransfer);

/** Starts a worker. Each game has its own, so that none waits for another. */
export async function startLibrary(): Promise<Parlour> {
  const worker = new Worker("worker.js", { type: "module" });
  const library = wrap<Library>(worker);
  try {
    // A worker whose script did not load never answers a call.
    await new Promise((resolve, reject) => {
      worker.onerror = () => reject(new Error("worker.js did not load"));
      library.load().then(resolve, reject);
    });
  } catch (error) {
    worker.terminate();
    throw error;
  }
  return library;
}

/** A seed for the libraries, which have no randomness of their own. */
export function randomSeed(): number {
  return Math.floor(Math.random() * 2 ** 32);
}

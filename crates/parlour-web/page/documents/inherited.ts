// Reads what version 0.1 kept in localStorage: a fixed slot or two for each game.
//
// The slots are left as they are, and each becomes a document once. If a tab of that version is
// still open and changes a slot, the new content becomes another document.

import { inBrowser } from "./open-document";

export function inheritedSlot<Value>(key: string): Value | undefined {
  return inBrowser(() => JSON.parse(localStorage.getItem(`parlour:${key}`) ?? "") as Value);
}

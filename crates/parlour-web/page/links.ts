// Links that carry a document. Their fields follow the `#`, and so reach no server.
//
// The first field is a checksum of the others. It stands first so that no cut can remove it and
// leave what looks like a link of version 0.1, which had none.

import { checksum } from "./checksum";
import { element } from "./dom";

/** Browsers take longer links, but mail and chat programs cut them. */
const LONGEST_LINK = 32_000;
const NOT_WHOLE = "it is cut short or damaged. Ask for it again, and copy all of it.";

export type Fields = Record<string, string>;

export class Link {
  /** Whether it is known to be whole. A link of version 0.1 can only be judged by its content. */
  readonly isChecked: boolean;
  readonly #fields: URLSearchParams;

  constructor(query: string) {
    this.#fields = new URLSearchParams(query);
    const check = this.#fields.get("check");
    this.#fields.delete("check");
    this.isChecked = check !== null;
    if (this.isChecked && check !== checksum(this.#fields.toString())) this.refuse();
  }

  optional(field: string): string | undefined {
    return this.#fields.get(field) ?? undefined;
  }

  required(field: string): string {
    return this.optional(field) ?? this.refuse();
  }

  refuse(): never {
    throw new Error(NOT_WHOLE);
  }
}

export function offerLink(game: string, fields: Fields): void {
  const query = new URLSearchParams(fields).toString();
  const link = new URL(`#${game}?check=${checksum(query)}&${query}`, location.href).href;
  if (link.length > LONGEST_LINK) throw new Error("This is too long for a link. Save a file.");
  const field = element("link", HTMLInputElement);
  field.value = link;
  element("share", HTMLDialogElement).showModal();
  field.select();
}

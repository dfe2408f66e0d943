// The program editor. All that it knows of the language it asks the library.

import { autocompletion, type CompletionSource } from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { type Diagnostic, lintKeymap, setDiagnostics } from "@codemirror/lint";
import {
  Annotation,
  type Extension,
  StateEffect,
  StateField,
  type Transaction,
} from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  hoverTooltip,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import type { Problem } from "../../pkg/parlour_web.js";
import { attempt, element, make, prose } from "../dom";
import type { Parlour } from "../library";

/** After a pause of this many milliseconds, typing starts a new step of undo. */
const TYPING_PAUSE = 800;

/** Marks a change that came from the document, and so need not be reported to it. */
const fromDocument = Annotation.define<true>();

/** Decorations that follow edits until they are set anew. */
class Layer {
  readonly set = StateEffect.define<DecorationSet>();
  readonly field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (old, change) =>
      change.effects.find((effect) => effect.is(this.set))?.value ?? old.map(change.changes),
    provide: (field) => EditorView.decorations.from(field),
  });
}

function help(library: Parlour): Extension {
  const words: CompletionSource = async (context) => {
    const typed = context.matchBefore(/[A-Za-z]+/);
    if (!typed && !context.explicit) return null;
    const options = await library.complete(context.state.doc.toString(), context.pos);
    // After a whole word, Enter must start a line and not choose that word again.
    if (options.some((option) => option.label === typed?.text)) return null;
    return { from: typed?.from ?? context.pos, options };
  };
  const hover = hoverTooltip(async (view, at) => {
    const found = await library.explain(view.state.doc.toString(), at);
    if (!found) return null;
    const dom = make("div", { className: "explanation" }, found.text);
    return { pos: found.from, end: found.to, create: () => ({ dom }) };
  });
  return [autocompletion({ override: [words], icons: false }), hover];
}

export class Editor {
  readonly #library: Parlour;
  readonly #view: EditorView;
  readonly #tokens = new Layer();
  readonly #branch = new Layer();
  /** The kind and the time of the last keystroke, if the last change was one. */
  #typing: { kind: string; time: number } | undefined;

  /** `onEdit` is told whether the edit goes on with the typing of the last one. */
  constructor(library: Parlour, onEdit: (text: string, goesOn: boolean) => Promise<void>) {
    this.#library = library;
    this.#view = new EditorView({
      parent: element("editor", HTMLElement),
      extensions: [
        lineNumbers(),
        keymap.of([...defaultKeymap, ...lintKeymap]),
        help(library),
        this.#tokens.field,
        this.#branch.field,
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "Program" }),
        EditorView.updateListener.of(({ transactions }) => {
          const change = transactions.findLast((one) => one.docChanged);
          if (!change) return;
          const goesOn = this.#noteTyping(change);
          if (!change.annotation(fromDocument)) void attempt(() => onEdit(this.text, goesOn));
          void attempt(() => this.#analyse());
        }),
      ],
    });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** Shows a text by replacing only what differs, so that the cursor goes to the change. */
  show(program: string): void {
    const old = this.text;
    const text = this.#view.state.toText(program).toString();
    if (text === old) return;
    const shorter = Math.min(old.length, text.length);
    let head = 0;
    while (head < shorter && old[head] === text[head]) head++;
    let tail = 0;
    while (head + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
    const end = text.length - tail;
    this.#view.dispatch({
      changes: { from: head, to: old.length - tail, insert: text.slice(head, end) },
      selection: { anchor: end },
      annotations: fromDocument.of(true),
    });
  }

  /** Marks the lines that lead to the robot's next action. */
  showBranch(lines: number[]): void {
    const { doc } = this.#view.state;
    const live = Decoration.line({ class: "live" });
    const shown = [...new Set(lines)].filter((line) => line <= doc.lines);
    const marks = shown.map((line) => live.range(doc.line(line).from));
    this.#view.dispatch({ effects: this.#branch.set.of(Decoration.set(marks, true)) });
  }

  /** Returns whether a change continues a run of typing or of deleting. */
  #noteTyping(change: Transaction): boolean {
    const last = this.#typing;
    const kind = ["input.type", "delete"].find((one) => change.isUserEvent(one));
    const time = performance.now();
    this.#typing = kind === undefined ? undefined : { kind, time };
    // What replaces a selection may destroy much, so it can be undone by itself.
    if (!last || !change.startState.selection.main.empty) return false;
    return last.kind === kind && time - last.time < TYPING_PAUSE;
  }

  async #analyse(): Promise<void> {
    const text = this.text;
    const { tokens, problems } = await this.#library.analyse(text);
    if (text !== this.text) return;
    const marks = tokens.map(({ from, to, text: kind }) =>
      Decoration.mark({ class: `token-${kind.toLowerCase()}` }).range(from, to),
    );
    const diagnostics = problems.map(
      ({ message: { from, to, text }, severity }): Diagnostic => ({
        from,
        to,
        severity,
        message: text,
      }),
    );
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics), {
      effects: this.#tokens.set.of(Decoration.set(marks)),
    });
    const items = problems.map((problem) => this.#describe(problem, text));
    element("problems", HTMLElement).replaceChildren(...items);
  }

  #describe({ message, severity, fix }: Problem, checked: string): HTMLElement {
    const line = this.#view.state.doc.lineAt(message.from).number;
    const item = make(
      "li",
      { className: severity },
      make("span", {}, ...prose(`Line ${line}: ${message.text}`)),
    );
    if (fix) {
      const onclick = (): void => {
        const changes = { from: fix.edit.from, to: fix.edit.to, insert: fix.edit.text };
        if (checked === this.text) this.#view.dispatch({ changes });
        this.#view.focus();
      };
      item.append(make("button", { onclick }, ...prose(fix.title)));
    }
    return item;
  }
}

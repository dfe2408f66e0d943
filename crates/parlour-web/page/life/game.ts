// Life: what the buttons and keys do.

import type { Recording, Status } from "../../pkg/parlour_web.js";
import { Desk, type Draft } from "../documents/desk";
import { inheritedSlot } from "../documents/inherited";
import { ARROWS, attempt, element, messageOf, notify, on, prefersLight, setText } from "../dom";
import { download, onFiles } from "../files";
import { type Parlour, randomSeed } from "../library";
import { Camera } from "./camera";
import { FateFinder } from "./fate";
import { Gestures } from "./gestures";
import { Opener, pasted, recordingOf } from "./opener";
import { Runner } from "./runner";
import type { Place } from "./tiling";

/** The buttons that keys on the canvas press. */
const KEYS: Partial<Record<string, string>> = {
  " ": "life-play",
  ".": "life-step",
  ",": "life-back",
  "+": "zoom-in",
  "=": "zoom-in",
  "-": "zoom-out",
  f: "fit",
  z: "life-undo",
  y: "life-redo",
};
/** An arrow key moves by a cell; by this many pixels with Shift, or if cells are tiny. */
const LONG_PAN = 64;
const TINY_CELL = 4;
/** A step of more generations than 2 to this power is written as a power. */
const LONGEST_WRITTEN_OUT = 13;

/** Version 0.1 wrote a pattern with a header and a last line end, and RLE with its `!`. */
function isCutShort(text: string): boolean {
  if (!/^(#|\[|x |x$|$)/.test(text)) return false;
  const isEnded = text.endsWith("\n") || text.endsWith("!");
  return !isEnded || !(text.startsWith("[M2]") || /^x[^!]*!/m.test(text));
}

export async function startLife(library: Parlour): Promise<Desk<Recording>> {
  const life = await new library.Life();
  const canvas = element("field", HTMLCanvasElement);
  const menu = element("pattern", HTMLSelectElement);
  const ruleBox = element("rule", HTMLInputElement);
  const stateBox = element("state", HTMLInputElement);
  const camera = new Camera(canvas);
  const fate = new FateFinder(life);
  /** The generation that the document holds, and the rule that runs. */
  let savedGeneration = "";
  let rule = "";

  const desk = new Desk<Recording>("life", {
    plural: "patterns",
    show,
    settle: stop,
    first: () => builtin("gosper-gun"),
    async inherited() {
      const text = inheritedSlot<string>("life");
      return text === undefined ? [] : [{ name: "My pattern", content: recordingOf(text) }];
    },
    toLink: async () => ({ pattern: await life.text() }),
    async fromLink(link) {
      const text = link.required("pattern");
      if (!link.isChecked && isCutShort(text)) link.refuse();
      return { content: recordingOf(text) };
    },
  });
  const opener = new Opener(life, desk);
  const gestures = new Gestures(canvas, camera, () => runner.redraw(), draw);
  const runner = new Runner(life, camera, {
    stroke: () => gestures.stroke,
    onStatus: showStatus,
    save: () => desk.act(saveGeneration),
  });

  async function builtin(name: string): Promise<Draft<Recording>> {
    return { name, content: recordingOf(await library.builtinPattern(name)) };
  }

  async function show(recording: Recording, isAnotherDocument: boolean): Promise<void> {
    runner.pause();
    fate.clear();
    await life.restore(recording);
    savedGeneration = await life.generation();
    setText("rule-error", "");
    if (isAnotherDocument) runner.fitNewPattern();
    runner.redraw();
  }

  function showStatus(status: Status): void {
    setText("generation", status.generation);
    setText("population", status.population);
    setText("engine", status.engine);
    if (status.rule === rule) return;
    rule = status.rule;
    ruleBox.value = rule;
    stateBox.max = String(status.states - 1);
    stateBox.value = "1";
    element("state-label", HTMLElement).hidden = status.states === 2;
  }

  async function saveGeneration(): Promise<void> {
    if (desk.id === undefined) return;
    const generation = await life.generation();
    if (generation === savedGeneration) return;
    desk.amend({ ...desk.content, reached: await life.text() });
    savedGeneration = generation;
  }

  async function stop(): Promise<void> {
    runner.pause();
    await life.stop();
    await saveGeneration();
  }

  /** Pauses, and lets `aim` choose a generation to go to. */
  async function travel(aim: () => Promise<void>): Promise<void> {
    runner.pause();
    await aim();
    runner.redraw();
  }

  /** Changes the cells or the rule, as a step of undo. */
  async function edit(change: () => Promise<void>): Promise<void> {
    try {
      await stop();
      await change();
      fate.clear();
      desk.change(await life.recording());
    } finally {
      runner.redraw();
    }
  }

  function draw(cells: Place[]): Promise<void> {
    notify([]);
    if (!stateBox.reportValidity()) return Promise.resolve();
    const places = new Float64Array(cells.flat());
    return desk.act(() => edit(() => life.draw(places, stateBox.valueAsNumber)));
  }

  /** Once the box is left, it shows the rule that runs, whether or not the typed one was taken. */
  function setRule(): Promise<void> {
    const typed = ruleBox.value;
    if (typed === rule) return Promise.resolve();
    ruleBox.value = rule;
    return desk.act(async () => {
      try {
        await edit(() => life.setRule(typed));
        setText("rule-error", "");
      } catch (error) {
        setText("rule-error", `“${typed}” was not set: ${messageOf(error)}`);
      }
    });
  }

  function look(move: () => void): void {
    move();
    runner.redraw();
  }

  function showSpeed(): void {
    const exponent = element("life-speed", HTMLInputElement).valueAsNumber;
    const step = exponent <= LONGEST_WRITTEN_OUT ? `${2 ** exponent}` : `2^${exponent}`;
    setText("life-speed-text", `${exponent < 0 ? `1/${2 ** -exponent}` : step} a frame`);
  }

  function resize(): void {
    if (canvas.clientWidth === 0) return;
    const ratio = Math.min(devicePixelRatio, 2);
    canvas.width = canvas.clientWidth * ratio;
    canvas.height = canvas.clientHeight * ratio;
  }

  desk.on("life-play", "click", () => (runner.isRunning ? stop() : runner.play()));
  desk.on("life-step", "click", () => travel(() => life.forward(runner.exponent)));
  desk.on("life-back", "click", () => travel(() => life.back(runner.exponent)));
  desk.on("life-rewind", "click", () => travel(() => life.rewind()));
  on("life-speed", "input", async () => {
    showSpeed();
    if (runner.isRunning) await life.stop();
  });
  on("zoom-in", "click", () => look(() => camera.zoom(1)));
  on("zoom-out", "click", () => look(() => camera.zoom(-1)));
  on("fit", "click", () => look(() => camera.fit()));
  desk.onChoice("pattern", async (chosen) => {
    menu.value = "";
    if (chosen === "") return;
    const side = Number(chosen);
    if (Number.isNaN(side)) return desk.create(await builtin(chosen));
    const content = recordingOf(await life.soup(side, randomSeed()));
    await desk.create({ name: side === 0 ? "My pattern" : "Soup", content });
    if (side === 0) element("pen", HTMLInputElement).checked = true;
  });
  on("rule", "blur", setRule);
  on("rule-form", "submit", setRule);
  on("fate", "click", () => fate.startOrStop());
  desk.on("life-save", "click", async () => {
    const extension = element("life-format", HTMLSelectElement).value;
    const { text, warnings } = await life.save(extension, prefersLight.matches);
    download(`${desk.name}.${extension}`, text);
    notify(warnings);
  });
  on("field", "keydown", async (event) => {
    const arrow = ARROWS[event.key];
    const button = KEYS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow || button || event.key === "Enter") event.preventDefault();
    const reach = event.shiftKey || camera.cellSize < TINY_CELL ? LONG_PAN : camera.cellSize;
    if (arrow) look(() => camera.pan([arrow[0] * reach, arrow[1] * reach]));
    if (button) element(button, HTMLElement).click();
    if (event.key === "Enter") await draw([camera.cellAt(camera.middle)]);
  });

  const open = (files: File[]) => desk.act(() => opener.open(files));
  onFiles("life", open);
  on("paste-form", "submit", () => open([pasted(element("pasted", HTMLTextAreaElement).value)]));
  document.addEventListener("paste", ({ target, clipboardData }) => {
    const isTyping = target instanceof Element && target.matches("input, textarea, dialog *");
    const takesNoText =
      target instanceof Element && target.matches("[type=range], [type=checkbox]");
    const { hidden, inert } = element("life", HTMLElement);
    if ((isTyping && !takesNoText) || hidden || inert || !clipboardData) return;
    const files = [...clipboardData.files];
    const text = clipboardData.getData("text");
    void attempt(() => open(files.length > 0 ? files : [pasted(text)]));
  });

  resize();
  new ResizeObserver(() => {
    resize();
    if (desk.id !== undefined) runner.redraw();
  }).observe(canvas);
  prefersLight.addEventListener("change", () => runner.redraw());
  showSpeed();
  const names = await library.builtinPatterns();
  element("builtin-patterns", HTMLElement).append(...names.map((name) => new Option(name)));
  return desk;
}

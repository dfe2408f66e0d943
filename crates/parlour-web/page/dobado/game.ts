// DobadoBots: a level with the player's program for it.

import type { BuiltinLevel, Moment, OpenedLevel } from "../../pkg/parlour_web.js";
import { Desk } from "../documents/desk";
import { inheritedSlot } from "../documents/inherited";
import { Records } from "../documents/records";
import { attempt, element, notify, setText } from "../dom";
import { download, onFiles } from "../files";
import { Job } from "../job";
import { type Parlour, randomSeed } from "../library";
import { builtinDraft, FIRST_PROGRAM, inheritedDrafts, readFiles, type Work } from "./documents";
import { Editor } from "./editor";
import { Player } from "./player";
import { onStroke } from "./strokes";

const MAZE_SIDE = 8;

export async function startDobado(library: Parlour): Promise<Desk<Work>> {
  const builtins = await library.builtinLevels();
  const arena = await new library.Arena();
  const menu = element("level", HTMLSelectElement);
  const levelText = element("level-file", HTMLTextAreaElement);
  const searching = new Job("find-progress");
  const records = new Records("dobado", showCourse);
  /** The level that the arena holds, as a document names it and as the library read it. */
  let shown: { level: string; opened: OpenedLevel } | undefined;

  const builtinNamed = (name?: string) => builtins.find((one) => one.name === name);
  const builtin = () => builtinNamed(shown?.level);

  const desk = new Desk<Work>("dobado", {
    plural: "levels",
    show,
    async settle() {
      player.pause();
      if (searching.isRunning) await endSearch();
    },
    first: async () => builtinDraft(builtins[0] as BuiltinLevel),
    inherited: async () => inheritedDrafts(builtins),
    toLink: async ({ level, program }) => ({
      level: builtinNamed(level) ? level : JSON.stringify(JSON.parse(level)),
      program,
    }),
    fromLink: async (link) => ({
      content: { level: link.required("level"), program: link.required("program") },
    }),
  });
  const editor = new Editor(library, async (program, goesOn) => {
    desk.change({ ...desk.content, program }, goesOn);
    await desk.act(() => startRun(desk.content.program));
  });
  const player = new Player(arena, ({ lines, outcome, step }: Moment) => {
    editor.showBranch(lines);
    const name = builtin()?.name;
    if (outcome === "arrived" && name !== undefined) void records.improve(name, step);
  });

  async function show({ level, program }: Work): Promise<void> {
    editor.show(program);
    player.pause();
    if (level !== shown?.level) {
      stopSearch();
      const opened = await arena.open(builtinNamed(level)?.level ?? level);
      shown = { level, opened };
      levelText.value = opened.json;
      setText("task", opened.task ?? "Bring the robot to every orange objective.");
      setText("par", opened.par === undefined ? "" : `Par: ${opened.par} steps.`);
    }
    showCourse();
    await startRun(program);
  }

  async function startRun(program: string): Promise<void> {
    player.pause();
    await arena.setProgram(program);
    await player.reset();
  }

  function showCourse(): void {
    const isSolved = (one: BuiltinLevel) => records.best(one.name) !== undefined;
    const options = builtins.map((one, index) => {
      const title = one.isLesson ? `${index + 1}. ${one.title}` : one.title;
      return new Option(isSolved(one) ? `${title} ✓` : title, one.name);
    });
    const own = new Option("A level of your own", "");
    own.hidden = true;
    menu.replaceChildren(own, ...options);
    const current = builtin();
    menu.value = current?.name ?? "";

    const lessons = builtins.filter((one) => one.isLesson);
    const solved = lessons.filter(isSolved).length;
    element("course", HTMLProgressElement).value = solved / lessons.length;
    setText("course-text", `${solved} of ${lessons.length} lessons`);
    const best = current && records.best(current.name);
    setText("record", best === undefined ? "" : `Your best: ${best}.`);
    element("next-level", HTMLElement).hidden = !current?.isLesson || best === undefined;
    element("answer", HTMLElement).hidden = !current;
  }

  async function openBuiltin(found: BuiltinLevel | undefined): Promise<void> {
    if (found) await desk.create(builtinDraft(found));
  }

  async function changeWork(change: Partial<Work>): Promise<void> {
    desk.change({ ...desk.content, ...change });
    await show(desk.content);
  }

  /** A built-in level stays as it is, with its program: a change to it starts a new document. */
  async function changeLevel(edited: OpenedLevel | undefined): Promise<void> {
    if (!edited) return;
    notify(edited.warnings);
    if (!builtin()) return changeWork({ level: edited.json });
    const content = { ...desk.content, level: edited.json };
    await desk.create({ name: "My level", content, earlier: [desk.content] });
  }

  async function startSearch(): Promise<void> {
    await arena.startSearch();
    setText("find", "Stop, and keep the best");
    void attempt(async () => {
      const level = shown;
      const id = desk.id;
      if (!(await searching.run(() => arena.search()))) return;
      await desk.act(async () => {
        if (shown === level && desk.id === id) await endSearch();
      });
    });
  }

  function stopSearch(): void {
    searching.stop();
    setText("find", "Find a program for me");
  }

  async function endSearch(): Promise<void> {
    stopSearch();
    const { program, verdict } = await arena.searchReport();
    if (program !== undefined) await changeWork({ program });
    notify([program === undefined ? verdict : `${verdict} Undo brings your program back.`]);
  }

  desk.onChoice("level", (name) => openBuiltin(builtinNamed(name)));
  desk.on("next-level", "click", () => {
    const index = builtins.findIndex(({ name }) => name === shown?.level);
    return openBuiltin(builtins[index + 1]);
  });
  desk.on("tidy", "click", async () => {
    const typed = editor.text;
    const program = await library.tidy(typed);
    if (editor.text === typed) await changeWork({ program });
  });
  desk.on("answer", "click", () => changeWork({ program: builtin()?.program ?? editor.text }));
  desk.on("find", "click", () => (searching.isRunning ? endSearch() : startSearch()));
  desk.on("save-program", "click", () => download(`${desk.name}.script`, editor.text));
  desk.on("save-level", "click", () => download(`${desk.name}.json`, shown?.opened.json ?? ""));
  desk.on("blank", "click", async () => {
    const content = { level: await library.blankLevel(), program: FIRST_PROGRAM };
    await desk.create({ name: "My level", content });
  });
  desk.on("maze", "click", async () => {
    const level = await library.maze(MAZE_SIDE, randomSeed());
    await desk.create({ name: "Maze", content: { ...desk.content, level } });
  });
  desk.on("apply-level", "click", async () => changeLevel(await arena.retyped(levelText.value)));
  onStroke((stroke) => desk.act(async () => changeLevel(await arena.edited(stroke))));
  onFiles("dobado", (files) =>
    desk.act(async () => {
      const { drafts, warnings, errors } = await readFiles(library, files, desk.content);
      for (const draft of drafts) await desk.create(draft);
      notify([...errors, ...warnings], errors.length > 0 ? "error" : "note");
    }),
  );

  await records.read();
  const inherited = inheritedSlot<Record<string, number>>("dobado:records") ?? {};
  for (const [name, steps] of Object.entries(inherited)) await records.improve(name, steps);
  return desk;
}

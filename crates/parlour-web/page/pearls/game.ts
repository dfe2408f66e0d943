// Pearls: any heap game, against the computer.

import type { MatchRecord, Reply, Table } from "../../pkg/parlour_web.js";
import { Desk, type Draft } from "../documents/desk";
import { inheritedSlot } from "../documents/inherited";
import { Records } from "../documents/records";
import { attempt, beat, element, make, on, setEnabled, setText } from "../dom";
import { Job } from "../job";
import { type Parlour, randomSeed } from "../library";
import { earlierTurns, joinMoves, splitMoves } from "../turns";
import { Board } from "./board";
import { Chooser, levelKey } from "./chooser";

interface Match extends MatchRecord {
  /** 0 for rows of the player's own. */
  level: number;
  /** The indices of the moves that the computer made without a proof. */
  unproved: number[];
}

const STATES: Record<Table["state"], string> = {
  you: "Your turn.",
  computer: "The computer is thinking…",
  won: "You win!",
  lost: "The computer wins.",
};
const UNPROVED = "not proved: this position is too hard to solve in time";

export async function startPearls(library: Parlour): Promise<Desk<Match>> {
  const pearls = await new library.Pearls();
  const thinking = new Job("pearls-progress");
  const strength = element("strength", HTMLSelectElement);
  const rows = element("heap-rows", HTMLInputElement);
  const typedMove = element("move", HTMLInputElement);
  const board = new Board(showPick);
  const records = new Records("pearls", () => chooser.showLevels());
  const chooser = new Chooser(
    await new library.LevelFinder(),
    await library.gameChoices(),
    records,
    thinking,
    (game, { rows, number }) => desk.act(() => start({ game, rows, level: number })),
  );
  let table: Table | undefined;

  const desk = new Desk<Match>("pearls", {
    plural: "games",
    show,
    first: () => draft({ game: "nim", rows: "3 4 5" }),
    async inherited() {
      const slot = inheritedSlot<Pick<Match, "game" | "rows" | "moves">>("pearls");
      const level = inheritedSlot<number>("pearls:level") ?? 0;
      return slot ? [await draft({ ...slot, level, seed: 0, strength: "perfect" })] : [];
    },
    toLink: async ({ game, rows, moves, strength, seed }) => ({
      game,
      rows,
      moves: joinMoves(moves),
      strength,
      seed: `${seed}`,
    }),
    fromLink: (link) =>
      draft({
        game: link.required("game"),
        rows: link.required("rows"),
        moves: splitMoves(link.optional("moves") ?? ""),
        strength: link.optional("strength") ?? strength.value,
        seed: Number(link.optional("seed") ?? randomSeed()),
      }),
  });

  async function draft(
    given: Partial<Match> & Pick<Match, "game" | "rows">,
  ): Promise<Draft<Match>> {
    const { game, title, rows } = await library.describeStart(given.game, given.rows);
    const usual = {
      moves: [],
      strength: strength.value,
      seed: randomSeed(),
      level: 0,
      unproved: [],
    };
    const content = { ...usual, ...given, game, rows };
    const name = content.level > 0 ? `${title}, level ${content.level}` : `${title}: ${rows}`;
    return { name, content, earlier: earlierTurns(content) };
  }

  async function start(given: Parameters<typeof draft>[0]): Promise<void> {
    await desk.create(await draft(given));
    element("pearls-state", HTMLElement).scrollIntoView({ block: "nearest" });
  }

  async function show(match: Match, isAnotherDocument: boolean): Promise<void> {
    stopThinking();
    const shown = await pearls.open(match);
    table = shown;
    board.show(shown);
    strength.value = match.strength;
    if (isAnotherDocument) {
      chooser.show(match.game, match.level);
      rows.value = match.rows;
    }
    setText("heap-title", shown.title);
    setText("heap-rules", shown.rules);
    setText(
      "goal",
      match.level > 0 ? `Level ${match.level}: win in ${match.level + 1} moves.` : "",
    );
    setText("pearls-state", STATES[shown.state]);
    const how = shown.needsCuts
      ? "Choose pearls, or a gap to split a row."
      : "Choose pearls in one row.";
    setText("pearls-how", shown.state === "you" ? how : "");
    setEnabled("hint", shown.state === "you");
    element("legal", HTMLElement).replaceChildren(
      ...shown.legalMoves.map((one) => new Option(one)),
    );
    showMoves(match);
    if (shown.state === "won" && match.level > 0) {
      await records.improve(levelKey(match.game, match.level), 0);
    }
    if (shown.state === "computer") void attempt(() => answer(shown));
  }

  function showMoves({ moves, unproved }: Match): void {
    const lines = moves.map((move, index) => {
      if (index % 2 === 0) return `You: ${move}`;
      return unproved.includes(index) ? `Computer: ${move} (${UNPROVED})` : `Computer: ${move}`;
    });
    setText("last-played", lines.at(-1) ?? "");
    const items = lines.map((line) => make("li", {}, line));
    element("played", HTMLElement).replaceChildren(...items.reverse());
  }

  function showPick(): void {
    const { pearls = [], cuts = [] } = board.picked ?? {};
    let words = pearls.length > 0 ? `Take ${pearls.length}` : "Take";
    if (cuts.length > 0) words = pearls.length > 0 ? `${words} and split` : "Split";
    setText("take", words);
    setEnabled("take", board.picked !== undefined);
  }

  function stopThinking(): void {
    thinking.stop();
    setText("hint", "Hint");
    setText("advice", "");
  }

  /** Makes the computer's move, unless another table is shown by then. */
  async function answer(asked: Table): Promise<void> {
    await beat();
    // Through the desk, so that no other document is half opened when the thinking starts.
    if (!(await desk.act(() => table === asked))) return;
    let reply: Reply | undefined;
    await thinking.run(async () => {
      const thought = await pearls.reply();
      reply = thought.reply;
      return thought.progress;
    });
    await desk.act(async () => {
      if (!reply || table !== asked) return;
      const { moves } = desk.content;
      const unproved = desk.content.unproved.filter((index) => index < moves.length);
      if (!reply.isProved) unproved.push(moves.length);
      desk.amend({ ...desk.content, moves: [...moves, reply.chosen], unproved });
      await show(desk.content, false);
    });
  }

  async function play(move: string): Promise<void> {
    desk.change({ ...desk.content, moves: [...desk.content.moves, move] });
    await show(desk.content, false);
  }

  async function giveHint(): Promise<void> {
    const asked = table;
    setText("hint", "Stop");
    setText("advice", "Thinking…");
    await thinking.run(async () => {
      const { progress, hint } = await pearls.hint();
      if (hint && table === asked && thinking.isRunning) {
        stopThinking();
        setText("advice", hint.words);
        board.picked = hint.picked;
      }
      return progress;
    });
  }

  desk.on("take", "click", async () => {
    const { picked } = board;
    if (picked && table?.state === "you") await play(await pearls.playPicked(picked));
  });
  desk.on("move-form", "submit", async () => {
    if (table?.state !== "you") return;
    await play(await pearls.play(typedMove.value));
    typedMove.value = "";
  });
  desk.on("hint", "click", () => {
    if (table?.state !== "you") return;
    if (thinking.isRunning) stopThinking();
    else void attempt(giveHint);
  });
  desk.onChoice("strength", async (value) => {
    desk.set({ strength: value });
    await show(desk.content, false);
  });
  on("heap-form", "submit", () => {
    const given = { game: chooser.game, rows: rows.value };
    return desk.act(() => start(given));
  });

  await records.read();
  // Only the win counts here, so each record is 0.
  for (const key of inheritedSlot<string[]>("pearls:won") ?? []) await records.improve(key, 0);
  return desk;
}

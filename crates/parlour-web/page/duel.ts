// The duel: Life for two, against the computer.

import type { DuelBoard, DuelRecord, DuelStrength } from "../pkg/parlour_web.js";
import { Desk, type Draft } from "./documents/desk";
import { inheritedSlot } from "./documents/inherited";
import { arrowKeys, attempt, beat, element, make, setText } from "./dom";
import { type Parlour, randomSeed } from "./library";
import { earlierTurns, joinMoves, splitMoves } from "./turns";

const STATES: Record<DuelBoard["state"], string> = {
  you: "Your turn: choose an empty cell to fill, and a red cell to remove.",
  computer: "The computer is thinking…",
  won: "You win: red has died out.",
  lost: "The computer wins: blue has died out.",
  extinct: "A draw: both colours died out at once.",
  repeated: "A draw: the board is as it was before, with the same player to move.",
  limit: "A draw: the duel has reached its limit of generations.",
};

function withTurns(content: DuelRecord): Omit<Draft<DuelRecord>, "name"> {
  return { content, earlier: earlierTurns(content) };
}

export async function startDuel(library: Parlour): Promise<Desk<DuelRecord>> {
  const grid = element("board", HTMLElement);
  const strength = element("duel-strength", HTMLSelectElement);
  let board = await library.duelBoard({ seed: 0, moves: [], strength: "hard" });
  /** The cells that the player has chosen so far, by their indices. */
  let chosen: { add?: number; remove?: number } = {};

  const desk = new Desk<DuelRecord>("duel", {
    plural: "duels",
    show,
    first: async () => fresh(),
    async inherited() {
      const slot = inheritedSlot<Pick<DuelRecord, "seed" | "moves">>("duel");
      return slot ? [{ name: "Duel", ...withTurns({ ...slot, strength: "hard" }) }] : [];
    },
    toLink: async ({ seed, strength, moves }) => ({
      seed: `${seed}`,
      strength,
      moves: joinMoves(moves),
    }),
    fromLink: async (link) =>
      withTurns({
        seed: Number(link.required("seed")),
        moves: splitMoves(link.required("moves")),
        strength: link.required("strength") as DuelStrength,
      }),
  });

  const cells = board.cells.map((_, index) => {
    const onclick = () => attempt(() => desk.act(() => choose(index)));
    return make("button", { tabIndex: index === 0 ? 0 : -1, onclick });
  });
  for (let first = 0; first < cells.length; first += board.side) {
    grid.append(make("div", {}, ...cells.slice(first, first + board.side)));
  }
  arrowKeys(grid);

  function fresh(): Draft<DuelRecord> {
    const content = { seed: randomSeed(), moves: [], strength: strength.value as DuelStrength };
    return { name: "Duel", content };
  }

  function place(index: number): string {
    return `row ${Math.floor(index / board.side) + 1}, column ${(index % board.side) + 1}`;
  }

  function paint(): void {
    const { reply } = board;
    for (const [index, cell] of cells.entries()) {
      cell.className = board.cells[index] ?? "";
      cell.ariaLabel = `${place(index)}: ${cell.className}`;
      cell.ariaPressed = String(index === chosen.add || index === chosen.remove);
      cell.classList.toggle("added", index === reply?.add);
      cell.classList.toggle("removed", index === reply?.remove);
    }
    setText("duel-state", STATES[board.state]);
    const replied =
      reply && `added + at ${place(reply.add)}, and removed × at ${place(reply.remove)}`;
    setText("duel-reply", replied ? `The computer ${replied}.` : "");
    setText("blue-count", String(board.populations[0]));
    setText("red-count", String(board.populations[1]));
  }

  async function show(record: DuelRecord): Promise<void> {
    board = await library.duelBoard(record);
    chosen = {};
    strength.value = record.strength;
    paint();
    if (board.state === "computer") void attempt(() => answer(board));
  }

  /** Makes the computer's move, unless another board is shown by then. */
  async function answer(asked: DuelBoard): Promise<void> {
    await beat();
    await desk.act(async () => {
      if (board !== asked) return;
      desk.amend(withMove(await library.duelReply(desk.content)));
      await show(desk.content);
    });
  }

  function withMove(move: string): DuelRecord {
    return { ...desk.content, moves: [...desk.content.moves, move] };
  }

  async function choose(index: number): Promise<void> {
    if (board.state !== "you") return;
    const { add, remove } = chosen;
    if (board.cells[index] === "empty") chosen.add = add === index ? undefined : index;
    if (board.cells[index] === "red") chosen.remove = remove === index ? undefined : index;
    paint();
    if (chosen.add === undefined || chosen.remove === undefined) return;
    desk.change(withMove(await library.duelMove(desk.content, chosen.add, chosen.remove)));
    await show(desk.content);
  }

  desk.on("duel-new", "click", () => desk.create(fresh()));
  desk.onChoice("duel-strength", (value) => desk.set({ strength: value as DuelStrength }));
  return desk;
}

// The moves of a game against the computer, in which the user moves first.

/** The game as it stood at each earlier turn of the user's, for undo. */
export function earlierTurns<Game extends { moves: string[] }>(game: Game): Game[] {
  const turns = Math.ceil(game.moves.length / 2);
  return Array.from({ length: turns }, (_, turn) => ({
    ...game,
    moves: game.moves.slice(0, 2 * turn),
  }));
}

/** The moves as one field of a link. */
export function joinMoves(moves: string[]): string {
  return moves.join(";");
}

export function splitMoves(field: string): string[] {
  return field === "" ? [] : field.split(";");
}

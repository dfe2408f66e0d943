// The shapes of cells, and where each cell lies in the plane.
//
// The grid is always columns and rows. A tiling shears and stretches it so that neighbours touch.
// In the plane, a square, a hexagon and a triangle are each 1 wide.

import type { CellShape } from "../../pkg/parlour_web.js";

export type Place = [x: number, y: number];

export interface Tiling {
  /** The distances between columns and between rows. */
  across: number;
  down: number;
  /** How far to the right each row lies of the row above it. */
  shear: number;
  /** A cell's corners in the plane, from the middle of its place in the grid. */
  corners(cell: Place): Place[];
}

const ROW = Math.sqrt(3) / 2;

function polygon(...coordinates: number[]): Place[] {
  const points = coordinates.length / 2;
  return Array.from({ length: points }, (_, at) => coordinates.slice(2 * at, 2 * at + 2) as Place);
}

const SQUARE = polygon(-0.5, -0.5, 0.5, -0.5, 0.5, 0.5, -0.5, 0.5);
const HEXAGON = Array.from({ length: 6 }, (_, corner): Place => {
  const angle = (corner * Math.PI) / 3;
  return [Math.sin(angle) / Math.sqrt(3), Math.cos(angle) / Math.sqrt(3)];
});

const POINTS_UP = polygon(0, -ROW / 2, 0.5, ROW / 2, -0.5, ROW / 2);
const POINTS_DOWN = polygon(0, ROW / 2, 0.5, -ROW / 2, -0.5, -ROW / 2);

/** Triangles alternate along each row and column. `even` is the one at the origin. */
function triangles(even: Place[], odd: Place[]): Tiling {
  return {
    across: 0.5,
    down: ROW,
    shear: 0,
    corners: ([x, y]) => ((x + y) % 2 === 0 ? even : odd),
  };
}

export const TILINGS: Record<CellShape, Tiling> = {
  square: { across: 1, down: 1, shear: 0, corners: () => SQUARE },
  // The north-east and south-west cells are no neighbours, so each row moves half a cell left.
  hexagon: { across: 1, down: ROW, shear: -0.5, corners: () => HEXAGON },
  triangleUp: triangles(POINTS_UP, POINTS_DOWN),
  triangleDown: triangles(POINTS_DOWN, POINTS_UP),
};

export function toPlane({ across, down, shear }: Tiling, [x, y]: Place): Place {
  return [across * x + shear * y, down * y];
}

export function toGrid({ across, down, shear }: Tiling, [x, y]: Place): Place {
  const row = y / down;
  return [(x - shear * row) / across, row];
}

/** The cell that covers a place of the grid. In each tiling it is the one with the nearest centre. */
export function cellAt(tiling: Tiling, [x, y]: Place): Place {
  let nearest: Place = [Math.floor(x), Math.floor(y)];
  let least = Infinity;
  for (const row of [0, -1, 1]) {
    for (const column of [0, -1, 1]) {
      const cell: Place = [Math.floor(x) + column, Math.floor(y) + row];
      const corners = tiling.corners(cell);
      const drop = corners.reduce((sum, corner) => sum + corner[1], 0) / corners.length;
      const [dx, dy] = toPlane(tiling, [cell[0] - x + 0.5, cell[1] - y + 0.5]);
      const distance = Math.hypot(dx, dy + drop);
      if (distance >= least) continue;
      nearest = cell;
      least = distance;
    }
  }
  return nearest;
}

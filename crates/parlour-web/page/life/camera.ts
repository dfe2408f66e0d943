// Which cells the canvas shows. Places are in cells of the grid, and sizes in the canvas's pixels.

import type { View } from "../../pkg/parlour_web.js";
import { cellAt, type Place, TILINGS, type Tiling, toGrid, toPlane } from "./tiling";

type Bounds = [left: number, top: number, width: number, height: number];

/** The limits of the scale, and the closest that a small pattern is fitted, with room to move. */
const CLOSEST = 6;
const FURTHEST = -500;
const CLOSEST_FIT = 4;
/** A number tells neighbouring pixels apart up to about 2 to this power. */
const EXACT_BITS = 50;

/** A rectangle of the library's pixels, and how it lies on the canvas. */
export interface Viewport {
  view: View;
  tiling: Tiling;
  /** The canvas's pixels for one of the library's. */
  size: number;
  /** Where the view's top left corner is on the canvas. */
  offset: Place;
}

export class Camera {
  readonly #canvas: HTMLCanvasElement;
  tiling: Tiling = TILINGS.square;
  #centre: Place = [0, 0];
  /** A cell is 2 to this power pixels wide. */
  #scale = CLOSEST_FIT;
  /** Whether it keeps the whole pattern in sight, as it does until the player takes over. */
  #follows = true;
  #mustFit = true;

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
  }

  get cellSize(): number {
    return 2 ** this.#scale;
  }

  get middle(): Place {
    return [this.#canvas.width / 2, this.#canvas.height / 2];
  }

  get viewport(): Viewport {
    const { tiling } = this;
    const zoom = Math.max(-this.#scale, 0);
    const size = Math.max(this.cellSize, 1);
    const [centreX, centreY] = this.#centre.map((cells) => cells / 2 ** zoom) as Place;
    // Half of the canvas in the library's pixels, and one more for cells that reach into it.
    const halfHeight = this.#canvas.height / 2 / size / tiling.down + 1;
    const slant = Math.abs(tiling.shear) * halfHeight;
    const halfWidth = (this.#canvas.width / 2 / size + slant) / tiling.across + 1;
    const x = Math.floor(centreX - halfWidth);
    const y = Math.floor(centreY - halfHeight);
    const width = Math.ceil(2 * halfWidth) + 1;
    const height = Math.ceil(2 * halfHeight) + 1;
    const [dx, dy] = toPlane(tiling, [x - centreX, y - centreY]);
    const offset: Place = [
      Math.round(this.middle[0] + dx * size),
      Math.round(this.middle[1] + dy * size),
    ];
    return { view: { x, y, width, height, zoom }, tiling, size, offset };
  }

  /** The cell under a pixel. */
  cellAt([x, y]: Place): Place {
    return cellAt(this.tiling, this.#moved([x - this.middle[0], y - this.middle[1]]));
  }

  pan(pixels: Place): void {
    this.#centre = this.#moved(pixels);
    this.hold();
  }

  /** Stops following the pattern. */
  hold(): void {
    this.#follows = false;
  }

  /** Doubles the cells' size `steps` times, keeping still what is under a pixel. */
  zoom(steps: number, [x, y]: Place = this.middle): void {
    const dx = x - this.middle[0];
    const dy = y - this.middle[1];
    this.pan([dx, dy]);
    this.#setScale(this.#scale + steps);
    this.pan([-dx, -dy]);
  }

  /** Shows the whole pattern from the next frame on. */
  fit(): void {
    this.#follows = true;
    this.#mustFit = true;
  }

  /** Takes note of what should be in sight. Returns whether that moved the camera. */
  follow(bounds: Bounds | undefined): boolean {
    const mustFit = this.#mustFit;
    this.#mustFit = false;
    if (!this.#follows || !(mustFit || (bounds && this.#room(bounds) < this.cellSize)))
      return false;
    const fitted = bounds ?? [0, 0, 1, 1];
    const [left, top, width, height] = fitted;
    const before = [...this.#centre, this.#scale].join();
    this.#centre = [left + width / 2, top + height / 2];
    this.#setScale(Math.min(Math.floor(Math.log2(this.#room(fitted))), CLOSEST_FIT));
    return before !== [...this.#centre, this.#scale].join();
  }

  /** The place that lies some pixels from the centre. */
  #moved([x, y]: Place): Place {
    const [dx, dy] = toGrid(this.tiling, [x / this.cellSize, y / this.cellSize]);
    return [this.#centre[0] + dx, this.#centre[1] + dy];
  }

  /** The greatest size of a cell at which all of a rectangle shows around the present centre. */
  #room([left, top, width, height]: Bounds): number {
    let room = Infinity;
    for (const x of [left, left + width]) {
      for (const y of [top, top + height]) {
        const [dx, dy] = toPlane(this.tiling, [x - this.#centre[0], y - this.#centre[1]]);
        room = Math.min(room, this.middle[0] / Math.abs(dx), this.middle[1] / Math.abs(dy));
      }
    }
    return room;
  }

  #setScale(scale: number): void {
    const exact = EXACT_BITS - Math.ceil(Math.log2(Math.max(...this.#centre.map(Math.abs), 1)));
    this.#scale = Math.max(Math.min(scale, CLOSEST, exact), FURTHEST);
  }
}

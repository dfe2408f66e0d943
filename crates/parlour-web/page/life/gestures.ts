// The mouse, fingers and the wheel on the canvas.

import { element, on } from "../dom";
import type { Camera } from "./camera";
import type { Place } from "./tiling";

/** How far the wheel turns, and by what factor fingers spread, for one step of zoom. */
const WHEEL_STEP = 100;
const PINCH_STEP = 1.6;
/** The most cells between two places of the pointer, which the wheel can put very far apart. */
const LONGEST_LINE = 4096;

export class Gestures {
  /** The cells that are being drawn. They become one edit when the pointer lifts. */
  stroke: Place[] = [];
  readonly #canvas: HTMLCanvasElement;
  readonly #camera: Camera;
  readonly #pointers = new Map<number, Place>();
  #spread = 0;
  #wheel = 0;

  constructor(
    canvas: HTMLCanvasElement,
    camera: Camera,
    redraw: () => void,
    draw: (cells: Place[]) => Promise<void>,
  ) {
    this.#canvas = canvas;
    this.#camera = camera;
    on(canvas.id, "pointerdown", (event) => {
      this.#press(event);
      redraw();
    });
    on(canvas.id, "pointermove", (event) => {
      if (this.#move(event)) redraw();
    });
    for (const type of ["pointerup", "pointercancel"] as const) {
      on(canvas.id, type, async ({ pointerId }) => {
        this.#pointers.delete(pointerId);
        const cells = this.stroke.splice(0);
        if (cells.length > 0 && type === "pointerup") await draw(cells);
      });
    }
    on(canvas.id, "wheel", (event) => {
      event.preventDefault();
      this.#wheel -= event.deltaY;
      if (Math.abs(this.#wheel) < WHEEL_STEP) return;
      camera.zoom(Math.sign(this.#wheel), this.#pixel(event));
      this.#wheel = 0;
      redraw();
    });
  }

  #pixel({ offsetX, offsetY }: MouseEvent): Place {
    const ratio = this.#canvas.width / this.#canvas.clientWidth;
    return [offsetX * ratio, offsetY * ratio];
  }

  #press(event: PointerEvent): void {
    this.#canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, this.#pixel(event));
    this.#spread = 0;
    const draws = element("pen", HTMLInputElement).checked && event.button === 0;
    this.stroke = [];
    if (!draws || this.#pointers.size > 1) return;
    if (this.#camera.cellSize < 1) throw new Error("Zoom in to draw: a pixel is many cells here.");
    // Drawing takes the camera over, so that the cells stay under the pen.
    this.#camera.hold();
    this.stroke = [this.#camera.cellAt(this.#pixel(event))];
  }

  #move(event: PointerEvent): boolean {
    const from = this.#pointers.get(event.pointerId);
    if (!from) return false;
    const to = this.#pixel(event);
    this.#pointers.set(event.pointerId, to);
    const last = this.stroke.at(-1);
    if (last) {
      this.stroke.push(...line(last, this.#camera.cellAt(to)));
      return true;
    }
    const fingers = this.#pointers.size;
    this.#camera.pan([(from[0] - to[0]) / fingers, (from[1] - to[1]) / fingers]);
    const [a, b] = this.#pointers.values();
    if (a && b) this.#pinch(a, b);
    return true;
  }

  #pinch([x1, y1]: Place, [x2, y2]: Place): void {
    const spread = Math.max(Math.hypot(x2 - x1, y2 - y1), 1);
    this.#spread ||= spread;
    const steps = Math.trunc(Math.log(spread / this.#spread) / Math.log(PINCH_STEP));
    if (steps === 0) return;
    this.#camera.zoom(steps, [(x1 + x2) / 2, (y1 + y2) / 2]);
    this.#spread = spread;
  }
}

/** The cells after the first on a straight line. */
function line([x1, y1]: Place, [x2, y2]: Place): Place[] {
  const length = Math.min(Math.max(Math.abs(x2 - x1), Math.abs(y2 - y1)), LONGEST_LINE);
  return Array.from({ length }, (_, index) => [
    Math.round(x1 + ((x2 - x1) * (index + 1)) / length),
    Math.round(y1 + ((y2 - y1) * (index + 1)) / length),
  ]);
}

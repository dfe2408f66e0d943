// Paints the cells on the canvas.

import type { Status } from "../../pkg/parlour_web.js";
import type { Viewport } from "./camera";
import { type Place, TILINGS, toPlane } from "./tiling";

/** Smaller cells have no lines between them, and are all painted as slanted or upright squares. */
const LEAST_OUTLINED = 8;
/** These show on a dark and on a light ground, and a rule may bring either. */
const GRID = "#80889838";
const OUTSIDE = "#80889858";
const EDGE = "#e08a1e";
const PEN = "#2f9fe6";

type Context = CanvasRenderingContext2D;

const buffer = document.createElement("canvas");

export function paint(
  canvas: HTMLCanvasElement,
  pixels: Uint8ClampedArray,
  viewport: Viewport,
  { grid, ground }: Status,
  stroke: Place[],
): void {
  const context = canvas.getContext("2d", { alpha: false });
  if (!context) return;
  const { view, tiling, size } = viewport;
  const image = new ImageData(pixels as ImageDataArray, view.width, view.height);
  if (tiling !== TILINGS.square && size >= LEAST_OUTLINED) {
    paintPolygons(context, image, viewport, ground);
  } else {
    paintImage(context, image, viewport);
    if (size >= LEAST_OUTLINED) paintSquareGrid(context, viewport);
  }

  context.fillStyle = PEN;
  context.beginPath();
  for (const [x, y] of stroke) traceCell(context, viewport, [x - view.x, y - view.y]);
  context.fill();
  if (grid.columns || grid.rows) paintEdge(context, viewport, grid);
}

/** Where a place of the view is on the canvas. */
function onCanvas({ tiling, size, offset }: Viewport, place: Place): Place {
  const [x, y] = toPlane(tiling, place);
  return [offset[0] + x * size, offset[1] + y * size];
}

function tracePolygon(context: Context, corners: Place[]): void {
  for (const [index, [x, y]] of corners.entries()) {
    if (index === 0) context.moveTo(x, y);
    else context.lineTo(x, y);
  }
  // `closePath` takes time in proportion to the whole path so far.
  if (corners[0]) context.lineTo(...corners[0]);
}

function traceCell(context: Context, viewport: Viewport, [column, row]: Place): void {
  const { view, tiling, size } = viewport;
  const [x, y] = onCanvas(viewport, [column + 0.5, row + 0.5]);
  const corners = tiling.corners([view.x + column, view.y + row]);
  tracePolygon(
    context,
    corners.map(([dx, dy]) => [x + dx * size, y + dy * size]),
  );
}

function paintImage(context: Context, image: ImageData, { tiling, size, offset }: Viewport): void {
  if (tiling === TILINGS.square && size === 1) {
    context.putImageData(image, ...offset);
    return;
  }
  buffer.width = image.width;
  buffer.height = image.height;
  buffer.getContext("2d")?.putImageData(image, 0, 0);
  // Where columns are narrower than a pixel, smoothing keeps a lone cell from being skipped.
  context.imageSmoothingEnabled = size * tiling.across < 1 || size * tiling.down < 1;
  context.setTransform(size * tiling.across, 0, size * tiling.shear, size * tiling.down, ...offset);
  context.drawImage(buffer, 0, 0);
  context.resetTransform();
}

function paintSquareGrid(context: Context, { size, offset: [left, top] }: Viewport): void {
  const { width, height } = context.canvas;
  context.fillStyle = GRID;
  for (let x = left; x < width; x += size) context.fillRect(x, 0, 1, height);
  for (let y = top; y < height; y += size) context.fillRect(0, y, width, 1);
}

function paintPolygons(
  context: Context,
  image: ImageData,
  viewport: Viewport,
  ground: number[],
): void {
  const groundColour = ground.join();
  context.fillStyle = `rgb(${groundColour})`;
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  context.strokeStyle = GRID;
  context.lineWidth = 0.5;
  for (let row = 0; row < image.height; row++) {
    for (let column = 0; column < image.width; column++) {
      const at = 4 * (row * image.width + column);
      const colour = `${image.data[at]},${image.data[at + 1]},${image.data[at + 2]}`;
      const isGround = colour === groundColour;
      // Outlining every empty cell is slow while there are very many of them.
      if (isGround && viewport.size === LEAST_OUTLINED) continue;
      context.beginPath();
      traceCell(context, viewport, [column, row]);
      if (!isGround) {
        context.fillStyle = `rgb(${colour})`;
        context.fill();
      }
      context.stroke();
    }
  }
}

/** Outlines a bounded grid, and shades what lies beyond it. */
function paintEdge(context: Context, viewport: Viewport, { columns, rows }: Status["grid"]): void {
  const { view } = viewport;
  // A side that is endless, or far away, is put just out of sight.
  const inView = (ends: Place | undefined, first: number, length: number): Place =>
    (ends ?? [-Infinity, Infinity]).map((cells) =>
      Math.min(Math.max(cells / 2 ** view.zoom - first, -4), length + 4),
    ) as Place;
  const [left, right] = inView(columns, view.x, view.width);
  const [top, bottom] = inView(rows, view.y, view.height);
  const corners: Place[] = [
    onCanvas(viewport, [left, top]),
    onCanvas(viewport, [right, top]),
    onCanvas(viewport, [right, bottom]),
    onCanvas(viewport, [left, bottom]),
  ];
  context.beginPath();
  tracePolygon(context, corners);
  context.strokeStyle = EDGE;
  context.lineWidth = 2;
  context.stroke();
  context.rect(0, 0, context.canvas.width, context.canvas.height);
  context.fillStyle = OUTSIDE;
  context.fill("evenodd");
}

// Drags across the arena's picture, for the level editor.

import type { Stroke, Tool } from "../../pkg/parlour_web.js";
import { element, on } from "../dom";

export function onStroke(apply: (stroke: Stroke) => Promise<void>): void {
  const arena = element("arena", HTMLElement);
  const outline = element("outline", HTMLElement);
  const tool = element("tool", HTMLSelectElement);
  let start: PointerEvent | undefined;

  const pixel = ({ clientX, clientY }: PointerEvent): [number, number] => {
    const toPicture = arena.querySelector("svg")?.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toPicture);
    return [x, y];
  };
  const end = (): void => {
    start = undefined;
    outline.hidden = true;
  };

  on("tool", "change", () => arena.classList.toggle("editing", tool.value !== ""));
  on("arena", "pointerdown", (event) => {
    if (tool.value === "" || event.button !== 0) return;
    start = event;
    arena.setPointerCapture(event.pointerId);
  });
  on("arena", "pointermove", ({ clientX, clientY }) => {
    if (!start) return;
    const { left, top } = arena.getBoundingClientRect();
    outline.hidden = false;
    outline.style.left = `${Math.min(clientX, start.clientX) - left}px`;
    outline.style.top = `${Math.min(clientY, start.clientY) - top}px`;
    outline.style.width = `${Math.abs(clientX - start.clientX)}px`;
    outline.style.height = `${Math.abs(clientY - start.clientY)}px`;
  });
  on("arena", "pointercancel", end);
  on("arena", "pointerup", async (event) => {
    const from = start && pixel(start);
    end();
    if (from) await apply({ tool: tool.value as Tool, from, to: pixel(event) });
  });
}

// A still picture, made of the same shapes as a scene.

import type { Diagram } from "../lab/protocol";
import { drawAfresh, keepDrawn } from "../ui/canvas";
import { el } from "../ui/dom";
import type { Theme } from "../ui/theme";
import { Painter } from "./paint";
import { Viewport } from "./viewport";

/** Fills the canvas, at the size that it has on the page. */
export function paintDiagram(
  canvas: HTMLCanvasElement,
  diagram: Diagram,
  theme: Theme,
  ink: number,
): void {
  drawAfresh(canvas, (context, width, height) => {
    const view = new Viewport(diagram.view, width, height, ink);
    new Painter(context, view, theme).paint(diagram.shapes);
  });
}

/** Gives the canvas, which follows its own size and the theme until `signal` aborts. */
export function diagramCanvas(diagram: Diagram, theme: Theme, signal: AbortSignal): HTMLElement {
  const [left, bottom, right, top] = diagram.view;
  const canvas = el("canvas", { class: "diagram", role: "img", "aria-label": diagram.description });
  canvas.style.aspectRatio = String((right - left) / (top - bottom));
  const draw = () => paintDiagram(canvas, diagram, theme, 1);
  signal.addEventListener("abort", keepDrawn(canvas, theme, draw));
  return canvas;
}

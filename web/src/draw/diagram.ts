// A still picture, made of the same shapes as a scene.

import type { Diagram } from "../lab/protocol";
import { type Drawing, drawAfresh, keepDrawn } from "../ui/canvas";
import type { Theme } from "../ui/theme";
import { Painter } from "./paint";
import { Viewport } from "./viewport";

/** Fills the canvas, and follows its size and the theme until it leaves the page. */
export function showDiagram(canvas: HTMLCanvasElement, diagram: Diagram, theme: Theme, ink = 1) {
  const drawing: Drawing = (context, width, height) => {
    const view = new Viewport(diagram.view, width, height, ink);
    new Painter(context, view, theme).paint(diagram.shapes);
  };
  const draw = () => (canvas.isConnected ? drawAfresh(canvas, drawing) : stop());
  const stop = keepDrawn(canvas, theme, draw);
}

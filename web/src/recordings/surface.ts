// The canvas of a sound or a video, which takes the pointer and the keys.

import type { Workbench } from "../panels/panel";
import { type Drawing, drawAfresh, keepDrawn } from "../ui/canvas";
import { clamp } from "../ui/clamp";
import { el } from "../ui/dom";

export function surface(bench: Workbench, drawing: Drawing) {
  const canvas = el("canvas", { tabindex: 0, role: "application" });
  const draw = () => drawAfresh(canvas, drawing);
  keepDrawn(canvas, bench.theme, draw);
  return {
    canvas,
    draw,
    /** Where a pointer is, as shares of the width and the height. */
    shares({ clientX, clientY }: MouseEvent): [number, number] {
      const { left, top, width, height } = canvas.getBoundingClientRect();
      return [clamp((clientX - left) / width, 0, 1), clamp((clientY - top) / height, 0, 1)];
    },
    /** For a template. It is drawn once that is in the page, and Python's reply has been read. */
    show(label: string): HTMLCanvasElement {
      canvas.ariaLabel = label;
      queueMicrotask(draw);
      return canvas;
    },
  };
}

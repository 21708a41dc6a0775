// The canvas of a sound or a video, which takes the pointer and the keys.

import type { Workbench } from "../panels/panel";
import { type Drawing, drawAfresh, keepDrawn } from "../ui/canvas";
import { clamp } from "../ui/clamp";
import { el } from "../ui/dom";

/** A place on the canvas, as shares of its width and its height. */
export type Shares = [across: number, down: number];

export interface Handling {
  /** By `KeyboardEvent.key`. `stride` is 1, or more with Shift. */
  keys: Record<string, (stride: number) => void>;
  press(at: Shares, isTouch: boolean): void;
  drag(to: Shares): void;
  lift(at: Shares): void;
  /** The finger scrolls the page instead. */
  cancel(): void;
}

const SHIFT_STRIDE = 10;

export function surface({ theme }: Workbench, drawing: Drawing, handling: Handling) {
  const canvas = el("canvas", { tabindex: 0, role: "application" });
  const draw = () => drawAfresh(canvas, drawing);
  keepDrawn(canvas, theme, draw);

  function shares({ clientX, clientY }: MouseEvent): Shares {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    return [clamp((clientX - left) / width, 0, 1), clamp((clientY - top) / height, 0, 1)];
  }
  const isHeld = (event: PointerEvent) => canvas.hasPointerCapture(event.pointerId);
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    canvas.setPointerCapture(event.pointerId);
    handling.press(shares(event), event.pointerType === "touch");
  });
  canvas.addEventListener("pointermove", (event) => isHeld(event) && handling.drag(shares(event)));
  canvas.addEventListener("pointerup", (event) => isHeld(event) && handling.lift(shares(event)));
  canvas.addEventListener("pointercancel", handling.cancel);
  canvas.addEventListener("keydown", (event) => {
    const action = handling.keys[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action(event.shiftKey ? SHIFT_STRIDE : 1);
  });

  /** For a template. It is drawn once that is in the page, and Python's reply has been read. */
  function show(label: string): HTMLCanvasElement {
    canvas.ariaLabel = label;
    queueMicrotask(draw);
    return canvas;
  }
  return { canvas, draw, show };
}

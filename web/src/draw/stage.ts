// The scene's canvas: its size, its backdrop, and when it is painted.

import type { Client } from "../lab/client";
import type { Box } from "../lab/protocol";
import { keepDrawn } from "../ui/canvas";
import { el } from "../ui/dom";
import type { Theme } from "../ui/theme";
import { GHOST_OPACITY } from "./looks.json";
import { Painter } from "./paint";
import { inkFor, Viewport } from "./viewport";

export class Stage {
  readonly canvas = el("canvas", { id: "canvas", tabindex: 0, role: "application" });
  view = new Viewport([0, 0, 1, 1], 1, 1);
  /** The handle that the keyboard would take, while the keyboard is in use. */
  private focusRing: string | undefined;
  private readonly backdrop = document.createElement("canvas");
  private readonly front = document.createElement("canvas");
  /** What each canvas was last painted from. */
  private readonly sources = new Map<HTMLCanvasElement, unknown[]>();

  constructor(
    private readonly client: Client,
    private readonly theme: Theme,
    signal: AbortSignal,
  ) {
    // The first picture needs a layout. Figures that start together wait, so that they share one.
    client.onFrame(() => (this.sources.size ? this.draw() : queueMicrotask(() => this.draw())));
    const redraw = () => {
      this.sources.clear();
      this.draw();
    };
    signal.addEventListener("abort", keepDrawn(this.canvas, theme, redraw));
    const watchPixelRatio = () => {
      const present = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
      present.addEventListener("change", watchPixelRatio, { once: true, signal });
      redraw();
    };
    watchPixelRatio();
  }

  toClient(x: number, y: number): { x: number; y: number } {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const { view: box } = this.client.channels;
    // The layout may have changed since the last painting.
    const view = box ? new Viewport(box, width, height) : this.view;
    return { x: left + view.x(x), y: top + view.y(y) };
  }

  toMetres(event: { clientX: number; clientY: number }): { x: number; y: number } {
    const { left, top } = this.canvas.getBoundingClientRect();
    return this.view.toMetres(event.clientX - left, event.clientY - top);
  }

  showFocusRing(handle: string | undefined): void {
    this.focusRing = handle;
    this.draw();
  }

  private draw(): void {
    const { canvas, backdrop, front } = this;
    const { view: box, scenery, foreground, handles } = this.client.channels;
    const { picture, ghostPicture, overlay } = this.client.channels;
    if (!box) return;
    if (this.isStale(backdrop, box, scenery)) {
      this.fit(box);
      this.painterOn(backdrop).paint(scenery);
    }
    const { view, focusRing } = this;
    if (foreground?.length && this.isStale(front, view, foreground)) {
      this.painterOn(front).paint(foreground);
    }
    const ring = focusRing && handles?.find(([id]) => id === focusRing);
    if (!this.isStale(canvas, view, foreground, picture, ghostPicture, overlay, ring)) return;
    const painter = this.painterOn(canvas);
    painter.paint(ghostPicture, GHOST_OPACITY);
    painter.paint(picture);
    if (foreground?.length) painter.context.drawImage(front, 0, 0, view.width, view.height);
    painter.paint(overlay);
    if (!ring) return;
    const [, , x, y, r] = ring;
    painter.paint([{ kind: "circle", role: "selected", x, y, r, pad_px: 12 }]);
  }

  /** Whether `canvas` was painted from other `sources` than these, which it is about to show. */
  private isStale(canvas: HTMLCanvasElement, ...sources: unknown[]): boolean {
    const before = this.sources.get(canvas);
    this.sources.set(canvas, sources);
    return !before || sources.some((each, index) => each !== before[index]);
  }

  private fit(box: Box): void {
    const { width, height } = this.canvas.getBoundingClientRect();
    const [wide, high] = [Math.max(width, 1), Math.max(height, 1)];
    this.view = new Viewport(box, wide, high, inkFor(wide, high, this.theme.emphasis));
    const pixels = (size: number) => Math.max(Math.ceil(size * devicePixelRatio - 0.5), 1);
    for (const canvas of [this.canvas, this.backdrop, this.front]) {
      if (canvas.width !== pixels(wide)) canvas.width = pixels(wide);
      if (canvas.height !== pixels(high)) canvas.height = pixels(high);
    }
  }

  /** Clears a layer, ready to paint in CSS pixels. */
  private painterOn(canvas: HTMLCanvasElement): Painter {
    const alpha = canvas === this.front;
    const context = canvas.getContext("2d", { alpha }) as CanvasRenderingContext2D;
    context.resetTransform();
    context.fillStyle = this.theme.colour("stage");
    if (canvas === this.canvas) context.drawImage(this.backdrop, 0, 0);
    else if (alpha) context.clearRect(0, 0, canvas.width, canvas.height);
    else context.fillRect(0, 0, canvas.width, canvas.height);
    context.scale(canvas.width / this.view.width, canvas.height / this.view.height);
    return new Painter(context, this.view, this.theme);
  }
}

// The scene's canvas: its size, its backdrop, and when it is painted.

import type { Client } from "../lab/client";
import type { Shape } from "../lab/protocol";
import { el } from "../ui/dom";
import type { Theme } from "../ui/theme";
import { GHOST_OPACITY } from "./looks";
import { Painter } from "./paint";
import { inkFor, Viewport } from "./viewport";

function contextOf(canvas: HTMLCanvasElement, alpha = false): CanvasRenderingContext2D {
  const context = canvas.getContext("2d", { alpha });
  if (!context) throw new Error("This browser gives no 2D canvas");
  return context;
}

export class Stage {
  readonly canvas = el("canvas", { id: "canvas", tabindex: 0, role: "application" });
  view = new Viewport([0, 0, 1, 1], 1, 1);
  /** The handle that the keyboard would take, while the keyboard is in use. */
  private focusRing: string | undefined;
  private readonly backdrop = document.createElement("canvas");
  private readonly front = document.createElement("canvas");
  private backdropStale = true;
  private frontStale = true;
  private stale = true;

  constructor(
    private readonly client: Client,
    private readonly theme: Theme,
    signal: AbortSignal,
  ) {
    for (const name of ["view", "scenery"] as const) {
      client.on(name, () => {
        this.backdropStale = true;
      });
    }
    client.on("foreground", () => {
      this.frontStale = true;
    });
    for (const name of ["picture", "ghostPicture", "overlay", "handles"] as const) {
      client.on(name, () => {
        this.stale = true;
      });
    }
    client.onFrame(() => this.draw());
    const redraw = () => {
      this.backdropStale = true;
      this.draw();
    };
    theme.onChange(redraw);
    const resizes = new ResizeObserver(redraw);
    resizes.observe(this.canvas);
    signal.addEventListener("abort", () => resizes.disconnect());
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
    if (handle === this.focusRing) return;
    this.focusRing = handle;
    this.stale = true;
    this.draw();
  }

  private draw(): void {
    if (this.backdropStale && !this.drawBackdrop()) return;
    if (this.frontStale) this.drawFront();
    if (!this.stale) return;
    this.stale = false;
    const { picture = [], ghostPicture = [], foreground = [], overlay = [] } = this.client.channels;
    const painter = this.painterOn(this.canvas, this.backdrop);
    painter.paint(ghostPicture, GHOST_OPACITY);
    painter.paint(picture);
    if (foreground.length) painter.cover(this.front);
    painter.paint([...overlay, ...this.focusShapes()]);
  }

  private drawBackdrop(): boolean {
    const { view, scenery = [] } = this.client.channels;
    const { width, height } = this.canvas.getBoundingClientRect();
    if (!view || width < 1 || height < 1) return false;
    this.view = new Viewport(view, width, height, inkFor(width, height, this.theme.emphasis));
    const [columns, rows] = [width, height].map((size) => Math.ceil(size * devicePixelRatio - 0.5));
    for (const canvas of [this.canvas, this.backdrop, this.front]) {
      if (canvas.width !== columns) canvas.width = columns || 1;
      if (canvas.height !== rows) canvas.height = rows || 1;
    }
    this.painterOn(this.backdrop).paint(scenery);
    this.backdropStale = false;
    this.frontStale = true;
    return true;
  }

  private drawFront(): void {
    const { front, view } = this;
    const { foreground = [] } = this.client.channels;
    [this.frontStale, this.stale] = [false, true];
    if (!foreground.length) return;
    const context = contextOf(front, true);
    context.setTransform(front.width / view.width, 0, 0, front.height / view.height, 0, 0);
    context.clearRect(0, 0, view.width, view.height);
    new Painter(context, view, this.theme).paint(foreground);
  }

  /** Cover a canvas with an image or the plain background, ready to paint in CSS pixels. */
  private painterOn(canvas: HTMLCanvasElement, image?: HTMLCanvasElement): Painter {
    const context = contextOf(canvas);
    context.resetTransform();
    context.fillStyle = this.theme.colour("stage");
    if (image) context.drawImage(image, 0, 0);
    else context.fillRect(0, 0, canvas.width, canvas.height);
    context.scale(canvas.width / this.view.width, canvas.height / this.view.height);
    return new Painter(context, this.view, this.theme);
  }

  private focusShapes(): Shape[] {
    const handle = this.client.channels.handles?.find(([id]) => id === this.focusRing);
    if (!handle) return [];
    const [, , x, y, r] = handle;
    return [{ kind: "circle", role: "selected", x, y, r, pad: 12 }];
  }
}

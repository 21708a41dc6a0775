// The pictures on the presets' cards. Each is asked for when its card first comes into view.

import { guard } from "lit-html/directives/guard.js";
import { paintDiagram } from "../draw/diagram";
import type { Diagram, ThumbnailCommand } from "../lab/protocol";
import type { Workbench } from "../panels/panel";
import { el } from "../ui/dom";

/** Lines and marks, against their usual size. */
const INK = 0.36;

export class Thumbnails {
  private readonly commands = new WeakMap<Element, ThumbnailCommand>();
  private readonly pictures = new Map<HTMLCanvasElement, Diagram>();
  private readonly wanted = new Set<HTMLCanvasElement>();
  private readonly sightings: IntersectionObserver;
  private readonly resizes: ResizeObserver;
  private asking = false;

  constructor(private readonly bench: Workbench) {
    this.sightings = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries) {
        const canvas = target as HTMLCanvasElement;
        if (isIntersecting && !this.pictures.has(canvas)) this.wanted.add(canvas);
        else this.wanted.delete(canvas);
      }
      bench.client.whenReady(() => this.askForNext());
    });
    this.resizes = new ResizeObserver((entries) => {
      for (const { target } of entries) this.paint(target as HTMLCanvasElement);
    });
    const stopListening = bench.theme.onChange(() => {
      for (const canvas of this.pictures.keys()) this.paint(canvas);
    });
    bench.signal.addEventListener("abort", () => {
      stopListening();
      this.sightings.disconnect();
      this.resizes.disconnect();
    });
  }

  /** For a template. The canvas stays for as long as the command is the same. */
  canvas(command: ThumbnailCommand): unknown {
    return guard([JSON.stringify(command)], () => {
      const canvas = el("canvas", { width: 4, height: 3, "aria-hidden": "true" });
      this.commands.set(canvas, command);
      this.sightings.observe(canvas);
      return canvas;
    });
  }

  /** Python works on one for a little of each frame, and answers null until it is ready. */
  private askForNext(): void {
    const [canvas] = this.wanted;
    const command = canvas && this.commands.get(canvas);
    if (!command || this.asking) return;
    this.asking = true;
    this.bench.client.post(command, {
      done: (result) => {
        this.asking = false;
        // A kept set-up that cannot be read has no picture, and says why when it is chosen.
        if ("error" in result) this.wanted.delete(canvas);
        else if (result.value && this.wanted.delete(canvas)) {
          this.pictures.set(canvas, result.value as Diagram);
          this.resizes.observe(canvas); // which paints it
        }
        this.askForNext();
      },
    });
  }

  private paint(canvas: HTMLCanvasElement): void {
    if (!canvas.isConnected) {
      this.pictures.delete(canvas);
      this.resizes.unobserve(canvas);
    }
    const picture = this.pictures.get(canvas);
    if (picture) paintDiagram(canvas, picture, this.bench.theme, INK);
  }
}

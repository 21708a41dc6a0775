// The pictures on the presets' cards. Each is asked for when its card first comes into view.

import { guard } from "lit-html/directives/guard.js";
import { paintDiagram } from "../draw/diagram";
import type { Command, Diagram, Result } from "../lab/protocol";
import type { Workbench } from "../panels/panel";
import { keepDrawn } from "../ui/canvas";
import { el } from "../ui/dom";

export type ThumbnailCommand = Extract<Command, { type: "thumbnail" }>;

/** Lines and marks, against their usual size. */
const INK = 0.36;

/** Gives the function that puts a command's picture into a template. */
export function thumbnails({ client, theme, signal }: Workbench) {
  const commands = new WeakMap<Element, ThumbnailCommand>();
  const wanted = new Set<HTMLCanvasElement>();
  let isAsking = false;
  const sightings = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      wanted[isIntersecting ? "add" : "delete"](target as HTMLCanvasElement);
    }
    client.whenReady(askForNext);
  });
  signal.addEventListener("abort", () => sightings.disconnect());

  /** Python works on one for a little of each frame, and answers null until it is ready. */
  function askForNext(): void {
    const [canvas] = wanted;
    const command = canvas && commands.get(canvas);
    if (!command || isAsking) return;
    const done = (result: Result) => {
      // A kept set-up that cannot be read has no picture, and says why when it is chosen.
      if ("error" in result) wanted.delete(canvas);
      else if (result.value) show(canvas, result.value as Diagram);
      isAsking = false;
      askForNext();
    };
    isAsking = true;
    client.post(command, { done });
  }

  function show(canvas: HTMLCanvasElement, picture: Diagram): void {
    wanted.delete(canvas);
    sightings.unobserve(canvas);
    const draw = () => (canvas.isConnected ? paintDiagram(canvas, picture, theme, INK) : stop());
    const stop = keepDrawn(canvas, theme, draw);
  }

  return (command: ThumbnailCommand) =>
    guard([JSON.stringify(command)], () => {
      const canvas = el("canvas", { width: 4, height: 3, "aria-hidden": "true" });
      commands.set(canvas, command);
      sightings.observe(canvas);
      return canvas;
    });
}

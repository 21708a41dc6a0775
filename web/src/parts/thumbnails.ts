// The pictures on the presets' cards. Each is asked for when its card first comes into view.

import { guard } from "lit-html/directives/guard.js";
import { showDiagram } from "../draw/diagram";
import type { Command, Diagram, Result } from "../lab/protocol";
import type { Workbench } from "../panels/panel";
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
      if ("error" in result || result.value) wanted.delete(canvas);
      if ("value" in result && result.value) {
        sightings.unobserve(canvas);
        showDiagram(canvas, result.value as Diagram, theme, INK);
      }
      isAsking = false;
      askForNext();
    };
    isAsking = true;
    client.post(command, { done });
  }

  return (command: ThumbnailCommand) =>
    guard([JSON.stringify(command)], () => {
      const canvas = el("canvas", { width: 4, height: 3, "aria-hidden": "true" });
      commands.set(canvas, command);
      sightings.observe(canvas);
      return canvas;
    });
}

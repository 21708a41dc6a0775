// The pictures on the presets' cards. Each is asked for when its card first comes into view.

import { guard } from "lit-html/directives/guard.js";
import { showDiagram } from "../draw/diagram";
import type { Command, Diagram, Result } from "../lab/protocol";
import type { Workbench } from "../panels/panel";
import { el } from "../ui/dom";

/** A preset, or the text of a set-up's file. */
export type Pictured = { preset: string } | { text: string };

/** Lines and marks, against their usual size. */
const INK = 0.36;

/** Gives the function that puts a picture into a template. */
export function thumbnails({ client, theme }: Workbench) {
  let queue = client.ready.catch(() => {});

  /** Python works on one for a little of each frame, and answers null until it is ready. */
  async function paint(canvas: HTMLCanvasElement, command: Command): Promise<void> {
    let result: Result = { value: null };
    while (canvas.isConnected && "value" in result && !result.value)
      result = await new Promise<Result>((done) => client.post(command, { done }));
    // A kept set-up that cannot be read has no picture, and says why when it is chosen.
    if ("value" in result && result.value) showDiagram(canvas, result.value as Diagram, theme, INK);
  }

  return (pictured: Pictured) => {
    const command = { type: "thumbnail", scene: client.channels.scene?.name ?? "", ...pictured };
    return guard([JSON.stringify(command)], () => {
      const canvas = el("canvas", { width: 4, height: 3, "aria-hidden": "true" });
      const sightings = new IntersectionObserver((entries) => {
        if (!entries.some((each) => each.isIntersecting)) return;
        sightings.disconnect();
        queue = queue.then(() => paint(canvas, command as Command));
      });
      sightings.observe(canvas);
      return canvas;
    });
  };
}

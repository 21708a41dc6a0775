// The example video: the model's ball, painted in a room. It is tracked as any other is.

import { VideoSample } from "mediabunny";
import type { Client } from "../lab/client";
import { el } from "../ui/dom";
import { askOrThrow } from "./asking";
import type { Film, Frame } from "./film";

export const EXAMPLE = "example"; // in place of a hash
const [WIDTH, HEIGHT, FLOOR, METRE] = [300, 400, 360, 300]; // pixels
const [START, DRIFT] = [90, 45]; // pixels from the left, and a second

export function exampleFilm(client: Client): Film {
  const [radius, times, heights] = askOrThrow(client, { type: "recording.example_drop" });
  const caption = client.language.tr("Simulated");
  const canvas = el("canvas", { width: WIDTH, height: HEIGHT });
  const context = canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  const pen = (fillStyle: string) => Object.assign(context, { fillStyle, font: "16px sans-serif" });

  async function* frames(numbers: number[]): AsyncGenerator<Frame, void> {
    for (const number of numbers) {
      const [x, y] = [START + DRIFT * (times[number] ?? 0), FLOOR - METRE * (heights[number] ?? 0)];
      pen("#c9d1d6").fillRect(0, 0, WIDTH, FLOOR);
      pen("#a9b4bd").fillRect(0.6 * WIDTH, 0.2 * HEIGHT, 0.3 * WIDTH, FLOOR); // a door
      pen("#8a6a4c").fillRect(0, FLOOR, WIDTH, HEIGHT);
      pen("#39424d").fillText(caption, 0.68 * WIDTH, 0.07 * HEIGHT, 0.3 * WIDTH);
      context.beginPath();
      context.arc(x, y, METRE * radius, 0, 2 * Math.PI);
      pen("#e8701a").fill();
      using sample = new VideoSample(canvas, { timestamp: 0 });
      yield [number, sample];
    }
  }
  return { hash: EXAMPLE, name: "", width: WIDTH, height: HEIGHT, times, frames };
}

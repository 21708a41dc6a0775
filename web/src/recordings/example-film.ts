// The example video: the model's ball, painted in a room. It is tracked as any other is.

import { VideoSample } from "mediabunny";
import type { ExampleFilm } from "../lab/protocol";
import { el } from "../ui/dom";
import type { Film, Frame } from "./film";

const PAINT = {
  wall: "#c9d1d6",
  door: "#a9b4bd",
  floor: "#8a6a4c",
  ball: "#e8701a",
  ink: "#39424d",
};

export function exampleFilm(script: ExampleFilm, caption: string): Film {
  const { width, height, floor, radius, times, places } = script;
  const canvas = el("canvas", { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  const box = (colour: string, ...sides: [number, number, number, number]) => {
    context.fillStyle = colour;
    context.fillRect(...sides);
  };

  async function* frames(numbers: number[]): AsyncGenerator<Frame, void> {
    for (const number of numbers) {
      box(PAINT.wall, 0, 0, width, floor);
      box(PAINT.door, 0.6 * width, 0.2 * height, 0.3 * width, floor);
      box(PAINT.floor, 0, floor, width, height);
      context.fillStyle = PAINT.ink;
      context.font = "16px sans-serif";
      context.fillText(caption, 0.68 * width, 0.07 * height, 0.3 * width);
      context.fillStyle = PAINT.ball;
      context.beginPath();
      context.arc(...(places[number] ?? [0, 0]), radius, 0, 2 * Math.PI);
      context.fill();
      using sample = new VideoSample(canvas, { timestamp: 0 });
      yield [number, sample];
    }
  }
  return { name: "", width, height, times, hasSound: false, frames };
}

// Balls and their shadows as sprites, each painted once from the glows of its finish.

import { clamp } from "../ui/clamp";
import type { Theme } from "../ui/theme";
import { GLOWS, STEEPEST_HORIZON } from "./looks.json";

const SMALLEST_SPRITE = 16;
const LARGEST_SPRITE = 384; // reflections are soft, so a larger ball loses nothing by stretching
const STEEPNESS_STEPS = 12; // bounds the number of sprites painted while the camera moves
const KEPT_SPRITES = 48;

const sprites = new Map<string, HTMLCanvasElement>();

/** `tint` is the ball's own colour, and `radius` is in CSS pixels. */
export function sprite(theme: Theme, finish: string, tint: string, radius: number, horizon = 0) {
  // Sizes go up in half octaves, so that a swinging ball needs only one or two.
  const wanted = 2 ** (Math.ceil(2 * Math.log2(2 * radius * devicePixelRatio)) / 2);
  const size = Math.round(clamp(wanted, SMALLEST_SPRITE, LARGEST_SPRITE));
  const steepness = Math.round((STEEPNESS_STEPS * horizon) / STEEPEST_HORIZON) / STEEPNESS_STEPS;
  const key = `${finish} ${tint} ${theme.isDark} ${size} ${steepness}`;
  const kept = sprites.get(key);
  if (kept) return kept;

  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = size;
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.setTransform(size / 2, 0, 0, size / 2, size / 2, size / 2);
  context.arc(0, 0, 1, 0, 2 * Math.PI);
  for (const { colour, stops, level, steep } of GLOWS[finish as keyof typeof GLOWS]) {
    const place = level.map((from, index) => from + steepness * ((steep[index] as number) - from));
    const [x = 0, y = 0, wide = 1, high = 1, turn = 0] = place;
    const gradient = context.createRadialGradient(0, 0, 0, 0, 0, 1);
    for (const [offset = 0, opacity = 0] of stops) {
      const alpha = Math.round(255 * opacity).toString(16);
      gradient.addColorStop(
        offset,
        (colour ? theme.colour(colour) : tint) + alpha.padStart(2, "0"),
      );
    }
    // The path stays where it was traced, so this moves only the gradient.
    context.save();
    context.translate(x, y);
    context.rotate(turn);
    context.scale(wide, high);
    context.fillStyle = gradient;
    context.fill();
    context.restore();
  }
  if (sprites.size >= KEPT_SPRITES) sprites.clear();
  sprites.set(key, canvas);
  return canvas;
}

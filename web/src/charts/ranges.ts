// Stretches of an axis.

import type uPlot from "uplot";
import { clamp } from "../ui/clamp";
import type { Trace } from "./traces";

export type Range = [min: number, max: number];

/** A spread below this share of the values is rounding, and is not blown up to fill the chart. */
const FLAT = 1e-9;

export function padded(min: number | null, max: number | null): Range {
  if (min === null || max === null || min > max) return [0, 1];
  const size = Math.max(Math.abs(min), Math.abs(max));
  const pad = max - min > FLAT * size ? 0.06 * (max - min) : 0.1 * size || 1;
  return [min - pad, max + pad];
}

/** A padded range that holds all of the traces. */
export function extent(traces: Trace[], axis: "x" | "y"): Range {
  let [min, max] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const value of traces.flatMap((trace) => trace[axis])) {
    if (value !== null) [min, max] = [Math.min(min, value), Math.max(max, value)];
  }
  return padded(min, max);
}

/** The number of items of an ascending array that are less than `value`. */
export function countBelow(ascending: ArrayLike<number>, value: number): number {
  let [low, high] = [0, ascending.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((ascending[middle] as number) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function rangesOf({ scales: { x, y } }: uPlot): [x: Range, y: Range] {
  return [
    [x?.min ?? 0, x?.max ?? 1],
    [y?.min ?? 0, y?.max ?? 1],
  ];
}

export const valueAt = ([min, max]: Range, share: number) => min + share * (max - min);

/** `range` magnified, so that what lay a share `from` of the way across lies at `to`. */
export function moved(
  range: Range,
  bounds: Range,
  factor: number,
  from: number,
  to: number,
): Range {
  const [low, high] = bounds;
  const least = FLAT * Math.max(Math.abs(low), Math.abs(high));
  const span = Math.max((range[1] - range[0]) / factor, least);
  if (span >= (high - low) * (1 - FLAT)) return bounds;
  const min = clamp(valueAt(range, from) - to * span, low, high - span);
  return [min, min + span];
}

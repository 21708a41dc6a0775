// What a chart shows: series with their own x values, put onto the one x axis that uPlot needs.

import type { Series } from "../lab/protocol";
import { countBelow, type Range } from "./ranges";

export type Trace = Series & { x: (number | null)[] };

export interface Chart {
  title: string;
  xLabel: string;
  yLabel: string;
  traces: Trace[];
  /** Its own zoom lasts for as long as this stays the same. */
  subject: unknown;
  /** Both axes then zoom, the cursor reads any point, and the keys take it along the lines. */
  isPlane?: boolean;
  /** Charts against time show one `window`, so `onZoom` zooms them all, within `bounds`. */
  time?: {
    window: Range;
    bounds(): Range;
    onZoom(window: Range | undefined): void;
    now: number;
    events: { time: number }[];
  };
}

type Aligned = [x: number[], ...ys: (number | null)[][]];

/** A line is interpolated at the others' x values, which leaves its shape as it is. */
export function align(traces: Trace[]): Aligned {
  const axes = new Set(traces.filter(({ rising }) => rising).map(({ x }) => x as number[]));
  const [first = [0]] = axes; // with no x at all, uPlot would draw no series
  const xs = axes.size > 1 ? [...new Set([...axes].flat())].sort((a, b) => a - b) : first;
  const column = (trace: Trace) => xs.map((at) => (trace.rising ? readAt(trace, at) : null));
  return [xs, ...traces.map((trace) => (trace.rising && trace.x === xs ? trace.y : column(trace)))];
}

function readAt({ x, y, style }: Trace, at: number): number | null {
  const next = countBelow(x as number[], at);
  const [x0, x1, y0, y1] = [x[next - 1], x[next], y[next - 1], y[next]];
  if (x1 === at) return y1 ?? null;
  if (style === "points" || x0 == null || x1 == null || y0 == null || y1 == null) return null;
  return y0 + ((y1 - y0) * (at - x0)) / (x1 - x0);
}

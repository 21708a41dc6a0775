// Series with their own x values, put onto the one x axis that uPlot needs.

import type { Range } from "./ranges";

export interface Trace {
  label: string;
  /** Ascending. */
  x: number[];
  y: (number | null)[];
  style: "line" | "points" | "ghost";
  /** Which of the theme's colours and dashes it takes. */
  pen: number;
  /** Points in their own order, which may double back. They are drawn in place of `x` and `y`. */
  curve?: [x: (number | null)[], y: (number | null)[]];
}

/** The points of a trace that uPlot cannot draw itself, since it needs x to rise. */
export function curve(x: (number | null)[], y: (number | null)[], across: Range) {
  return { x: across, y: [null, null], curve: [x, y] } satisfies Partial<Trace>;
}

type Aligned = [x: number[], ...ys: (number | null)[][]];

/** A line is interpolated at the others' x values, which leaves its shape as it is. */
export function align(traces: Trace[]): Aligned {
  const axes = new Set(traces.map((trace) => trace.x));
  if (axes.size <= 1) return [traces[0]?.x ?? [], ...traces.map((trace) => trace.y)];
  const xs = [...new Set([...axes].flat())].sort((a, b) => a - b);
  return [xs, ...traces.map((trace) => resample(trace, xs))];
}

function resample({ x, y, style }: Trace, xs: number[]): (number | null)[] {
  let next = 0;
  return xs.map((at) => {
    while (next < x.length && (x[next] as number) < at) next += 1;
    const [x0, x1, y0, y1] = [x[next - 1], x[next], y[next - 1], y[next]];
    if (x1 === at) return y1 ?? null;
    if (style === "points" || x0 === undefined || x1 === undefined) return null;
    return y0 == null || y1 == null ? null : y0 + ((y1 - y0) * (at - x0)) / (x1 - x0);
  });
}

// A chart's cursor: where keys or a finger have put it, and the values there.

import { html, render } from "lit-html";
import type uPlot from "uplot";
import type { Client } from "../lab/client";
import { clamp } from "../ui/clamp";
import { el } from "../ui/dom";
import type { Place } from "./navigation";
import { type Range, shareOf, valueAt } from "./ranges";

/** The points of a curve in a plane, in their order along it. */
export type Path = [x: number[], y: number[]];

export interface CursorOptions {
  xLabel: string;
  yLabel: string;
  /** With one, the cursor reads the plane and not the series, and the keys take it along this. */
  path?(): Path;
}

/** A press of an arrow key moves the cursor by this share of the view, or to the next point. */
const STEP = 1 / 50;
const PATH_STEPS = 200;

export function rangeOf(plot: uPlot, axis: "x" | "y"): Range {
  const { min = 0, max = 1 } = plot.scales[axis] ?? {};
  return [min, max];
}

export class Cursor {
  /** The values, over the top of the chart, where a finger does not hide them. */
  readonly element = el("dl", { class: "cursor-values", hidden: true });
  /** In the axes' units, so that it stays on its point through a zoom. The mouse needs none. */
  private pinned: [x: number, y: number] | undefined;
  private alongPath = -1;
  private rows: [label: string, value: string][] = [];

  constructor(
    private readonly client: Client,
    private readonly options: CursorOptions,
  ) {}

  get words(): string {
    return this.rows.map((row) => row.join(": ")).join("; ");
  }

  place(plot: uPlot): Place | undefined {
    const { left = -1, top = -1 } = plot.cursor;
    if (left < 0) return undefined;
    const { clientWidth, clientHeight } = plot.over;
    return [left / clientWidth, 1 - top / clientHeight];
  }

  pin(plot: uPlot, [across, up]: Place): void {
    const within = (share: number) => clamp(share, 0, 1);
    const x = valueAt(rangeOf(plot, "x"), within(across));
    this.pinned = [x, valueAt(rangeOf(plot, "y"), within(up))];
    this.restore(plot);
  }

  /** The mouse takes over. */
  unpin(): void {
    this.pinned = undefined;
  }

  hide(plot: uPlot): void {
    this.unpin();
    plot.setCursor({ left: -10, top: -10 });
  }

  step(plot: uPlot, steps: number): void {
    const path = this.options.path?.();
    this.pinned = (path ? this.along(path, steps) : this.across(plot, steps)) ?? this.pinned;
    this.restore(plot);
  }

  private along([xs, ys]: Path, steps: number): [number, number] | undefined {
    const from = this.pinned ? this.alongPath : -1;
    const stride = from < 0 ? 1 : Math.ceil(xs.length / PATH_STEPS);
    this.alongPath = clamp(from + steps * stride, 0, xs.length - 1);
    const [x, y] = [xs[this.alongPath], ys[this.alongPath]];
    return x === undefined || y === undefined ? undefined : [x, y];
  }

  private across(plot: uPlot, steps: number): [number, number] | undefined {
    const [min, max] = rangeOf(plot, "x");
    const way = Math.sign(steps);
    const present = this.place(plot) && plot.data[0][plot.cursor.idx ?? -1];
    const ahead = Array.from(plot.data[0]).filter(
      (x) => x >= min && x <= max && (present === undefined || (x - present) * way > 0),
    );
    if (way < 0) ahead.reverse();
    // With no cursor yet, the first press finds the first point.
    const wanted = Math.abs(steps) * STEP * (max - min) * (1 - 1e-9);
    const isFarEnough = (x: number) =>
      present === undefined ? Number.isFinite(steps) : Math.abs(x - present) >= wanted;
    const x = ahead.find(isFarEnough) ?? ahead.at(-1);
    return x === undefined ? undefined : [x, valueAt(rangeOf(plot, "y"), 0.5)];
  }

  /** Put a pinned cursor on its point again, as after each drawing. */
  restore(plot: uPlot): void {
    if (!this.pinned) return;
    const [x, y] = this.pinned;
    const up = this.options.path ? shareOf(rangeOf(plot, "y"), y) : 0.5;
    const across = shareOf(rangeOf(plot, "x"), x);
    const inView = [across, up].every((share) => share >= 0 && share <= 1);
    const { clientWidth, clientHeight } = plot.over;
    const [left, top] = inView ? [across * clientWidth, (1 - up) * clientHeight] : [-10, -10];
    plot.setCursor({ left, top });
  }

  /** Show the values wherever uPlot has the cursor now. */
  update(plot: uPlot): void {
    const { left = -1 } = plot.cursor;
    const rows = left < 0 ? [] : this.read(plot);
    if (rows.length) this.element.classList.toggle("left", left > plot.over.clientWidth / 2);
    if (String(rows) === String(this.rows)) return;
    this.rows = rows;
    this.element.hidden = rows.length === 0;
    render(
      rows.map(([label, value]) => html`<div><dt>${label}</dt><dd>${value}</dd></div>`),
      this.element,
    );
  }

  private read(plot: uPlot): [string, string][] {
    const { significant } = this.client.language;
    const { xLabel, yLabel, path } = this.options;
    const { left = 0, top = 0, idx } = plot.cursor;
    if (path) {
      const [x, y] = this.pinned ?? [plot.posToVal(left, "x"), plot.posToVal(top, "y")];
      return [
        [xLabel, significant(x, 4)],
        [yLabel, significant(y, 4)],
      ];
    }
    return plot.series.flatMap(({ label, show }, index): [string, string][] => {
      const value = idx == null ? undefined : plot.data[index]?.[idx];
      if (value == null || (index > 0 && !show)) return [];
      return [[String(label || yLabel), significant(value, index ? 5 : 7)]];
    });
  }
}

// A chart's cursor: where keys or a finger have put it, and the values there.

import { render } from "lit-html";
import { clamp } from "../ui/clamp";
import { el } from "../ui/dom";
import { row } from "../ui/readouts";
import type { Plot } from "./plot";
import { countBelow, rangesOf, valueAt } from "./ranges";

/** Shares of the plotting area, from its lower left corner. */
export type Place = [across: number, up: number];
type Point = [x: number, y: number];

/** A press of an arrow key moves the cursor by this share of the view, or to the next point. */
const STEP = 1 / 50;
const PATH_STEPS = 200;
const HIDDEN = { left: -10, top: -10 };

export class Cursor {
  /** The values, over the top of the chart, where a finger does not hide them. */
  readonly element = el("dl", { class: "cursor-values", hidden: true });
  words = "";
  /** In the axes' units, so that it stays on its point through a zoom. The mouse needs none. */
  pinned: Point | undefined;
  private alongPath = -1;

  constructor(private readonly plot: Plot) {}

  /** Where it is, or else the middle. */
  get place(): Place {
    const { cursor, over } = this.plot.uplot;
    const { left = -1, top = -1 } = cursor;
    return left < 0 ? [0.5, 0.5] : [left / over.clientWidth, 1 - top / over.clientHeight];
  }

  pin([across, up]: Place): void {
    const [x, y] = rangesOf(this.plot.uplot);
    this.pinned = [valueAt(x, clamp(across, 0, 1)), valueAt(y, clamp(up, 0, 1))];
    this.restore();
  }

  hide(): void {
    this.pinned = undefined;
    this.plot.uplot?.setCursor(HIDDEN);
  }

  /** An infinity takes it to an end. */
  step(steps: number): void {
    this.pinned = this.plot.chart.isPlane ? this.along(steps) : this.across(steps);
    this.restore();
  }

  private along(steps: number): Point | undefined {
    const lines = this.plot.chart.traces.filter(({ style }) => style === "line");
    const path = lines.flatMap(({ x, y }) => x.map((each, index) => [each, y[index]] as Point));
    const from = this.pinned ? this.alongPath : -1;
    const stride = from < 0 ? 1 : Math.ceil(path.length / PATH_STEPS);
    this.alongPath = clamp(from + steps * stride, 0, path.length - 1);
    return path[this.alongPath];
  }

  private across(steps: number): Point | undefined {
    const { data, cursor } = this.plot.uplot;
    const [[min, max]] = rangesOf(this.plot.uplot);
    const xs = Array.from(data[0]).filter((x) => x >= min && x <= max);
    // With no cursor yet, the first press finds the first point on its way.
    const present = data[0][cursor.idx ?? -1] ?? (steps > 0 ? -1 : 1) * Number.MAX_VALUE;
    const index = countBelow(xs, present + steps * STEP * (max - min) * (1 - 1e-9));
    const x = xs[clamp(steps > 0 ? index : index - 1, 0, xs.length - 1)];
    return x === undefined ? undefined : [x, 0];
  }

  /** Put a pinned cursor on its point again, as after each drawing. */
  restore(): void {
    if (!this.pinned) return;
    const { uplot, chart } = this.plot;
    const { width, height } = uplot.over.getBoundingClientRect();
    const left = uplot.valToPos(this.pinned[0], "x");
    const top = chart.isPlane ? uplot.valToPos(this.pinned[1], "y") : height / 2;
    const inView = left >= 0 && left <= width + 1 && top >= 0 && top <= height + 1;
    uplot.setCursor(inView ? { left, top } : HIDDEN);
  }

  /** Show the values wherever uPlot has the cursor now. */
  update(): void {
    const { left = -1 } = this.plot.uplot.cursor;
    const rows = left < 0 ? [] : this.read();
    if (rows.length) this.element.classList.toggle("left", this.place[0] > 0.5);
    this.element.hidden = rows.length < 2; // x alone is no reading
    this.words = rows.map((each) => each.join(": ")).join("; ");
    const items = rows.map((each) => row(...each));
    render(items, this.element);
  }

  private read(): [label: string, value: string][] {
    const { uplot, chart, bench } = this.plot;
    const { significant } = bench.client.language;
    const { left = 0, top = 0, idx } = uplot.cursor;
    if (chart.isPlane) {
      const [x, y] = this.pinned ?? [uplot.posToVal(left, "x"), uplot.posToVal(top, "y")];
      return [
        [chart.xLabel, significant(x, 4)],
        [chart.yLabel, significant(y, 4)],
      ];
    }
    return uplot.series.flatMap(({ label, show }, index): [string, string][] => {
      const value = uplot.data[index]?.[idx ?? -1];
      if (value == null || (index > 0 && !show)) return [];
      return [[String(label || chart.yLabel), significant(value, index ? 5 : 7)]];
    });
  }
}

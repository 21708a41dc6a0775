// A chart's cursor: where keys or a finger have put it, and the values there.

import { html, render } from "lit-html";
import type uPlot from "uplot";
import type { Client } from "../lab/client";
import { clamp } from "../ui/clamp";
import { el } from "../ui/dom";
import type { Plot } from "./plot";
import { rangesOf, shareOf, valueAt } from "./ranges";

/** Shares of the plotting area, from its lower left corner. */
export type Place = [across: number, up: number];
type Point = [x: number, y: number];

/** A press of an arrow key moves the cursor by this share of the view, or to the next point. */
const STEP = 1 / 50;
const PATH_STEPS = 200;

export class Cursor {
  /** The values, over the top of the chart, where a finger does not hide them. */
  readonly element = el("dl", { class: "cursor-values", hidden: true });
  /** In the axes' units, so that it stays on its point through a zoom. The mouse needs none. */
  private pinned: Point | undefined;
  private alongPath = -1;
  private rows: [label: string, value: string][] = [];

  constructor(
    private readonly client: Client,
    private readonly plot: Plot,
  ) {}

  /** It has been drawn before it can have the focus or be touched. */
  private get chart(): uPlot {
    return this.plot.chart as uPlot;
  }

  get words(): string {
    return this.rows.map((row) => row.join(": ")).join("; ");
  }

  /** Where it is, or else the middle. */
  get place(): Place {
    const { left = -1, top = -1 } = this.chart.cursor;
    const { clientWidth, clientHeight } = this.chart.over;
    return left < 0 ? [0.5, 0.5] : [left / clientWidth, 1 - top / clientHeight];
  }

  pin([across, up]: Place): void {
    const [x, y] = rangesOf(this.chart);
    this.pinned = [valueAt(x, clamp(across, 0, 1)), valueAt(y, clamp(up, 0, 1))];
    this.restore();
  }

  /** The mouse takes over. */
  unpin(): void {
    this.pinned = undefined;
  }

  hide(): void {
    this.unpin();
    this.plot.chart?.setCursor({ left: -10, top: -10 });
  }

  /** An infinity takes it to an end. */
  step(steps: number): void {
    this.pinned =
      (this.plot.options.isPlane ? this.along(steps) : this.across(steps)) ?? this.pinned;
    this.restore();
  }

  private along(steps: number): Point | undefined {
    const lines = this.plot.traces.filter(({ style }) => style === "line");
    const path = lines.flatMap(({ x, y }) => x.map((each, index) => [each, y[index]] as Point));
    const from = this.pinned ? this.alongPath : -1;
    const stride = from < 0 ? 1 : Math.ceil(path.length / PATH_STEPS);
    this.alongPath = clamp(from + steps * stride, 0, path.length - 1);
    return path[this.alongPath];
  }

  private across(steps: number): Point | undefined {
    const { data, cursor } = this.chart;
    const [[min, max]] = rangesOf(this.chart);
    const way = Math.sign(steps);
    const present = (cursor.left ?? -1) < 0 ? undefined : data[0][cursor.idx ?? -1];
    const ahead = Array.from(data[0]).filter(
      (x) => x >= min && x <= max && (present === undefined || (x - present) * way > 0),
    );
    if (way < 0) ahead.reverse();
    // With no cursor yet, the first press finds the first point.
    const wanted = Math.abs(steps) * STEP * (max - min) * (1 - 1e-9);
    const isFarEnough = (x: number) =>
      present === undefined ? Number.isFinite(steps) : Math.abs(x - present) >= wanted;
    const x = ahead.find(isFarEnough) ?? ahead.at(-1);
    return x === undefined ? undefined : [x, 0];
  }

  /** Put a pinned cursor on its point again, as after each drawing. */
  restore(): void {
    if (!this.pinned) return;
    const [x, y] = rangesOf(this.chart);
    const up = this.plot.options.isPlane ? shareOf(y, this.pinned[1]) : 0.5;
    const across = shareOf(x, this.pinned[0]);
    const inView = [across, up].every((share) => share >= 0 && share <= 1);
    const { clientWidth, clientHeight } = this.chart.over;
    const [left, top] = inView ? [across * clientWidth, (1 - up) * clientHeight] : [-10, -10];
    this.chart.setCursor({ left, top });
  }

  /** Show the values wherever uPlot has the cursor now. */
  update(chart: uPlot): void {
    const { left = -1 } = chart.cursor;
    this.rows = left < 0 ? [] : this.read(chart);
    if (this.rows.length) this.element.classList.toggle("left", left > chart.over.clientWidth / 2);
    this.element.hidden = this.rows.length === 0;
    const row = ([label, value]: string[]) => html`<div><dt>${label}</dt><dd>${value}</dd></div>`;
    render(this.rows.map(row), this.element);
  }

  private read(chart: uPlot): [string, string][] {
    const { significant } = this.client.language;
    const { xLabel, yLabel, isPlane } = this.plot.options;
    const { left = 0, top = 0, idx } = chart.cursor;
    if (isPlane) {
      const [x, y] = this.pinned ?? [chart.posToVal(left, "x"), chart.posToVal(top, "y")];
      return [
        [xLabel, significant(x, 4)],
        [yLabel, significant(y, 4)],
      ];
    }
    return chart.series.flatMap(({ label, show }, index): [string, string][] => {
      const value = idx == null ? undefined : chart.data[index]?.[idx];
      if (value == null || (index > 0 && !show)) return [];
      return [[String(label || yLabel), significant(value, index ? 5 : 7)]];
    });
  }
}

// A uPlot chart in a card, in the page's theme, with a cursor and zoom.

import { html } from "lit-html";
import uPlot from "uplot";
import { view } from "../lab/view";
import type { Workbench } from "../panels/panel";
import { el, newId } from "../ui/dom";
import { Cursor, type Place } from "./cursor";
import { listenToChartKeys, listenToChartTouches } from "./navigation";
import { axis, drawCurve, drawUprightLabel, legendDash, series } from "./pens";
import { extent, moved, padded, type Range, rangesOf } from "./ranges";
import { align, type Trace } from "./traces";

export interface PlotOptions {
  title: string;
  xLabel: string;
  yLabel: string;
  /** Both axes then zoom, the cursor reads any point, and the keys take it along the lines. */
  isPlane?: boolean;
  /** For charts that zoom together: who is told in place of this one, and how far x can pan. */
  shared?: { onZoom(x: Range | undefined): void; bounds(): Range };
  /** Draws over the series, in canvas pixels. */
  decorate?(chart: uPlot): void;
}

/** It is destroyed when its lab's `signal` aborts. */
export class Plot {
  readonly element = el("figure", { class: "card chart" });
  /** Made when the plot first has a size, and again when its series or the theme change. */
  chart: uPlot | undefined;
  traces: Trace[] = [];
  readonly cursor: Cursor;
  readonly holder: HTMLElement;
  private readonly helpId = newId();
  private readonly life = new AbortController();
  private readonly render: () => void;
  /** What a screen reader was last told. */
  private spoken = "";
  // Asking for the size while drawing would force a layout for each chart.
  private size = { width: 0, height: 0 };
  private readonly resizes = new ResizeObserver(([entry]) => {
    const { width = 0, height = 0 } = entry?.contentRect ?? {};
    this.size = { width: Math.floor(width), height: Math.floor(height) };
    this.draw();
  });
  /** A chart that is scrolled out of view waits to be drawn. */
  private inView = true;
  private readonly sightings = new IntersectionObserver((entries) => {
    this.inView = entries.at(-1)?.isIntersecting ?? true;
    this.draw();
  });
  private layout = "";
  private window: Range | undefined;
  /** While it is zoomed by itself: the view, and the one that it had before. */
  private zoomed: { x: Range; y: Range | undefined; whole: [x: Range, y: Range] } | undefined;

  constructor(
    private readonly bench: Workbench,
    readonly options: PlotOptions,
  ) {
    const { signal } = this.life;
    this.cursor = new Cursor(bench.client, this);
    this.render = view(bench.client, this.element, [], () => this.template(), signal);
    const holder = this.element.querySelector(".plot") as HTMLElement;
    this.holder = holder;
    listenToChartKeys(this);
    listenToChartTouches(this);
    holder.addEventListener("mousemove", () => this.cursor.unpin(), { capture: true });
    holder.addEventListener("blur", () => this.cursor.hide());
    this.resizes.observe(holder);
    this.sightings.observe(holder);
    const rebuild = () => {
      this.layout = "";
      this.draw();
    };
    signal.addEventListener("abort", bench.theme.onChange(rebuild));
    bench.signal.addEventListener("abort", () => this.destroy(), { signal });
  }

  /** Without a `window` of x, the axes fit the traces. */
  show(traces: Trace[], window?: Range): this {
    [this.traces, this.window] = [traces, window];
    this.draw();
    return this;
  }

  destroy(): void {
    this.life.abort();
    this.resizes.disconnect();
    this.sightings.disconnect();
    this.chart?.destroy();
    this.element.remove();
  }

  /** To a range, or without one back to the whole. */
  zoom(x?: Range, y?: Range): null {
    this.options.shared?.onZoom(x);
    if (this.options.shared || !(x || this.zoomed)) return null;
    this.zoomed = x && this.chart && { whole: rangesOf(this.chart), ...this.zoomed, x, y };
    this.render();
    this.draw();
    return null;
  }

  /** Gives a function that magnifies and shifts the view as it is now. */
  takeView(): (factor: number, from: Place, to: Place) => void {
    const { shared, isPlane } = this.options;
    const [viewX, viewY] = rangesOf(this.chart as uPlot);
    const [wholeX, wholeY] = this.zoomed?.whole ?? [viewX, viewY];
    const [first, last] = shared?.bounds() ?? wholeX;
    const bounds: Range = [Math.min(first, viewX[0]), Math.max(last, viewX[1])];
    return (factor, [fromX, fromY], [toX, toY]) => {
      const x = moved(viewX, bounds, factor, fromX, toX);
      const y = isPlane ? moved(viewY, wholeY, factor, fromY, toY) : undefined;
      if (!shared && x === bounds && (!y || y === wholeY)) this.zoom();
      // Panning a chart that follows the run as far as it goes does not stop it following.
      else if (factor !== 1 || String([x, y]) !== String([viewX, y && viewY])) this.zoom(x, y);
    };
  }

  /** Tells a screen reader the cursor's values, or else the range in view. */
  say(isReading: boolean): void {
    const { tr, significant } = this.bench.client.language;
    const [from = "", to = ""] = rangesOf(this.chart as uPlot)[0].map((each) => significant(each));
    const range = tr("{axis} from {from} to {to}", { axis: this.options.xLabel, from, to });
    this.spoken = isReading ? this.cursor.words : range;
    this.render();
  }

  /** uPlot fills the legend and the plot. */
  private template() {
    const { tr } = this.bench.client.language;
    const { title } = this.options;
    const reset = () => {
      this.holder.focus({ preventScroll: true });
      this.zoom();
    };
    return html`<figcaption>${title}</figcaption>
      <div class="legend"></div>
      <button type="button" class="unzoom" ?hidden=${!this.zoomed} @click=${reset}>${tr("Reset zoom")}</button>
      <div class="plot" tabindex="0" role="application" aria-label=${title} aria-describedby=${this.helpId}></div>
      <p id=${this.helpId} class="chart-keys muted">${tr("← → read. + and − zoom. Shift and an arrow pan. 0 shows all.")}</p>
      <p class="unseen" aria-live="polite">${this.spoken}</p>`;
  }

  private draw(): void {
    const { chart, size } = this;
    if (!size.width) return;
    const layout = JSON.stringify(this.traces.map(({ label, style }) => [label, style]));
    if (!chart || layout !== this.layout) {
      this.layout = layout;
      chart?.destroy();
      this.chart = this.create();
    } else if (this.inView) {
      if (chart.width !== size.width || chart.height !== size.height) chart.setSize(size);
      chart.setData(align(this.traces));
    }
  }

  /** `min` and `max` are of what uPlot draws itself; of y, only within the range of x. */
  private range(axis: "x" | "y", min: number | null, max: number | null): Range {
    const given = this.zoomed?.[axis] ?? (axis === "x" ? this.window : undefined);
    if (given) return given;
    const isAllDrawn = this.traces.every(({ rising }) => rising);
    return isAllDrawn ? padded(min, max) : extent(this.traces.flatMap((trace) => trace[axis]));
  }

  private create(): uPlot {
    const { title, xLabel, yLabel, isPlane = false } = this.options;
    const { theme } = this.bench;
    const { language } = this.bench.client;
    const labels = this.traces.map(({ label }) => label);
    // A single line needs no legend if the title or an axis names it.
    const hasLegend = isPlane
      ? this.traces.some(({ pen }) => pen > 0)
      : labels.some((label) => label !== title);
    const chart = new uPlot(
      {
        ...this.size,
        padding: [8, 18 * theme.emphasis, 0, 0],
        scales: {
          x: { time: false, range: (_, min, max) => this.range("x", min, max) },
          y: { range: (_, min, max) => this.range("y", min, max) },
        },
        axes: [axis(theme, language, xLabel, false), axis(theme, language, yLabel, true)],
        series: [{ label: xLabel }, ...this.traces.map((trace) => series(theme, trace))],
        legend: {
          show: hasLegend,
          live: false,
          mount: (_, table) => this.element.querySelector(".legend")?.replaceChildren(table),
          markers: { dash: (_, index) => legendDash(this.traces[index - 1]) },
        },
        cursor: {
          y: isPlane,
          points: { show: !isPlane },
          drag: { x: true, y: isPlane, setScale: false, dist: 4 },
          bind: { dblclick: () => () => this.zoom() },
        },
        hooks: {
          setSelect: [(chart) => this.zoomToSelection(chart)],
          setCursor: [(chart) => this.cursor.update(chart)],
          drawAxes: [(chart) => drawUprightLabel(chart, theme, yLabel)],
          draw: [(chart) => this.drawOverSeries(chart)],
        },
      },
      align(this.traces),
      this.holder,
    );
    chart.over.append(this.cursor.element);
    this.cursor.update(chart);
    const name = language.tr("{title}: {y} against {x}", { title, x: xLabel, y: yLabel });
    Object.assign(chart.ctx.canvas, { role: "img", ariaLabel: name });
    return chart;
  }

  private drawOverSeries(chart: uPlot): void {
    for (const [index, trace] of this.traces.entries()) drawCurve(chart, trace, index + 1);
    this.options.decorate?.(chart);
    this.cursor.restore();
  }

  private zoomToSelection(chart: uPlot): void {
    const { left, top, width, height } = chart.select;
    if (width < 2) return;
    const x: Range = [chart.posToVal(left, "x"), chart.posToVal(left + width, "x")];
    const y: Range = [chart.posToVal(top + height, "y"), chart.posToVal(top, "y")];
    chart.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
    this.zoom(x, this.options.isPlane && height >= 2 ? y : undefined);
  }
}

// A uPlot chart in a card, in the page's theme, with a cursor and zoom.

import { html } from "lit-html";
import uPlot from "uplot";
import type { Client } from "../lab/client";
import { view } from "../lab/view";
import { el, newId } from "../ui/dom";
import type { Theme } from "../ui/theme";
import { Cursor, type CursorOptions, rangeOf } from "./cursor";
import { listenToChartKeys, listenToChartTouches, type Navigable } from "./navigation";
import { axis, drawCurve, drawUprightLabel, legendDash, series } from "./pens";
import { moved, padded, type Range } from "./ranges";
import { align, type Trace } from "./traces";

/** The lab that a plot is in. The plot is destroyed when `signal` aborts. */
export interface PlotHost {
  client: Client;
  theme: Theme;
  signal: AbortSignal;
}

interface PlotOptions extends CursorOptions {
  title: string;
  /** Told of a zoom or a pan, or with undefined of a return to the whole. */
  onZoom?(x: Range | undefined, y?: Range): void;
  /** How far x can be panned, if the zoom is shared with other charts, which then reset it. */
  sharedBounds?(): Range;
  /** Draws over the series, in canvas pixels. */
  decorate?(plot: uPlot): void;
}

export class Plot {
  readonly element = el("figure", { class: "card chart" });
  private readonly holder: HTMLElement;
  private readonly helpId = newId();
  private readonly life = new AbortController();
  private readonly render: () => void;
  /** What a screen reader was last told. */
  private spoken = "";
  private readonly cursor: Cursor;
  // Asking for the size while drawing would force a layout for each chart.
  private size = { width: 0, height: 0 };
  private readonly resizes = new ResizeObserver(([entry]) => {
    const width = Math.floor(entry?.contentRect.width ?? 0);
    const height = Math.floor(entry?.contentRect.height ?? 0);
    if (width === this.size.width && height === this.size.height) return;
    this.size = { width, height };
    this.draw();
  });
  /** A chart that is scrolled out of view waits to be drawn. */
  private inView = true;
  private readonly sightings = new IntersectionObserver((entries) => {
    this.inView = entries.at(-1)?.isIntersecting ?? true;
    this.draw();
  });
  private plot: uPlot | undefined;
  private layout = "";
  private traces: Trace[] = [];
  private x: Range | undefined;
  private y: Range | undefined;
  /** While it is zoomed: the view that it had before. */
  private whole: { x: Range; y: Range } | undefined;

  constructor(
    private readonly host: PlotHost,
    private readonly options: PlotOptions,
  ) {
    const { signal } = this.life;
    this.cursor = new Cursor(host.client, options);
    this.render = view(host.client, this.element, [], () => this.template(), signal);
    const holder = this.element.querySelector(".plot") as HTMLElement;
    this.holder = holder;

    const navigable = this.navigable();
    listenToChartKeys(holder, navigable);
    listenToChartTouches(holder, navigable);
    holder.addEventListener("mousemove", () => this.cursor.unpin(), { capture: true });
    holder.addEventListener("blur", () => this.plot && this.cursor.hide(this.plot));
    this.resizes.observe(holder);
    this.sightings.observe(holder);
    const rebuild = () => {
      this.layout = "";
      this.draw();
    };
    signal.addEventListener("abort", host.theme.onChange(rebuild));
    host.signal.addEventListener("abort", () => this.destroy(), { signal });
  }

  /** Without ranges, the axes fit the traces. */
  show(traces: Trace[], x?: Range, y?: Range): void {
    if (!this.options.onZoom && !x) this.forgetZoom();
    [this.traces, this.x, this.y] = [traces, x, y];
    this.draw();
  }

  /** For the owner of the ranges, when it has gone back to the whole by itself. */
  forgetZoom(): void {
    this.whole = undefined;
    this.render();
  }

  destroy(): void {
    this.life.abort();
    this.resizes.disconnect();
    this.sightings.disconnect();
    this.plot?.destroy();
    this.element.remove();
  }

  /** uPlot fills the legend and the plot. */
  private template() {
    const { tr } = this.host.client.language;
    const { title } = this.options;
    const reset = () => {
      this.holder.focus({ preventScroll: true });
      this.zoom(undefined);
    };
    return html`<figcaption>${title}</figcaption>
      <div class="legend"></div>
      <button type="button" class="unzoom" ?hidden=${!this.whole} @click=${reset}>${tr("Reset zoom")}</button>
      <div class="plot" tabindex="0" role="application" aria-label=${title} aria-describedby=${this.helpId}></div>
      <p id=${this.helpId} class="chart-keys">${tr("← → read. + and − zoom. Shift and an arrow pan. 0 shows all.")}</p>
      <p class="unseen" aria-live="polite">${this.spoken}</p>`;
  }

  private draw(): void {
    const { width, height } = this.size;
    if (!width) return;
    const layout = JSON.stringify(this.traces.map(({ label, style }) => [label, style]));
    if (!this.plot || layout !== this.layout) {
      this.layout = layout;
      this.plot?.destroy();
      this.plot = this.create();
    } else if (this.inView) {
      if (this.plot.width !== width || this.plot.height !== height) this.plot.setSize(this.size);
      this.plot.setData(align(this.traces));
    }
  }

  private create(): uPlot {
    const { title, xLabel, yLabel } = this.options;
    const { theme } = this.host;
    const { language } = this.host.client;
    const isPlane = Boolean(this.options.path);
    // One series that is named as the chart is needs no legend.
    const isPlain = this.traces.every(({ label }) => !label || label === title);
    const plot = new uPlot(
      {
        ...this.size,
        padding: [8, 18 * theme.emphasis, 0, 0],
        scales: {
          x: {
            time: false,
            range: (_, min, max) => this.x ?? (max > min ? [min, max] : padded(min, max)),
          },
          y: { range: (_, min, max) => this.y ?? padded(min, max) },
        },
        axes: [axis(theme, language, xLabel, false), axis(theme, language, yLabel, true)],
        series: [{ label: xLabel }, ...this.traces.map((trace) => series(theme, trace))],
        legend: {
          show: !isPlain,
          live: false,
          mount: (_, table) => this.element.querySelector(".legend")?.replaceChildren(table),
          markers: { dash: (_, index) => legendDash(this.traces[index - 1]) },
        },
        cursor: {
          y: isPlane,
          points: { show: !isPlane },
          drag: { x: true, y: isPlane, setScale: false, dist: 4 },
          bind: { dblclick: () => () => this.zoom(undefined) },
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
    plot.over.append(this.cursor.element);
    this.cursor.update(plot);
    const name = language.tr("{title}: {y} against {x}", { title, x: xLabel, y: yLabel });
    plot.ctx.canvas.setAttribute("role", "img");
    plot.ctx.canvas.setAttribute("aria-label", name);
    return plot;
  }

  private drawOverSeries(plot: uPlot): void {
    for (const [index, trace] of this.traces.entries()) drawCurve(plot, trace, index + 1);
    this.options.decorate?.(plot);
    this.cursor.restore(plot);
  }

  private ranges(plot: uPlot): { x: Range; y: Range } {
    return { x: rangeOf(plot, "x"), y: rangeOf(plot, "y") };
  }

  private zoom(x: Range | undefined, y?: Range): null {
    const { onZoom, sharedBounds } = this.options;
    if (!x) this.forgetZoom();
    else if (this.plot && !sharedBounds) {
      this.whole ??= this.ranges(this.plot);
      this.render();
    }
    if (onZoom) onZoom(x, y);
    else this.show(this.traces, x);
    return null;
  }

  private zoomToSelection(plot: uPlot): void {
    const { left, top, width, height } = plot.select;
    if (width < 2) return;
    const x: Range = [plot.posToVal(left, "x"), plot.posToVal(left + width, "x")];
    const y: Range = [plot.posToVal(top + height, "y"), plot.posToVal(top, "y")];
    plot.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
    this.zoom(x, height >= 2 ? y : undefined);
  }

  private takeView(plot: uPlot): ReturnType<Navigable["takeView"]> {
    const { sharedBounds, path } = this.options;
    const view = this.ranges(plot);
    const whole = this.whole ?? view;
    const [first, last] = sharedBounds?.() ?? whole.x;
    const bounds: Range = [Math.min(first, view.x[0]), Math.max(last, view.x[1])];
    return (factor, [fromX, fromY], [toX, toY]) => {
      const x = moved(view.x, bounds, factor, fromX, toX);
      const y = path && moved(view.y, whole.y, factor, fromY, toY);
      const isWhole = !sharedBounds && x === bounds && (!y || y === whole.y);
      // Panning a chart that follows the run as far as it goes does not stop it following.
      if (isWhole) this.zoom(undefined);
      else if (factor !== 1 || String([x, y]) !== String([view.x, y && view.y])) this.zoom(x, y);
    };
  }

  private navigable(): Navigable {
    const { cursor, host, options } = this;
    const say = (words: string) => {
      this.spoken = words;
      this.render();
    };
    // It has been drawn before it can have the focus or be touched.
    const plot = () => this.plot as uPlot;
    return {
      placeOf({ clientX, clientY }) {
        const { left, bottom, width, height } = plot().over.getBoundingClientRect();
        return [(clientX - left) / width, (bottom - clientY) / height];
      },
      read: (place) => {
        this.holder.focus({ preventScroll: true }); // so that a touch elsewhere ends the reading
        cursor.pin(plot(), place);
      },
      step: (steps) => cursor.step(plot(), steps),
      focus: () => cursor.place(plot()) ?? [0.5, 0.5],
      takeView: () => this.takeView(plot()),
      resetZoom: () => this.zoom(undefined),
      sayReading: () => say(cursor.words),
      sayView() {
        const { tr, significant } = host.client.language;
        const [from = "", to = ""] = rangeOf(plot(), "x").map((value) => significant(value));
        say(tr("{axis} from {from} to {to}", { axis: options.xLabel, from, to }));
      },
    };
  }
}

// A chart in a card, drawn by uPlot in the page's theme, with a cursor and zoom.

import { html } from "lit-html";
import { AsyncDirective, directive } from "lit-html/async-directive.js";
import uPlot from "uplot";
import type { Workbench } from "../panels/panel";
import { el, newId } from "../ui/dom";
import { Cursor, type Place } from "./cursor";
import { listenToChartKeys, listenToChartPointers } from "./navigation";
import { axis, drawTimeMarks, drawUprightLabel, legendDash, series } from "./pens";
import { extent, moved, padded, type Range, rangesOf } from "./ranges";
import { align, type Chart } from "./traces";

export class Plot extends AsyncDirective {
  bench!: Workbench;
  chart!: Chart;
  /** Made when the plot first has a size, and again when its labels or the theme change. */
  uplot!: uPlot;
  readonly cursor = new Cursor(this);
  readonly holder = el("div", { class: "plot", tabindex: 0, role: "application" });
  private readonly legend = el("div");
  private readonly helpId = newId();
  private readonly life = new AbortController();
  /** What a screen reader was last told. */
  private spoken = "";
  // Asking for the size while drawing would force a layout for each chart.
  private size = { width: 0, height: 0 };
  /** A chart that is scrolled out of view waits to be drawn. */
  private inView = true;
  private layout = "";
  private zoomed: { x: Range; y?: Range } | undefined;

  render(bench: Workbench, chart: Chart) {
    if (!this.bench) this.start(bench);
    if (chart.subject !== this.chart?.subject) this.zoomed = undefined;
    [this.bench, this.chart, this.holder.ariaLabel] = [bench, chart, chart.title];
    this.draw();
    const { tr } = bench.client.language;
    const reset = () => {
      this.holder.focus({ preventScroll: true });
      this.zoom();
    };
    return html`<figure class="card chart">
      <figcaption>${chart.title}</figcaption>
      ${this.legend}
      <button type="button" class="unzoom" ?hidden=${!this.zoomed} @click=${reset}>${tr("Reset zoom")}</button>
      ${this.holder}
      <p id=${this.helpId} class="chart-keys muted">${tr("← → read. + and − zoom. Shift and an arrow pan. 0 shows all.")}</p>
      <p class="unseen" aria-live="polite">${this.spoken}</p>
    </figure>`;
  }

  override disconnected(): void {
    this.life.abort();
  }

  /** To a range, or without one back to the whole. */
  zoom(x?: Range, y?: Range): null {
    const { time } = this.chart;
    if (time) time.onZoom(x);
    else this.zoomed = x && { x, y };
    this.setValue(this.render(this.bench, this.chart));
    return null;
  }

  /** Magnifies the view by `factor`, and shifts what lay at `from` to `to`. */
  move(factor: number, from: Place, to = from): void {
    const { time, isPlane, traces } = this.chart;
    const [viewX, viewY] = rangesOf(this.uplot);
    const [first, last] = time?.bounds() ?? extent(traces, "x");
    const wholeX: Range = [Math.min(first, viewX[0]), Math.max(last, viewX[1])];
    const wholeY = isPlane ? extent(traces, "y") : undefined;
    const x = moved(viewX, wholeX, factor, from[0], to[0]);
    const y = wholeY && moved(viewY, wholeY, factor, from[1], to[1]);
    if (!time && x === wholeX && y === wholeY) this.zoom();
    // Panning a chart that follows the run as far as it goes does not stop it following.
    else if (factor !== 1 || String([x, y]) !== String([viewX, y && viewY])) this.zoom(x, y);
  }

  /** Tells a screen reader the cursor's values, or else the range in view. */
  say(isReading: boolean): void {
    const { tr, significant } = this.bench.client.language;
    const [from = "", to = ""] = rangesOf(this.uplot)[0].map((each) => significant(each));
    const range = tr("{axis} from {from} to {to}", { axis: this.chart.xLabel, from, to });
    this.spoken = isReading ? this.cursor.words : range;
    this.setValue(this.render(this.bench, this.chart));
  }

  private start({ theme, signal }: Workbench): void {
    this.holder.setAttribute("aria-describedby", this.helpId);
    listenToChartKeys(this);
    listenToChartPointers(this);
    const resizes = new ResizeObserver(([entry]) => {
      const { width = 0, height = 0 } = entry?.contentRect ?? {};
      this.size = { width: Math.floor(width), height: Math.floor(height) };
      this.draw();
    });
    const sightings = new IntersectionObserver((entries) => {
      this.inView = entries.at(-1)?.isIntersecting ?? true;
      this.draw();
    });
    for (const observer of [resizes, sightings]) observer.observe(this.holder);
    const ignoreTheme = theme.onChange(() => {
      this.layout = "";
      this.draw();
    });
    signal.addEventListener("abort", () => this.life.abort(), { signal: this.life.signal });
    this.life.signal.onabort = () => {
      for (const observer of [resizes, sightings]) observer.disconnect();
      ignoreTheme();
      this.uplot?.destroy();
    };
  }

  private draw(): void {
    const { uplot, size } = this;
    if (!size.width) return;
    const { title, xLabel, yLabel, traces } = this.chart;
    const pens = traces.map(({ label, style, rising }) => [label, style, rising]);
    const layout = JSON.stringify([title, xLabel, yLabel, pens]);
    if (layout !== this.layout) {
      this.layout = layout;
      uplot?.destroy();
      this.create();
    } else if (this.inView) {
      if (uplot.width !== size.width || uplot.height !== size.height) uplot.setSize(size);
      uplot.setData(align(traces));
    }
  }

  /** `min` and `max` are of the traces that are `rising`, within the range of x. */
  private rangeOfY(min: number | null, max: number | null): Range {
    const { traces } = this.chart;
    return traces.every(({ rising }) => rising) ? padded(min, max) : extent(traces, "y");
  }

  private create(): void {
    const { title, xLabel, yLabel, traces, isPlane = false } = this.chart;
    const { theme, client } = this.bench;
    const { language } = client;
    const rangeOfX = () => this.chart.time?.window ?? extent(this.chart.traces, "x");
    const lines = traces.map((trace, at) => series(theme, () => this.chart.traces[at] ?? trace));
    const options: uPlot.Options = {
      ...this.size,
      padding: [8, 18 * theme.emphasis, 0, 0],
      scales: {
        x: { time: false, range: () => this.zoomed?.x ?? rangeOfX() },
        y: { range: (_, min, max) => this.zoomed?.y ?? this.rangeOfY(min, max) },
      },
      axes: [axis(theme, language, xLabel, false), axis(theme, language, yLabel, true)],
      series: [{ label: xLabel }, ...lines],
      legend: {
        // A single line needs none if the title or an axis names it.
        show: traces.some(({ pen, label }) => (isPlane ? pen > 0 : label !== title)),
        live: false,
        mount: (_, table) => this.legend.replaceChildren(table),
        markers: { dash: (_, index) => legendDash(traces[index - 1]) },
      },
      cursor: {
        y: isPlane,
        points: { show: !isPlane },
        drag: { x: true, y: isPlane, setScale: false, dist: 4 },
        bind: { dblclick: () => () => this.zoom() },
      },
      hooks: {
        setSelect: [() => this.zoomToSelection()],
        setCursor: [() => this.cursor.update()],
        drawAxes: [(uplot) => drawUprightLabel(uplot, theme, yLabel)],
        draw: [(uplot) => drawTimeMarks(uplot, theme, this.chart), () => this.cursor.restore()],
      },
    };
    this.uplot = new uPlot(options, align(traces), this.holder);
    this.uplot.over.append(this.cursor.element);
    this.cursor.update();
    const name = language.tr("{title}: {y} against {x}", { title, x: xLabel, y: yLabel });
    Object.assign(this.uplot.ctx.canvas, { role: "img", ariaLabel: name });
  }

  private zoomToSelection(): void {
    const { select, posToVal, setSelect } = this.uplot;
    const { left, top, width, height } = select;
    if (width < 2) return;
    const x: Range = [posToVal(left, "x"), posToVal(left + width, "x")];
    const y: Range = [posToVal(top + height, "y"), posToVal(top, "y")];
    setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
    this.zoom(x, this.chart.isPlane && height >= 2 ? y : undefined);
  }
}

/** Puts a chart into a template. It is destroyed when it leaves that, or its lab goes. */
export const plot = directive(Plot);

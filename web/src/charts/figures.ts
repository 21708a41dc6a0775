// Finished plots and tables from Python.

import { html, render } from "lit-html";
import type { Figure, PlotFigure, TableFigure } from "../lab/protocol";
import type { Workbench } from "../panels/panel";
import { el } from "../ui/dom";
import { scroller, table } from "../ui/widgets";
import { Plot } from "./plot";

function tableCard({ title, header, rows }: TableFigure) {
  return html`<figure class="card">
    <figcaption>${title}</figcaption>${scroller(title, table(header, rows))}
  </figure>`;
}

/** Shows a list of figures, each as a card, inside `element`. */
export class Figures {
  readonly element = el("div", { class: "figures contents" });
  private plots = new Map<string, Plot>();
  private shown: Figure[] | undefined;

  constructor(private readonly bench: Workbench) {}

  show(figures: Figure[]): void {
    if (figures === this.shown) return;
    this.shown = figures;
    const old = this.plots;
    this.plots = new Map();
    const cards = figures.map((figure, index) =>
      figure.kind === "plot" ? this.plot(figure, index, old) : tableCard(figure),
    );
    render(cards, this.element);
    for (const plot of old.values()) plot.destroy();
  }

  /** A plot whose place and labels are unchanged is taken from `old`, and keeps its cursor. */
  private plot(figure: PlotFigure, index: number, old: Map<string, Plot>): HTMLElement {
    const { title, xLabel, yLabel, x, series } = figure;
    const key = JSON.stringify([index, title, xLabel, yLabel]);
    const plot = old.get(key) ?? new Plot(this.bench, { title, xLabel, yLabel });
    old.delete(key);
    this.plots.set(key, plot);
    // The ghost's series take the same pens as the others, in the same order.
    const pens = { ghost: 0, live: 0 };
    const traces = series.map((each) => {
      const pen = pens[each.style === "ghost" ? "ghost" : "live"]++;
      return { ...each, x, pen, rising: true };
    });
    plot.show(traces).zoom();
    return plot.element;
  }
}

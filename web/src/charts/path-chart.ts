// Columns against another column, over the stretch of time that the time charts show.

import { html, render } from "lit-html";
import type { FlatColumn } from "../lab/protocol";
import { el } from "../ui/dom";
import { withUnit } from "../ui/format";
import { labelled, type Option, select } from "../ui/widgets";
import type { Card, Sources } from "./cards";
import type { Path } from "./cursor";
import type { RunHistory } from "./history";
import { Plot } from "./plot";
import { extent, type Range } from "./ranges";
import { curve, type Trace } from "./traces";

/** `columns` share the unit of `quantity`. */
export function pathChart(
  sources: Sources,
  title: string,
  across: FlatColumn,
  columns: FlatColumn[],
  quantity: string,
) {
  const { client, histories } = sources;
  let live: Path[] = [];
  let window: Range = [0, 1];
  let zoom: [x?: Range, y?: Range] = [];

  function paths(history: RunHistory, from: number, to: number): Path[] {
    const span = history.span(from, to);
    const x = history.values(across.name, span);
    return columns.map(({ name }) => {
      const y = history.values(name, span);
      return x && y ? [x, y] : [[], []];
    });
  }

  function update(shown: Range): void {
    window = shown;
    const { time = 0, released = 0 } = client.channels.timeline ?? {};
    live = paths(histories.live, window[0], Math.min(window[1], time));
    const ghost = paths(histories.ghost, window[0] - released, window[1] - released);
    const present = live.map(([x, y]): Path => [x.slice(-1), y.slice(-1)]);
    const fit = (axis: 0 | 1) => zoom[axis] ?? extent([...live, ...ghost].flatMap((p) => p[axis]));
    const width = fit(0);
    const traces = (style: Trace["style"], each: Path[]) =>
      each.map(([x, y], pen): Trace => {
        const label = (style === "line" && columns.length > 1 && columns[pen]?.label) || "";
        return { label, style, pen, ...curve(x, y, width) };
      });
    const all = [traces("ghost", ghost), traces("line", live), traces("points", present)];
    plot.show(all.flat(), width, fit(1));
  }

  const plot = new Plot(sources, {
    title,
    xLabel: withUnit(across.label, across.unit),
    yLabel: withUnit(quantity, columns[0]?.unit ?? ""),
    path: () => [live.flatMap(([x]) => x), live.flatMap(([, y]) => y)],
    onZoom(x, y) {
      zoom = [x, y];
      update(window);
    },
  });
  const resetZoom = () => {
    plot.forgetZoom();
    zoom = [];
  };
  return { element: plot.element, update, resetZoom, destroy: () => plot.destroy() };
}

/** A path chart with a menu for each column. They write to `chosen`, so a choice outlasts the card. */
export function phasePlot(sources: Sources, chosen: string[]): Card {
  const { tr, trc } = sources.client.language;
  const { live } = sources.histories;
  const element = el("div", { class: "with-menus" });
  const column = (axis: 0 | 1) => (live.named(chosen[axis])[0] ?? live.columns[0]) as FlatColumn;
  let window: Range = [0, 1];

  function menu(text: string, axis: 0 | 1) {
    const options = live.columns.map(({ name, label }): Option => [name, label]);
    const choose = (name: string) => {
      chosen[axis] = name;
      chart.destroy();
      chart = makeChart();
      chart.update(window);
    };
    return labelled(text, select(options, column(axis).name, choose));
  }

  function makeChart() {
    const made = pathChart(sources, tr("Phase plot"), column(0), [column(1)], column(1).label);
    const across = menu(trc("axis of a chart", "Across"), 0);
    const up = menu(trc("axis of a chart", "Up"), 1);
    render(html`${made.element}<div class="row">${across}${up}</div>`, element);
    return made;
  }

  let chart = makeChart();
  const update = (shown: Range) => {
    window = shown;
    chart.update(shown);
  };
  return { element, update, resetZoom: () => chart.resetZoom() };
}

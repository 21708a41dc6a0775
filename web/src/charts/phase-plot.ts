// One column against another, over the stretch of time that the time charts show.

import { html, render } from "lit-html";
import type uPlot from "uplot";
import type { FlatColumn } from "../lab/protocol";
import { el } from "../ui/dom";
import { withUnit } from "../ui/format";
import { labelled, type Option, select } from "../ui/widgets";
import type { Card, Sources } from "./cards";
import type { Path } from "./cursor";
import type { RunHistory } from "./history";
import { faint } from "./pens";
import { insidePlot, Plot } from "./plot";
import { extent, type Range } from "./ranges";

/** `chosen` names the two columns. The menus write to it, so that a choice outlasts the card. */
export function phasePlot(sources: Sources, chosen: [string, string]): Card {
  const { client, histories, theme } = sources;
  const { tr, trc } = client.language;
  const { columns } = histories.live;
  const find = (wanted: string) =>
    (columns.find(({ name, family }) => wanted === name || wanted === family) ??
      columns[0]) as FlatColumn;
  const element = el("div", { class: "with-menus" });
  let [live, ghost]: [Path, Path] = [
    [[], []],
    [[], []],
  ];
  let window: Range = [0, 1];
  let zoom: [Range | undefined, Range | undefined] = [undefined, undefined];

  function decorate(chart: uPlot): void {
    const scale = devicePixelRatio * theme.emphasis;
    const toPixels = (trajectory: Path, index: number): [number, number] => [
      chart.valToPos(trajectory[0].at(index) as number, "x", true),
      chart.valToPos(trajectory[1].at(index) as number, "y", true),
    ];
    for (const trajectory of [ghost, live]) {
      insidePlot(chart, (context) => {
        for (const index of trajectory[0].keys()) context.lineTo(...toPixels(trajectory, index));
        context.strokeStyle = context.fillStyle =
          trajectory === ghost ? faint(theme.colour("blue")) : theme.colour("blue");
        context.lineWidth = (trajectory === ghost ? 4 : 1.5) * scale;
        context.lineJoin = "round";
        context.stroke();
        if (trajectory === ghost || !trajectory[0].length) return;
        context.beginPath();
        context.arc(...toPixels(trajectory, -1), 3.5 * scale, 0, 2 * Math.PI);
        context.fill();
      });
    }
  }

  function update(shown: Range): void {
    window = shown;
    const { time = 0, released = 0 } = client.channels.timeline ?? {};
    const trajectoryOf = (history: RunHistory, from: number, to: number): Path => {
      const span = history.span(from, to);
      const [x, y] = chosen.map(find).map(({ name }) => history.values(name, span));
      return x && y ? [x, y] : [[], []];
    };
    live = trajectoryOf(histories.live, window[0], Math.min(window[1], time));
    ghost = trajectoryOf(histories.ghost, window[0] - released, window[1] - released);
    const fit = (axis: 0 | 1) => zoom[axis] ?? extent(live[axis].concat(ghost[axis]));
    plot.show([], fit(0), fit(1));
  }

  function makePlot(): Plot {
    const [xLabel = "", yLabel = ""] = chosen
      .map(find)
      .map(({ label, unit }) => withUnit(label, unit));
    const onZoom = (x: Range | undefined, y?: Range) => {
      zoom = [x, y];
      update(window);
    };
    const made = new Plot(sources, {
      title: tr("Phase plot"),
      xLabel,
      yLabel,
      path: () => live,
      decorate,
      onZoom,
    });
    const across = menu(trc("axis of a chart", "Across"), 0);
    const up = menu(trc("axis of a chart", "Up"), 1);
    render(html`${made.element}<div class="row">${across}${up}</div>`, element);
    return made;
  }

  function menu(text: string, axis: 0 | 1) {
    const options = columns.map(({ name, label }): Option => [name, label]);
    const choose = (name: string) => {
      chosen[axis] = name;
      zoom = [undefined, undefined];
      plot.destroy();
      plot = makePlot();
      update(window);
    };
    return labelled(text, select(options, find(chosen[axis]).name, choose));
  }

  let plot = makePlot();
  const resetZoom = () => {
    plot.forgetZoom();
    zoom = [undefined, undefined];
  };
  return { element, update, resetZoom };
}

// One column against another, over the stretch of time that the time charts show.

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

/** `chosen` names the two columns. The menus write to it, so that a choice outlasts the card. */
export function phasePlot(sources: Sources, chosen: [string, string]): Card {
  const { client, histories } = sources;
  const { tr, trc } = client.language;
  const { columns } = histories.live;
  const find = (wanted: string) =>
    (columns.find(({ name, family }) => wanted === name || wanted === family) ??
      columns[0]) as FlatColumn;
  const element = el("div", { class: "with-menus" });
  let live: Path = [[], []];
  let window: Range = [0, 1];
  let zoom: [Range | undefined, Range | undefined] = [undefined, undefined];

  function update(shown: Range): void {
    window = shown;
    const { time = 0, released = 0 } = client.channels.timeline ?? {};
    const trajectoryOf = (history: RunHistory, from: number, to: number): Path => {
      const span = history.span(from, to);
      const [x, y] = chosen.map(find).map(({ name }) => history.values(name, span));
      return x && y ? [x, y] : [[], []];
    };
    live = trajectoryOf(histories.live, window[0], Math.min(window[1], time));
    const ghost = trajectoryOf(histories.ghost, window[0] - released, window[1] - released);
    const fit = (axis: 0 | 1) => zoom[axis] ?? extent(live[axis].concat(ghost[axis]));
    const across = fit(0);
    const trace = (style: Trace["style"], [x, y]: Path): Trace => ({
      label: "",
      style,
      pen: 0,
      ...curve(x, y, across),
    });
    const present: Path = [live[0].slice(-1), live[1].slice(-1)];
    plot.show(
      [trace("ghost", ghost), trace("line", live), trace("points", present)],
      across,
      fit(1),
    );
  }

  function makePlot(): Plot {
    const [xLabel = "", yLabel = ""] = chosen
      .map(find)
      .map(({ label, unit }) => withUnit(label, unit));
    const onZoom = (x: Range | undefined, y?: Range) => {
      zoom = [x, y];
      update(window);
    };
    const title = tr("Phase plot");
    const made = new Plot(sources, { title, xLabel, yLabel, path: () => live, onZoom });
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

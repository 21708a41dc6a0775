// The graph in the panel, with its menus.

import { html, nothing } from "lit-html";
import type { Client } from "../lab/client";
import type { TableChoices, TrialGraph } from "../lab/protocol";
import { view } from "../lab/view";
import { el } from "../ui/dom";
import { checkbox, labelled, type Option, select } from "../ui/widgets";
import { describeFit, drawGraph } from "./graph";

export function buildGraph(client: Client): HTMLElement {
  const frame = el("div", { class: "trial-frame" });
  let size: [width: number, height: number, em: number] | undefined;
  const draw = view(client, frame, ["trials"], () => {
    const graph = client.channels.trials?.graph;
    return graph && size ? drawGraph(client.language, graph, ...size) : nothing;
  });
  new ResizeObserver(([entry]) => {
    const { width = 0, height = 0 } = entry?.contentRect ?? {};
    size = width ? [width, height, Number.parseFloat(getComputedStyle(frame).fontSize)] : undefined;
    draw();
  }).observe(frame);
  return frame;
}

export function graphMenus(client: Client) {
  const { tr, trc } = client.language;
  const { graph, columns = [] } = client.channels.trials ?? {};
  if (!graph) return nothing;
  const choose = (choices: TableChoices) => client.post({ type: "trials.choose", choices });
  const axes = columns.filter((each) => each.plottable).map((c): Option => [c.name, c.heading]);
  const fits: Option[] = [
    ["none", trc("fit", "None")],
    ["mean", tr("Mean")],
    ["line", tr("Straight line")],
    ["power", tr("Power law")],
  ];
  const y = select(axes, graph.y.name, (y) => choose({ y }), tr("Vertical axis"));
  const x = select(axes, graph.x.name, (x) => choose({ x }), tr("Horizontal axis"));
  const fit = select(fits, graph.fit, (kind) => choose({ fit: kind as TrialGraph["fit"] }));
  const logarithmic = checkbox(graph.logarithmic, (on) => choose({ logarithmic: on }));
  // Translators: a noun: the curve that is fitted to the points of a graph.
  const fitLabel = trc("curve", "Fit");
  return html`<div class="trial-side">
    <div class="trial-menus">${labelled("y", y)}${labelled("x", x)}${labelled(fitLabel, fit)}</div>
    ${describeFit(client.language, graph)}
    <label class="labelled">${logarithmic}${tr("Logarithmic axes")}</label>
  </div>`;
}

// The graph of trials, which Python draws, with its menus and its fit in words.

import { html, nothing } from "lit-html";
import type { Client } from "../lab/client";
import type { Coefficient, TableChoices, TrialGraph, TrialSeries } from "../lab/protocol";
import { part } from "../lab/view";
import { el, parseSvg } from "../ui/dom";
import { checkbox, labelled, type Option, select } from "../ui/widgets";

export function buildGraph(client: Client): HTMLElement {
  const frame = part(client, el("div", { class: "trial-graph" }), ["trials"], (_, { trials }) => {
    const picture = trials?.graph?.pictures.panel;
    return picture ? parseSvg(picture) : nothing;
  });
  new ResizeObserver(() => {
    const em = Number.parseFloat(getComputedStyle(frame).fontSize);
    const size: [number, number] = [frame.clientWidth / em, frame.clientHeight / em];
    if (size[0]) client.post({ type: "trials.resize", place: "panel", size }, { merge: "resize" });
  }).observe(frame);
  return frame;
}

export function describeFit({ equation, series, notes }: TrialGraph) {
  const line = ([label, text]: Coefficient) =>
    html`<p>${label} = <strong>${text.replaceAll("-", "−")}</strong></p>`;
  const described = ([label, sign, colour, coefficients, means]: TrialSeries) =>
    html`${label && html`<p><span aria-hidden="true" .style=${`color: var(--${colour})`}>${sign}</span> ${label}</p>`}
      ${coefficients.map(line)}${means.map((text) => html`<p>${text}</p>`)}`;
  return html`<div class="trial-fit">
    ${equation && html`<p translate="no">${equation}</p>`}
    ${series.map(described)}${notes.map((note) => html`<p class="muted">${note}</p>`)}
  </div>`;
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
  const y = select(axes, graph.y, (y) => choose({ y }), tr("Vertical axis"));
  const x = select(axes, graph.x, (x) => choose({ x }), tr("Horizontal axis"));
  const fit = select(fits, graph.fit, (kind) => choose({ fit: kind as TrialGraph["fit"] }));
  const logarithmic = checkbox(graph.logarithmic, (on) => choose({ logarithmic: on }));
  // Translators: a noun: the curve that is fitted to the points of a graph.
  const fitLabel = trc("curve", "Fit");
  return html`<div class="column trial-side">
    <div class="trial-menus">${labelled("y", y)}${labelled("x", x)}${labelled(fitLabel, fit)}</div>
    ${describeFit(graph)}
    <label class="labelled">${logarithmic}${tr("Logarithmic axes")}</label>
  </div>`;
}

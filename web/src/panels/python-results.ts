// What a script printed and plotted, and how it failed.

import { html, nothing } from "lit-html";
import { Plot } from "../charts/plot";
import { view } from "../lab/view";
import type { Editor } from "../lazy/editor";
import { el } from "../ui/dom";
import { button } from "../ui/widgets";
import type { Workbench } from "./panel";
import type { ScriptRunner } from "./python-runner";

export function showResults(bench: Workbench, editor: Editor, runner: ScriptRunner) {
  const { client } = bench;
  const element = el("div", { class: "scroller results", tabindex: 0, role: "group" });
  let plots: Plot[] = [];
  let isMarked = false;
  let following = false;

  function markFailure(goThere = false): void {
    const [, , where] = client.channels.scriptFailure ?? [];
    editor.unmark();
    isMarked = Boolean(where && editor.mark(where[0], where[1], goThere));
  }

  client.on("scriptCharts", (charts) => {
    for (const plot of plots) plot.destroy();
    plots = charts.map(({ curves, ...labels }) =>
      new Plot(bench, labels).show(curves.map((curve, pen) => ({ ...curve, pen }))),
    );
  });
  client.on("scriptFailure", (failure) => {
    markFailure();
    if (!failure) return;
    element.scrollTop = 0;
    runner.clearStatus();
  });
  client.on("scriptOutput", () => {
    const isAtEnd = element.scrollHeight - element.scrollTop - element.clientHeight < 4;
    following = isAtEnd && runner.running && !plots.length && !client.channels.scriptFailure;
  });
  view(client, element, ["scriptOutput", "scriptCharts", "scriptFailure"], ({ tr }) => {
    const { scriptOutput, scriptFailure } = client.channels;
    const [, trace, where] = scriptFailure ?? [];
    const line = isMarked && where?.[0];
    const goThere = line
      ? button(tr("Go to line {line}", { line }), () => markFailure(true), "quiet")
      : nothing;
    element.ariaLabel = tr("Results");
    element.dataset.empty = tr("What the script prints and plots appears here.");
    return html`<div class="trace" role="alert">${trace ? html`<pre lang="en">${trace}</pre>${goThere}` : nothing}</div>
      <pre class="printed" lang="en">${scriptOutput || nothing}</pre>
      <div class="cards">${plots.map((plot) => plot.element)}</div>`;
  });
  client.onFrame(() => {
    if (following) element.scrollTop = element.scrollHeight;
    following = false;
  });
  return { element, markFailure };
}

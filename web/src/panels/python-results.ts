// What a script printed and plotted, and how it failed.

import { html, nothing } from "lit-html";
import { figureCards } from "../charts/figures";
import { view } from "../lab/view";
import type { Editor } from "../lazy/editor";
import { el } from "../ui/dom";
import { button } from "../ui/widgets";
import type { Workbench } from "./panel";

export function showResults(bench: Workbench, editor: Editor): HTMLElement {
  const { client } = bench;
  const element = el("div", { class: "scroller results", tabindex: 0, role: "group" });
  let isMarked = false;

  client.on("scriptFailure", (failure) => {
    isMarked = editor.mark(failure?.[2]);
    if (failure) element.scrollTop = 0;
  });
  // The output of a script that is still running is followed, unless the user has scrolled back.
  client.on("scriptOutput", () => {
    const { scriptCharts, scriptFailure } = client.channels;
    const isAtEnd = element.scrollHeight - element.scrollTop - element.clientHeight < 4;
    if (isAtEnd && element.closest(".running") && !scriptCharts?.length && !scriptFailure)
      queueMicrotask(() => element.scrollTo(0, element.scrollHeight));
  });
  view(client, element, ["scriptOutput", "scriptCharts", "scriptFailure"], ({ tr }) => {
    const { scriptOutput, scriptCharts, scriptFailure } = client.channels;
    const [, trace, where] = scriptFailure ?? [];
    const line = isMarked && where?.[0];
    const goThere =
      line && button(tr("Go to line {line}", { line }), () => editor.mark(where, true), "quiet");
    element.ariaLabel = tr("Results");
    return html`<div class="trace" role="alert">${trace && html`<pre lang="en">${trace}</pre>${goThere || nothing}`}</div>
      <pre class="printed" lang="en">${scriptOutput || nothing}</pre>
      <div class="cards">${figureCards(bench, scriptCharts)}</div>
      <p class="muted" ?hidden=${trace || scriptOutput || scriptCharts?.length}>${tr("What the script prints and plots appears here.")}</p>`;
  });
  return element;
}

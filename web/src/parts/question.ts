// The lesson's question, above the scene, with the ways to hand it in and to leave it.

import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { part } from "../lab/view";
import type { Workbench } from "../panels/panel";
import { openSheet } from "../sheet/sheet";
import { el } from "../ui/dom";
import { button, scroller } from "../ui/widgets";

/** An embed shows the question alone. Its way out leads to the rest. */
export function buildQuestion(bench: Workbench, embedded: boolean): HTMLElement {
  const { client, stage } = bench;
  const host = el("div", { id: "question" });
  const leave = () => {
    client.post({ type: "leave_lesson" });
    stage.canvas.focus({ preventScroll: true });
  };
  return part(client, host, ["settings"], () => {
    const { tr } = client.language;
    const { assignment, lessonTitle } = client.channels.settings ?? {};
    host.hidden = !(embedded ? assignment?.question : assignment);
    if (!assignment) return nothing;
    const { question } = assignment;
    const details = html`
      <details open>
        <summary>${lessonTitle || (question ? tr("Question") : tr("Lesson"))}</summary>
        ${scroller(tr("Question"), question || tr("This lesson locks some of the values."))}
      </details>`;
    const buttons = html`
      <div class="row">
        ${button(tr("Hand in…"), () => void openSheet(bench), "primary")}
        ${button(tr("Leave the lesson"), leave, "quiet")}
      </div>`;
    // Another lesson's question starts open.
    return [keyed(question, details), embedded ? nothing : buttons];
  });
}

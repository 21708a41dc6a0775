// The lesson's question, above the scene, with whose work it is and the way to hand it in.

import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { part } from "../lab/view";
import type { Workbench } from "../panels/panel";
import { openSheet } from "../sheet/sheet";
import { el } from "../ui/dom";
import { onEnter } from "../ui/keys";
import { button, scroller } from "../ui/widgets";
import { openLessonEditor } from "./assigning";

/** An embed shows the question alone. Its way out leads to the rest. */
export function buildQuestion(bench: Workbench, embedded: boolean): HTMLElement {
  const { app, client, stage } = bench;
  const host = el("div", { id: "question" });
  const leave = () => {
    client.post({ type: "leave_lesson" });
    stage.canvas.focus({ preventScroll: true });
  };
  const nameBox = () => host.querySelector("input");
  /** It opens that student's book or starts it, and adds nobody else's work to it. */
  function start(): void {
    client.ask({ type: "book.student", name: nameBox()?.value ?? "" });
    (nameBox() ?? host.querySelector("summary"))?.focus();
  }
  function handOver(): void {
    client.ask({ type: "book.new" });
    nameBox()?.focus();
  }

  return part(client, host, ["settings", "book"], ({ tr }, { settings, book }) => {
    const { assignment, lessonTitle } = settings ?? {};
    const { ownLesson: subject = "", owner: name = "" } = book ?? {};
    const needsName = Boolean(book && assignment?.varied.length && !subject && !name);
    host.hidden = !(embedded ? assignment?.question : assignment);
    // Work that was done before the name is known would have another student's values.
    for (const each of app.querySelectorAll<HTMLElement>("#theatre, #sidebar, #drawer"))
      each.inert = needsName;
    if (!assignment) return nothing;
    const { question, varied } = assignment;
    const title = lessonTitle || (question ? tr("Question") : tr("Lesson"));
    const leaving = button(tr("Leave the lesson"), leave, "quiet");
    if (needsName) {
      return html`<h2>${title}</h2>
        <p>${tr("Type your full name first. Each student gets their own values to find.")}</p>
        <div class="row"><label class="labelled">${tr("Your name")}<input type="text" autocomplete="off" maxlength="100" @keydown=${onEnter(start)}></label></div>
        <div class="row">${button(tr("Start"), start, "primary")}${leaving}</div>`;
    }
    // Another lesson's question starts open.
    const details = keyed(
      question,
      html`<details open><summary>${title}</summary>
        ${scroller(tr("Question"), question || tr("This lesson locks some of the values."))}
      </details>`,
    );
    const remark = (text: string, action?: unknown) =>
      html`<div class="row"><span class="muted">${text}</span>${action}</div>`;
    if (embedded)
      return html`${details}${varied.length ? remark(tr("Open it on its own to get your own values.")) : nothing}`;
    const edit = () => void openLessonEditor(bench, { type: "lesson.edit", subject });
    const whose = subject
      ? remark(tr("A preview of your lesson."), button(tr("Back to editing"), edit))
      : remark(tr("The values of {name}.", { name }), button(tr("Not you?"), handOver, "quiet"));
    return html`${details}
      <div class="row">${button(tr("Hand in…"), () => void openSheet(bench), "primary")}${leaving}</div>
      ${subject || (varied.length && name) ? whose : nothing}`;
  });
}

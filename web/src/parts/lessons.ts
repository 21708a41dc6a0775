// The lessons that this lab book has set, and every scene's ready ones.

import { html, nothing } from "lit-html";
import { bytesOf, JSON_FILES } from "../book/files";
import { openMarks } from "../book/marks";
import { type Link, readLink, writeLink } from "../lab/link";
import { openLink } from "../lab/opening";
import type { BookPart, Reply } from "../lab/protocol";
import type { Workbench } from "../panels/panel";
import { showDialog } from "../ui/dialog";
import { chooseFile } from "../ui/files";
import { button } from "../ui/widgets";
import { type LessonCommand, openLessonEditor } from "./assigning";

export function openLessons(bench: Workbench): void {
  const { app, client, languages, notices, pageAddress } = bench;
  const { tr } = client.language;
  const edit = (command: LessonCommand) => void openLessonEditor(bench, command);

  /** A real link, so that a teacher can copy it from here. */
  function card(scene: string, [id, title, summary]: [string, string, string]) {
    // It waits, so that the prediction comes first.
    const link: Link = {
      scene,
      values: { lesson: id },
      page: { paused: "1", ...languages.linkKey },
    };
    const onOpened = () => {
      notices.clear();
      app.querySelector<HTMLElement>("#question summary")?.focus();
    };
    const open = (event: MouseEvent) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      dialog.close();
      openLink(client, link, { onOpened });
    };
    return html`<li><a class="card" href=${pageAddress + writeLink(link)} @click=${open}>
      <strong>${title}</strong><span>${summary}</span></a>
      <button type="button" class="quiet" aria-label=${`${tr("Set as homework…")} ${title}`}
        @click=${() => edit({ type: "lesson.from_link", scene, values: link.values })}>${tr("Set as homework…")}</button></li>`;
  }

  const section = ({ scene }: Reply) =>
    scene?.lessons.length
      ? html`<h3>${scene.title}</h3>
          <ul class="lessons cards plain">${scene.lessons.map((each) => card(scene.name, each))}</ul>`
      : nothing;
  const own = ([id, title, contents]: BookPart) =>
    html`<li class="spread"><span><strong>${title}</strong> <span class="muted">${contents}</span></span>
      <span class="spread">${button(tr("Edit…"), () => edit({ type: "lesson.edit", subject: id }))}
      ${button(tr("Mark…"), () => void openMarks(bench, id))}</span></li>`;
  function fromLink(): void {
    const text = dialog.querySelector("input")?.value.trim() ?? "";
    const { scene, values } = readLink(text.slice(text.indexOf("#") + 1));
    edit({ type: "lesson.from_link", scene, values });
  }
  const fromFile = () =>
    chooseFile(JSON_FILES, async (file) =>
      edit({ type: "lesson.from_file", bytes: await bytesOf(file) }),
    );

  const { dialog } = showDialog(bench, tr("Lessons"), ["book"], () => {
    const lessons = client.channels.book?.lessons ?? [];
    return html`
      ${lessons.length ? html`<h3>${tr("Your lessons")}</h3><ul class="plain column">${lessons.map(own)}</ul>` : nothing}
      <div class="row">${button(tr("Set a lesson with the present set-up…"), () => edit({ type: "lesson.from_present" }))}</div>
      <details>
        <summary>${tr("Set one from a link or a file that you wrote")}</summary>
        <div class="row">
          <input type="text" maxlength="100000" aria-label=${tr("Link")} placeholder=${tr("Link")}>
          ${button(tr("Use the link"), fromLink)}${button(tr("Open a file…"), fromFile)}
        </div>
      </details>
      <p class="muted">${tr("In each ready lesson you predict, measure and explain, and hand in a file or a printed sheet.")}</p>
      ${Object.values(languages.previews).map(section)}`;
  });
}

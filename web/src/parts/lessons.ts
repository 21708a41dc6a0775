// The list of every scene's ready lessons.

import { html, nothing } from "lit-html";
import { type Link, writeLink } from "../lab/link";
import { openLink } from "../lab/opening";
import type { LessonInfo, Reply } from "../lab/protocol";
import type { Workbench } from "../panels/panel";
import { showDialog } from "../ui/dialog";
import { button } from "../ui/widgets";
import { openShare } from "./share";

export function openLessons(bench: Workbench): void {
  const { app, client, languages, notices, pageAddress } = bench;
  const { tr } = client.language;

  /** A real link, so that a teacher can copy it from here. */
  function card(scene: string, { id, title, summary }: LessonInfo) {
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
      <strong>${title}</strong><span>${summary}</span></a></li>`;
  }

  const section = ({ scene }: Reply) =>
    scene?.lessons.length
      ? html`<h3>${scene.title}</h3>
          <ul class="lessons cards plain">${scene.lessons.map((each) => card(scene.name, each))}</ul>`
      : nothing;
  const writeOwn = () => {
    dialog.close();
    client.whenReady(() => openShare(bench, { writing: true }));
  };
  const content = html`
    <p class="muted">${tr("In each you predict, measure and explain, and print a sheet to hand in.")}</p>
    ${Object.values(languages.previews).map(section)}
    <div class="row">${button(tr("Set your own question…"), writeOwn)}</div>`;
  const { dialog } = showDialog(bench, tr("Lessons"), [], () => content);
}

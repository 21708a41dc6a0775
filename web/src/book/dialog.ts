// The dialog in which a lab book is named, saved, opened, changed for another and removed.

import { html, nothing } from "lit-html";
import type { BookPart, Command } from "../lab/protocol";
import type { Workbench } from "../panels/panel";
import { openSheet } from "../sheet/sheet";
import { showDialog } from "../ui/dialog";
import { sentence } from "../ui/format";
import { button } from "../ui/widgets";
import { chooseAndOpenFile, saveBook } from "./files";
import { nameBox } from "./naming";

export function openBook(bench: Workbench): void {
  const { client, notices } = bench;
  const { tr } = client.language;
  const wasNamed = client.channels.book?.owner;
  const name = nameBox(client, () => draw());

  const leaveFor = (command: Command) => () => {
    if (client.ask(command) !== undefined) dialog.close();
    notices.clear();
  };

  const list = (type: "book.open" | "book.visit", parts: BookPart[]) =>
    html`<ul class="book-parts plain column">${parts.map(([id, title, contents]) => {
      const label = html`<strong>${title || tr("No name")}</strong> <span class="muted">${contents}</span>`;
      return html`<li class="column">${id ? button(label, leaveFor({ type, id })) : label}</li>`;
    })}</ul>`;

  const { dialog, draw } = showDialog(bench, tr("Lab book"), ["book"], () => {
    if (!client.channels.book) return nothing;
    const { owner, contents, safety, damage, subjects, others } = client.channels.book;
    // A name is not simply typed over, or the next student would take over the book by doing so.
    const named = html`<p>${owner}</p>
      <details><summary class="muted">${tr("Correct the spelling")}</summary>${name()}</details>`;
    return html`
      <h3>${tr("Name")}</h3>
      ${wasNamed ? named : name()}
      ${contents ? html`<h3>${sentence(contents)}</h3>` : nothing}
      ${list("book.visit", subjects)}
      <p class="muted" role="status">${safety}</p>
      <p class="problem">${damage}</p>
      <div class="row">
        ${button(tr("Save as a file"), () => saveBook(bench), "primary")}
        ${button(tr("Open a file…"), () => chooseAndOpenFile(bench))}
        ${button(tr("Sheet to hand in…"), () => openSheet(bench))}
        ${contents || owner ? button(tr("Start a new lab book"), leaveFor({ type: "book.new" })) : nothing}
      </div>
      <details ?hidden=${!(contents || owner)}>
        <summary class="muted">${tr("Remove it from this computer…")}</summary>
        <p class="row">${tr("This cannot be undone. Files that you saved are not touched.")}
          ${button(tr("Remove it for good"), leaveFor({ type: "book.remove" }))}</p>
      </details>
      ${others.length ? html`<h3>${tr("Other lab books on this computer")}</h3>` : nothing}
      ${list("book.open", others)}`;
  });
}

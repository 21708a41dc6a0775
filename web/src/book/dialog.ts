// The dialog in which a lab book is named, saved, opened, changed for another and removed.

import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import type { BookPart, Command } from "../lab/protocol";
import type { Language } from "../language/language";
import { reasonIn } from "../language/reasons";
import type { Workbench } from "../panels/panel";
import { openSheet } from "../sheet/sheet";
import { showDialog } from "../ui/dialog";
import { sentence } from "../ui/format";
import { button } from "../ui/widgets";
import { chooseAndOpenFile, safety, saveBook } from "./files";
import { nameBox } from "./naming";

export function openBook(bench: Workbench): void {
  const { client, notices } = bench;
  let isRemoving = false;
  // A name is not simply typed over, or the next student would take over the book by doing so.
  let isNaming = !client.channels.book?.owner;
  let problem = "";
  const name = nameBox(client, () => draw());

  function leaveFor(command: Command): void {
    const result = client.call(command);
    problem = "error" in result ? sentence(reasonIn(client.language, result)) : "";
    if (problem) draw();
    else dialog.close();
    notices.clear();
  }

  function askToRemove(asking: boolean): void {
    isRemoving = asking;
    draw();
    dialog.querySelector<HTMLElement>(".removal button:last-child")?.focus();
  }

  function rename(): void {
    isNaming = true;
    draw();
    dialog.querySelector("input")?.focus();
  }

  const list = (type: "book.open" | "book.visit", parts: BookPart[]) =>
    html`<ul class="book-parts plain column">${parts.map(({ id, title, contents }) => {
      const label = html`<strong>${title || client.language.tr("No name")}</strong> <span>${contents}</span>`;
      return html`<li>${id ? button(label, () => leaveFor({ type, id })) : label}</li>`;
    })}</ul>`;

  const removal = ({ tr }: Language) =>
    isRemoving
      ? html`<span>${tr("This cannot be undone. Files that you saved are not touched.")}</span>
          ${button(tr("Remove it for good"), () => leaveFor({ type: "book.remove" }))}
          ${button(tr("Cancel"), () => askToRemove(false))}`
      : button(tr("Remove it from this computer…"), () => askToRemove(true), "quiet");

  const template = () => {
    const { language, channels } = client;
    const { tr, trn } = language;
    const { book } = channels;
    if (!book) return nothing;
    const { contents, unreadable, subjects, others } = book;
    const isBegun = Boolean(contents || book.owner);
    const named = html`<strong>${book.owner}</strong>
      ${button(tr("Correct the spelling"), rename, "quiet")}`;
    return html`
      <h3>${tr("Name")}</h3>
      <div class="book-name row">${isNaming ? keyed(book.id, name()) : named}</div>
      ${contents ? html`<h3>${sentence(contents)}</h3>` : nothing}
      ${list("book.visit", subjects)}
      <p class="muted" role="status">${safety(language, book)}</p>
      <p class="problem">${
        unreadable
          ? trn(
              "{count} stored item is damaged, and is left out.",
              "{count} stored items are damaged, and are left out.",
              unreadable,
            )
          : nothing
      }</p>
      <div class="row">
        ${button(tr("Save as a file"), () => saveBook(bench), "primary")}
        ${button(tr("Open a file…"), () => chooseAndOpenFile(bench))}
        ${button(tr("Sheet to hand in…"), () => openSheet(bench))}
      </div>
      <div class="row" ?hidden=${!isBegun}>
        ${button(tr("Start a new lab book"), () => leaveFor({ type: "book.new" }))}
        <div class="row removal">${removal(language)}</div>
      </div>
      ${others.length ? html`<h3>${tr("Other lab books on this computer")}</h3>` : nothing}
      ${list("book.open", others)}
      <p class="problem" role="alert">${problem}</p>`;
  };
  const { dialog, draw } = showDialog(bench, client.language.tr("Lab book"), ["book"], template);
}

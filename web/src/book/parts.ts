// What the page always shows of the lab book: whose it is, and what calls for attention.

import { html, nothing, type TemplateResult } from "lit-html";
import type { BookPart } from "../lab/protocol";
import { observed, view } from "../lab/view";
import type { Workbench } from "../panels/panel";
import { el } from "../ui/dom";
import { icon } from "../ui/icons";
import { button, iconButton } from "../ui/widgets";
import { openBook } from "./dialog";
import { saveBook } from "./files";

const MOST_OFFERED = 2;

export function bookButton(bench: Workbench): TemplateResult {
  const { tr } = bench.client.language;
  const { owner = "", isInFile = true } = bench.client.channels.book ?? {};
  const label = owner ? tr("Lab book of {name}", { name: owner }) : tr("Lab book");
  return html`<button type="button" id="book-button" class=${isInFile ? "" : "unfiled"} aria-label=${label}
    title=${isInFile ? label : tr("This work is in no file yet.")} @click=${() => bench.client.whenReady(() => openBook(bench))}
    >${icon("book")}<span>${owner || label}</span></button>`;
}

/** It warns of unsaved work. Until a visitor has begun any work, it offers the stored books. */
export function bookNotice(bench: Workbench): HTMLElement {
  const { client } = bench;
  const host = el("div", { id: "book-notice", role: "status" });
  const state = observed({ isDismissed: false }, () => draw());
  const draw = view(client, host, ["book"], ({ tr }, { book }) => {
    if (book?.isAtRisk) {
      return html`<div class="unsaved row"><span>${book.safety}</span>
        ${button(tr("Save as a file"), () => saveBook(bench))}</div>`;
    }
    if (!book?.others.length || book.owner || book.contents || state.isDismissed) return nothing;
    const offer = ([id, title, contents]: BookPart) =>
      button(title || `${tr("No name")} (${contents})`, () =>
        client.ask({ type: "book.open", id }),
      );
    return html`<div class="row"><span>${tr("Go on with your lab book?")}</span>
      ${book.others.slice(0, MOST_OFFERED).map(offer)}
      ${book.others.length > MOST_OFFERED ? button(tr("Others…"), () => openBook(bench)) : nothing}
      ${iconButton("close", tr("Dismiss the message"), () => (state.isDismissed = true))}</div>`;
  });
  return host;
}

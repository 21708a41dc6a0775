// What the page always shows of the lab book: whose it is, and what calls for attention.

import { html, nothing } from "lit-html";
import { view } from "../lab/view";
import type { Workbench } from "../panels/panel";
import { el } from "../ui/dom";
import { icon } from "../ui/icons";
import { button, iconButton } from "../ui/widgets";
import { openBook } from "./dialog";
import { safety, saveBook } from "./files";

const MOST_OFFERED = 2;

export function bookButton(bench: Workbench): HTMLElement {
  const { client } = bench;
  const host = el("div", { id: "book-button" });
  const open = () => client.whenReady(() => openBook(bench));
  view(client, host, ["book"], ({ tr }) => {
    const { owner = "", isInFile = true } = client.channels.book ?? {};
    const label = owner ? tr("Lab book of {name}", { name: owner }) : tr("Lab book");
    return html`<button type="button" class=${isInFile ? "" : "unfiled"} aria-label=${label}
      title=${isInFile ? label : tr("This work is in no file yet.")} @click=${open}
      >${icon("book")}<span class=${owner ? "" : "wide-only"}>${owner || label}</span></button>`;
  });
  return host;
}

/** It warns of unsaved work. Until a visitor has begun any work, it offers the stored books. */
export function bookNotice(bench: Workbench): HTMLElement {
  const { client } = bench;
  const host = el("div", { id: "book-notice", role: "status" });
  let isDismissed = false;
  const dismiss = () => {
    isDismissed = true;
    draw();
  };
  const draw = view(client, host, ["book"], () => {
    const { language, channels } = client;
    const { tr } = language;
    const { book } = channels;
    if (book?.unsaved && !book.isInFile) {
      return html`<div class="unsaved row"><span>${safety(language, book)}</span>
        ${button(tr("Save as a file"), () => saveBook(bench))}</div>`;
    }
    if (!book?.others.length || book.owner || book.contents || isDismissed) return nothing;
    const offers = book.others
      .slice(0, MOST_OFFERED)
      .map(({ id, title, contents }) =>
        button(title || `${tr("No name")} (${contents})`, () =>
          client.post({ type: "book.open", id }),
        ),
      );
    return html`<div class="row"><span>${tr("Go on with your lab book?")}</span>${offers}
      ${book.others.length > MOST_OFFERED ? button(tr("Others…"), () => openBook(bench)) : nothing}
      ${iconButton("close", tr("Dismiss the message"), dismiss)}</div>`;
  });
  return host;
}

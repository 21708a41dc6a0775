import { html } from "lit-html";
import type { Client } from "../lab/client";
import type { Channels } from "../lab/protocol";
import { view } from "../lab/view";
import { el, newId } from "./dom";
import { iconButton } from "./widgets";

/** The lab that a dialog belongs to. */
export interface DialogHost {
  app: HTMLElement;
  client: Client;
}

/**
 * Shows a modal dialog, which is thrown away when it closes. Its `template` follows `channels`, and
 * `draw` draws it again. It takes the place of a dialog that is open, unless it goes `over` that.
 */
export function showDialog(
  { app, client }: DialogHost,
  title: string,
  channels: (keyof Channels)[],
  template: () => unknown,
  { look = "", over = false, closed = new AbortController() } = {},
): { dialog: HTMLDialogElement; draw(): void } {
  const id = newId();
  const dialog = el("dialog", { class: look, "aria-labelledby": id });
  const refusal = el("p", { class: "refusal problem", role: "alert" }); // `Notices` fills it
  dialog.addEventListener("input", () => refusal.replaceChildren(), { capture: true });
  if (!over) app.querySelector<HTMLDialogElement>("dialog[open]")?.close();
  const framed = () => {
    const { tr } = client.language;
    return html`<div>
      <div class="dialog-head row">
        <h2 id=${id}>${title}</h2>${iconButton("close", tr("Close"), () => dialog.close())}
      </div>
      ${template()}${refusal}
    </div>`;
  };
  const draw = view(client, dialog, channels, framed, closed.signal);
  dialog.addEventListener("close", () => {
    closed.abort();
    dialog.remove();
  });
  dialog.addEventListener("pointerdown", ({ target }) => target === dialog && dialog.close());
  app.appendChild(dialog).showModal();
  return { dialog, draw };
}

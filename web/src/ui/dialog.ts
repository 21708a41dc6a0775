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
 * `draw` draws it again.
 */
export function showDialog(
  { app, client }: DialogHost,
  title: string,
  channels: (keyof Channels)[],
  template: () => unknown,
): { dialog: HTMLDialogElement; draw(): void } {
  const id = newId();
  const dialog = el("dialog", { "aria-labelledby": id });
  const closed = new AbortController();
  const framed = () => {
    const { tr } = client.language;
    return html`<div>
      <div class="dialog-head row">
        <h2 id=${id}>${title}</h2>${iconButton("close", tr("Close"), () => dialog.close())}
      </div>
      ${template()}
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

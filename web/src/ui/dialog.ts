import type { Client } from "../lab/client";
import type { Channels } from "../lab/protocol";
import { view } from "../lab/view";
import { type Child, el, newId } from "./dom";
import { iconButton } from "./icons";

/** The lab that a dialog belongs to. */
export interface DialogHost {
  app: HTMLElement;
  client: Client;
}

/** Show a modal dialog, which is thrown away when it closes. */
export function openDialog(
  { app, client }: DialogHost,
  title: string,
  ...content: Child[]
): HTMLDialogElement {
  const { tr } = client.language;
  const heading = el("h2", { id: newId() }, title);
  const close = iconButton("close", tr("Close"), () => dialog.close());
  const sheet = el("div", {}, el("div", { class: "dialog-head" }, heading, close), ...content);
  const dialog = el("dialog", { "aria-labelledby": heading.id }, sheet);
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("pointerdown", ({ target }) => target === dialog && dialog.close());
  app.append(dialog);
  dialog.showModal();
  return dialog;
}

/** As `openDialog`, for a template that follows `channels`. Gives the way to draw it again too. */
export function showDialog(
  host: DialogHost,
  title: string,
  channels: (keyof Channels)[],
  template: () => unknown,
): { dialog: HTMLDialogElement; draw(): void } {
  const content = el("div", { class: "contents" });
  const closed = new AbortController();
  const draw = view(host.client, content, channels, template, closed.signal);
  const dialog = openDialog(host, title, content);
  dialog.addEventListener("close", () => closed.abort());
  return { dialog, draw };
}

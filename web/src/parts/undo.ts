// Undo and redo, by button and by key.

import { html } from "lit-html";
import { part } from "../lab/view";
import type { Workbench } from "../panels/panel";
import { el } from "../ui/dom";
import { iconButton } from "../ui/widgets";

/** Whether the keys belong to a dialog, an editor, or a box whose text has not been entered yet. */
function hasOwnUndo(target: EventTarget | undefined): boolean {
  if (target instanceof HTMLInputElement && target.type === "text") {
    if (target.value !== target.defaultValue) return true;
  }
  return target instanceof Element && !!target.closest("dialog, textarea, [contenteditable]");
}

function commandFor(event: KeyboardEvent): "undo" | "redo" | undefined {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return undefined;
  // A keyboard without Latin letters has its shortcuts where an American one does.
  const letter = /^[ -~]$/.test(event.key) ? event.key : event.code.replace("Key", "");
  if (letter.toLowerCase() === "z") return event.shiftKey ? "redo" : "undo";
  return letter.toLowerCase() === "y" && event.ctrlKey ? "redo" : undefined;
}

/** The keys work wherever in `root` the focus is. */
export function buildUndo({ client, signal }: Workbench, root: EventTarget): HTMLElement {
  const onKey = (event: Event) => {
    const type = commandFor(event as KeyboardEvent);
    if (!type || event.defaultPrevented || hasOwnUndo(event.composedPath()[0])) return;
    event.preventDefault();
    event.stopPropagation(); // or a notebook would undo something of its own as well
    client.post({ type });
  };
  root.addEventListener("keydown", onKey, { signal });

  return part(client, el("div", { class: "undo" }), ["settings"], ({ tr }, { settings }) => {
    return html`
      ${iconButton("undo", tr("Undo"), () => client.post({ type: "undo" }), { disabled: !settings?.canUndo })}
      ${iconButton("redo", tr("Redo"), () => client.post({ type: "redo" }), { disabled: !settings?.canRedo, look: "redo" })}`;
  });
}

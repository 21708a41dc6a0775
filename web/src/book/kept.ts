// The dialog that keeps the present set-up under a name, and deletes kept ones.

import { html, nothing } from "lit-html";
import { observed } from "../lab/view";
import type { Workbench } from "../panels/panel";
import { showDialog } from "../ui/dialog";
import { button, labelled } from "../ui/widgets";

export function openKeptSetups(bench: Workbench): void {
  const { client } = bench;
  const { tr } = client.language;
  const box = () => dialog.querySelector("input") as HTMLInputElement;
  const state = observed({ outcome: nothing as unknown }, () => draw());

  function keep(replace: boolean): void {
    const name = box().value.trim();
    const isKept = client.ask({ type: "kept.keep", name, replace });
    if (isKept) state.outcome = tr("“{name}” is now among the presets.", { name });
    if (isKept === false)
      state.outcome = html`${tr("There is already a set-up called “{name}”.", { name })}
        ${button(tr("Replace it"), () => keep(true))}`;
    box().focus();
  }

  function remove(name: string): void {
    const bringBack = () => {
      client.ask({ type: "undo" });
      state.outcome = nothing;
      box().focus();
    };
    client.ask({ type: "kept.delete", name });
    state.outcome = html`${tr("“{name}” is deleted.", { name })} ${button(tr("Bring it back"), bringBack)}`;
    dialog.querySelector<HTMLElement>("[role=status] button")?.focus();
  }

  const input = html`<input type="text" autofocus autocomplete="off" @input=${() => (state.outcome = nothing)}
    @keydown=${({ key }: KeyboardEvent) => key === "Enter" && keep(false)}>`;
  const { dialog, draw } = showDialog(bench, tr("Your set-ups"), ["keptSetups"], () => {
    const items = client.channels.keptSetups?.map(
      ([name]) => html`<li class="spread"><span>${name}</span><button type="button" class="quiet"
        aria-label=${tr("Delete {name}", { name })} @click=${() => remove(name)}>${tr("Delete")}</button></li>`,
    );
    return html`
      <p class="muted">${tr("They stay in your lab book. To pass one on, use Share.")}</p>
      <div class="row">${labelled(tr("Name"), input)} ${button(tr("Keep"), () => keep(false), "primary")}</div>
      <p role="status">${state.outcome}</p>
      <ul class="kept plain">${items}</ul>`;
  });
}

// The dialog that keeps the present set-up under a name, and deletes kept ones.

import { html, nothing } from "lit-html";
import { reasonIn } from "../language/reasons";
import type { Workbench } from "../panels/panel";
import { showDialog } from "../ui/dialog";
import { sentence } from "../ui/format";
import { button, labelled } from "../ui/widgets";

export function openKeptSetups(bench: Workbench): void {
  const { client } = bench;
  const { tr } = client.language;
  const box = () => dialog.querySelector("input") as HTMLInputElement;
  let outcome: unknown;
  const say = (words: unknown) => {
    outcome = words;
    draw();
  };

  function keep(replace: boolean): void {
    const name = box().value.trim();
    const result = client.call({ type: "kept.keep", name, replace });
    if ("error" in result) say(sentence(reasonIn(client.language, result)));
    else if (result.value) say(tr("“{name}” is now among the presets.", { name }));
    else
      say(html`${tr("There is already a set-up called “{name}”.", { name })}
        ${button(tr("Replace it"), () => keep(true))}`);
    box().focus();
  }

  function remove(name: string): void {
    client.ask({ type: "kept.delete", name });
    dialog.querySelector<HTMLElement>(".deleted button")?.focus();
  }

  function bringBack(): void {
    client.ask({ type: "kept.bring_back" });
    box().focus();
  }

  const item = ([name]: [string, string]) =>
    html`<li class="spread"><span>${name}</span><button type="button" class="quiet"
      aria-label=${tr("Delete {name}", { name })} @click=${() => remove(name)}>${tr("Delete")}</button></li>`;
  const input = html`<input type="text" autocomplete="off" @input=${() => say(nothing)}
    @keydown=${({ key }: KeyboardEvent) => key === "Enter" && keep(false)}>`;
  const { dialog, draw } = showDialog(bench, tr("Your set-ups"), ["keptSetups"], () => {
    const { setups = [], deleted = "" } = client.channels.keptSetups ?? {};
    return html`
      <p class="muted">${tr("They stay in your lab book. To pass one on, use Share.")}</p>
      <div class="row">
        ${labelled(tr("Name"), input)} ${button(tr("Keep"), () => keep(false), "primary")}
      </div>
      <p role="status">${outcome}</p>
      <ul class="kept plain">${setups.map(item)}</ul>
      <p class="row deleted" ?hidden=${!deleted}>
        <span>${tr("“{name}” is deleted.", { name: deleted })}</span>
        ${button(tr("Bring it back"), bringBack)}
      </p>`;
  });
  box().focus();
}

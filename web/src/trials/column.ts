// The form that adds a column: one to type in, or one from a formula.

import { html, type TemplateResult } from "lit-html";
import type { Client } from "../lab/client";
import type { Result } from "../lab/protocol";
import { onEnter } from "../ui/keys";
import { button, labelled, valueFrom } from "../ui/widgets";

export function columnForm(client: Client, onAdd: (result: Result) => void): () => TemplateResult {
  const typed = { formula: "", name: "", unit: "" };
  function add(): void {
    const result = client.call({ type: "trials.add_column", ...typed });
    if ("value" in result) Object.assign(typed, { formula: "", name: "", unit: "" });
    onAdd(result);
  }
  const box = (field: keyof typeof typed, hint = "") =>
    html`<input type="text" name=${field} autocomplete="off" autocapitalize="off" spellcheck="false"
      placeholder=${hint} .value=${typed[field]} @input=${(event: Event) => Object.assign(typed, { [field]: valueFrom(event) })}>`;
  return () => {
    const { tr } = client.language;
    return html`<div class="row trial-form" role="group" aria-label=${tr("New column")} @keydown=${onEnter(add)}>
      ${labelled(tr("Formula"), box("formula", "2h/t^2"))}
      ${labelled(tr("Name"), box("name"))}${labelled(tr("Unit"), box("unit"))}
      ${button(tr("Add"), add, "primary")}
      <span class="muted">${tr("A formula uses the symbols in the headings. Without one, you type the values.")}</span>
    </div>`;
  };
}

// The box for the owner's name, in the lab book's dialog and on the sheet.

import { html, nothing, type TemplateResult } from "lit-html";
import type { Client } from "../lab/client";
import { reasonIn } from "../language/reasons";
import { sentence } from "../ui/format";
import { button, valueFrom } from "../ui/widgets";

/** Gives the template. `draw` is called when that has changed by itself. */
export function nameBox(client: Client, draw: () => void): () => TemplateResult {
  let taken = "";
  let problem = "";

  function name(event: Event): void {
    const text = valueFrom(event);
    const result = client.call({ type: "book.name", name: text });
    problem = "error" in result ? sentence(reasonIn(client.language, result)) : "";
    taken = "value" in result && !result.value ? text.trim() : "";
    draw();
  }

  function join(): void {
    const text = taken;
    taken = "";
    client.ask({ type: "book.join", name: text });
  }

  return () => {
    const { tr } = client.language;
    const { owner = "" } = client.channels.book ?? {};
    const offer = html`${tr("This computer already has a lab book of {name}.", { name: taken })}
      ${owner ? nothing : button(tr("It is mine: add this work to it"), join)}`;
    return html`<input type="text" required autocomplete="off" aria-label=${tr("Name")} .value=${owner}
        @change=${name}>
      <p class="problem" role="status">${taken ? offer : problem}</p>`;
  };
}

// The box for the owner's name, in the lab book's dialog and on the sheet.

import { html, nothing, type TemplateResult } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import type { Client } from "../lab/client";
import { button, valueFrom } from "../ui/widgets";

/** Gives the template. `draw` is called when that has changed by itself. */
export function nameBox(client: Client, draw: () => void): () => TemplateResult {
  const { tr } = client.language;
  let problem: unknown;

  function rename(event: Event): void {
    const name = valueFrom(event).trim();
    const isTaken = client.ask({ type: "book.name", name }) === false;
    const join = () => {
      problem = nothing;
      client.ask({ type: "book.join", name });
    };
    const offer = html`${tr("This computer already has a lab book of {name}.", { name })}
      ${client.channels.book?.owner ? nothing : button(tr("It is mine: add this work to it"), join)}`;
    problem = isTaken ? offer : nothing;
    draw();
  }

  return () => {
    const { id, owner } = client.channels.book ?? {};
    const box = html`<input type="text" required autocomplete="off" aria-label=${tr("Name")}
      .value=${owner} @change=${rename}>`;
    return html`${keyed(id, box)}<p class="problem" role="status">${problem}</p>`;
  };
}

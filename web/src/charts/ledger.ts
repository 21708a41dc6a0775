// The ledger as bars, with its error.

import { html, nothing } from "lit-html";
import type { Client } from "../lab/client";
import { part } from "../lab/view";
import { el } from "../ui/dom";
import { row } from "../ui/readouts";

export function ledgerCard(client: Client): HTMLElement {
  function template() {
    const { ledger } = client.channels;
    element.hidden = !ledger;
    if (!ledger) return nothing;
    const { tr, exponential, significant } = client.language;
    const sizes = ledger.bars.map(([, joules]) => Math.abs(joules));
    const full = Math.max(Math.abs(ledger.supplied), ...sizes);
    const bar = ([label, joules]: [string, number]) =>
      row(label, `${significant(joules, 4)} J`, Math.abs(joules) / (full || 1));
    const joules = exponential(ledger.error, 2);
    const share = full && ledger.error ? exponential(Math.abs(ledger.error) / full, 2) : "";
    const error = share
      ? tr("Ledger error: {joules} J ({share} of the energy)", { joules, share })
      : tr("Ledger error: {joules} J", { joules });
    return html`<figcaption>${tr("Energy ledger")}</figcaption>
      <dl class="bars">${ledger.bars.map(bar)}</dl>
      <p class="ledger-error">${error}</p>
      <p class="muted">${tr("Total − hand work − starting energy.")}</p>`;
  }

  const element = el("figure", { class: "card" });
  return part(client, element, ["ledger"], template);
}

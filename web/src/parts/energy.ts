// The energy beside the picture: a stack of bars, and a legend with the numbers.

import { html, nothing, svg } from "lit-html";
import { ENERGY_COLOURS, ENERGY_LANES } from "../draw/looks.json";
import type { Bar, Readout } from "../lab/protocol";
import { view } from "../lab/view";
import type { Workbench } from "../panels/panel";
import { el } from "../ui/dom";

function bar([form, start, end, lane]: Bar) {
  const [near = 0, far = 1] = ENERGY_LANES[lane];
  return svg`<path fill="var(--${ENERGY_COLOURS[form]})" d="M${start} ${near}H${end}V${far}H${start}" />`;
}

/** Whether the stack stands upright or lies down is left to energy.css. */
export function buildEnergy({ client }: Workbench): HTMLElement {
  const element = el("div", { id: "energy", role: "group" });
  view(client, element, ["energy"], ({ tr, fixed }, { energy }) => {
    element.toggleAttribute("hidden", !energy);
    if (element.ariaLabel !== tr("Energy")) element.ariaLabel = tr("Energy");
    if (!energy) return nothing;
    const [bars, zero, total, readouts] = energy;
    const colours = [...bars.map(([form]) => ENERGY_COLOURS[form]), "ink"];
    const entry = ([label, value, unit, decimals]: Readout, index: number) =>
      html`<div style="--swatch: var(--${colours[index]})">
        <dt class="swatch">${label}</dt><dd>${fixed(Number(value), decimals)} ${unit}</dd>
      </div>`;
    return html`<div>
      <svg class="stack" viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true"><g>
        <path fill="var(--sunken)" d="M0 0H1V1H0" />
        ${bars.map(bar)}
        <path class="zero" d="M${zero} 0v1" />
        <path class="total" d="M${total} 0v1" />
      </g></svg>
      <dl>${readouts.map(entry)}</dl>
    </div>`;
  });
  return element;
}

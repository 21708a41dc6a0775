// A control of the Data panel, as Python describes it.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import type { Widget } from "../lab/protocol";
import type { Icon } from "../ui/icons";
import { iconButton, select, valueFrom } from "../ui/widgets";

export function control(
  [kind, name, label, value, options, hint, most]: Widget,
  onUse: (name: string, value: string) => void,
) {
  const use = (value = "") => onUse(name, value);
  const change = (event: Event) => use(valueFrom(event));
  switch (kind) {
    case "menu":
      return html`<label>${label} ${select(options, value, use)}</label>`;
    case "box":
      return html`<label><span>${label}</span><input type="text" inputmode="decimal" size="6"
        placeholder=${hint || nothing} value=${value} .value=${value} @change=${change}></label>`;
    case "slider":
      return html`<input type="range" min="0" max=${most} .value=${live(value)} @input=${change}
        aria-label=${label} aria-valuetext=${hint || nothing}><span class="muted">${hint || nothing}</span>`;
    case "status":
      return html`<span class="muted" role="status">${label}</span>`;
    case "swatch":
      return html`<span class="swatch" .style=${`--swatch: var(--${name})`}>${label}</span>`;
  }
  if (hint) return iconButton(hint as Icon, label, use);
  return html`<button type="button" aria-disabled=${kind === "idle"} @click=${() => use()}>${label}</button>`;
}

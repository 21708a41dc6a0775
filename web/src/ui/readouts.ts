// Named numbers, as the rows of a description list.

import { html, nothing, type TemplateResult } from "lit-html";
import { styleMap } from "lit-html/directives/style-map.js";
import type { Readout } from "../lab/protocol";
import type { Language } from "../language/language";
import { clamp } from "./clamp";

/** With a `share`, from 0 to 1, the row has a bar of that length. */
export function row(label: string, text: string, share?: number): TemplateResult {
  const bar =
    share === undefined
      ? nothing
      : html`<dd class="bar" aria-hidden="true" style=${styleMap({ "--share": clamp(share, 0, 1).toFixed(3) })}></dd>`;
  return html`<div><dt>${label}</dt><dd>${text}</dd>${bar}</div>`;
}

export function readoutRows(readouts: Readout[], { fixed }: Language): TemplateResult[] {
  return readouts.map(([label, value, unit, decimals]) =>
    typeof value === "string"
      ? html`<div><dt>${label}</dt><dd class="words">${value}</dd></div>`
      : row(label, `${fixed(value, decimals)} ${unit}`.trim()),
  );
}

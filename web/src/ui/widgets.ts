// Templates for the controls that many parts use.

import { html, nothing, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { type Icon, icon } from "./icons";

export type Option = readonly [value: string, label: string];

/** What was typed into the box, or chosen in the menu, that sent an event. */
export function valueFrom({ target }: Event): string {
  return (target as HTMLInputElement).value;
}

/** Whether the <details> that sent a "toggle" is now open. */
export function openFrom({ target }: Event): boolean {
  return (target as HTMLDetailsElement).open;
}

export function button(label: unknown, onClick: () => void, look?: string): TemplateResult {
  return html`<button type="button" class=${look ?? nothing} @click=${() => onClick()}>${label}</button>`;
}

/** A button that is `disabled` keeps the keyboard's focus. */
export function iconButton(
  name: Icon,
  label: string,
  onClick: () => void,
  { look = "", pressed, disabled }: { look?: string; pressed?: boolean; disabled?: boolean } = {},
): TemplateResult {
  return html`<button type="button" class="icon ${look}" title=${label} aria-label=${label}
    aria-pressed=${pressed ?? nothing} aria-disabled=${disabled ?? nothing}
    @click=${() => onClick()}>${icon(name)}</button>`;
}

/** `name` is for a menu that has no label beside it. */
export function select(
  options: readonly Option[],
  chosen: string,
  onChange: (value: string) => void,
  name?: string,
): TemplateResult {
  const item = ([value, label]: Option) =>
    html`<option value=${value} .selected=${live(value === chosen)}>${label}</option>`;
  const change = (event: Event) => onChange(valueFrom(event));
  return html`<select aria-label=${name ?? nothing} @change=${change}>${options.map(item)}</select>`;
}

export function labelled(text: string, control: unknown): TemplateResult {
  return html`<label class="labelled"><span>${text}</span>${control}</label>`;
}

export function checkbox(on: boolean, onChange: (on: boolean) => void): TemplateResult {
  const change = ({ target }: Event) => onChange((target as HTMLInputElement).checked);
  return html`<input type="checkbox" .checked=${live(on)} @change=${change}>`;
}

export function checklist(
  title: string,
  options: readonly Option[],
  ticked: readonly string[],
  onChange: (value: string, on: boolean) => void,
): TemplateResult {
  const item = ([value, label]: Option) =>
    html`<label class="labelled">${checkbox(ticked.includes(value), (on) => onChange(value, on))}${label}</label>`;
  return html`<fieldset class="checklist row"><legend>${title}</legend>${options.map(item)}</fieldset>`;
}

/** A table whose first cell in each row is that row's heading. */
export function table(header: readonly string[], rows: readonly unknown[][]): TemplateResult {
  const heading = (text: string) => (text ? html`<th scope="col">${text}</th>` : html`<td></td>`);
  const cell = (content: unknown, index: number) =>
    index ? html`<td>${content}</td>` : html`<th scope="row">${content}</th>`;
  return html`<table>
    <thead><tr>${header.map(heading)}</tr></thead>
    <tbody>${rows.map((row) => html`<tr>${row.map(cell)}</tr>`)}</tbody>
  </table>`;
}

/** A wrapper that the keyboard can scroll. */
export function scroller(label: string, content: unknown): TemplateResult {
  return html`<div class="scroller" tabindex="0" role="group" aria-label=${label}>${content}</div>`;
}

// A menu of values. One that takes any text has a box too, and shows how a formula was read.

import { html, nothing, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import type { ChoiceInput, Reading, TextInput } from "../lab/protocol";
import { formula } from "../ui/formula";
import { scroller, valueFrom } from "../ui/widgets";
import type { FieldInfo } from "./field";

/** The value of the entry that opens the box. A parameter's text is never blank. */
const TYPE = " ";

export function menuField(info: FieldInfo, input: ChoiceInput | TextInput): TemplateResult {
  const { field } = info;
  const { tr, trc, plain } = info.language;
  const own = info.settings.own[info.name];
  const options = input.kind === "text" ? [...input.suggestions] : input.options;
  if (own) options.push([own, tr("Your last own one")]);
  const current = typeof info.value === "string" ? info.value : "";
  const isListed = options.some(([value]) => value === current);
  const other =
    input.kind === "text"
      ? trc("a typed value", "Own")
      : trc("not the same for every ball", "Mixed");
  const choose = (event: Event) => {
    if (valueFrom(event) !== TYPE) return field.send(info, valueFrom(event));
    field.isOpen = true;
    field.draw();
    (event.target as Element).parentElement?.querySelector("input")?.focus();
  };
  const menu = html`
    <select id=${field.id} aria-description=${info.help} ?disabled=${info.lock}
      tabindex=${info.cell?.tabIndex ?? nothing} @change=${choose}>
      ${options.map(([value, label]) => html`<option value=${value} .selected=${live(value === current)}>${label}</option>`)}
      <option value="" disabled hidden .selected=${live(!isListed)}>${other}</option>
      ${input.kind === "text" ? html`<option value=${TYPE}>${tr("Type your own…")}</option>` : nothing}
    </select>`;
  if (input.kind === "choice") return field.frame(info, "menu", [menu]);

  // A name that the menu shows needs no box, until one is asked for.
  const isNamed = isListed && /^[a-z]+$/i.test(current);
  const number = Number(current || Number.NaN);
  const text = isNamed ? "" : String(number) === current ? plain(number) : current;
  const name = tr("{label} as text", { label: info.label });
  const box = field.textBox(info, text, { name, placeholder: input.prompt });
  const reading = info.settings.readings[info.name];
  const kind = `menu ${field.isOpen ? "typing" : isNamed ? "named" : ""}`;
  return field.frame(info, kind, [menu, box, reading && asRead(info, reading)]);
}

/** The typeset formula, with its other readings one click away. */
function asRead(info: FieldInfo, { tex, others, remark }: Reading): TemplateResult {
  const { tr } = info.language;
  const choose = (text: string) => (event: Event) => {
    // The button is about to go.
    (event.target as Element).closest(".as-read")?.querySelector<HTMLElement>(".scroller")?.focus();
    info.field.send(info, text);
  };
  const offer = ({ tex, text }: Reading["others"][number]) => html`
    <button type="button" title=${text} aria-label=${tr("Read it as {text}", { text })}
      @click=${choose(text)}>${formula(tex)}</button>`;
  return html`
    <div class="as-read">
      ${scroller(tr("{label}, as it was read", { label: info.label }), formula(tex))}
      <div class="offers row muted" aria-live="polite">
        ${others.length ? html`<span>${tr("Or did you mean")}</span>${others.map(offer)}` : nothing}
        ${remark && html`<p class="problem">${remark}</p>`}
      </div>
    </div>`;
}

// The controls of a scene's parameters, one for each kind of input.

import { html, nothing, type TemplateResult } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { live } from "lit-html/directives/live.js";
import type { Client } from "../lab/client";
import type { Control, EachInput, Input } from "../lab/protocol";
import { openFrom } from "../ui/widgets";
import { Field, type FieldInfo } from "./field";
import { menuField } from "./menu";
import { numberField } from "./number";

export class Fields {
  private readonly fields = new Map<string, Field>();
  private opening: number | undefined;

  /** `draw` draws the template that holds the controls. */
  constructor(
    private readonly client: Client,
    private readonly draw: () => void,
  ) {}

  /** Nothing, for a parameter that does not apply to the set-up. */
  control(control: Control): unknown {
    const { client } = this;
    const { settings } = client.channels;
    const { name } = control;
    if (!settings || !(name in settings.values)) return nothing;
    if (settings.opening !== this.opening) {
      for (const field of this.fields.values()) field.dropRefusedText();
      this.opening = settings.opening;
    }
    const info: FieldInfo = {
      ...control,
      value: settings.values[name],
      lock: (["hidden", "locked"] as const).find((how) =>
        settings.assignment?.[how].includes(name),
      ),
      settings,
      language: client.language,
      send: (value, done, gesture) =>
        client.post({ type: "set", name, value, gesture }, { done, merge: gesture }),
    };
    return this.template(info, control.input);
  }

  private template(info: FieldInfo, input: Input): unknown {
    const key = `${this.client.channels.scene?.name} ${info.name}`;
    const field = this.fields.get(key) ?? new Field(this.draw);
    this.fields.set(key, field);
    // Each field has elements of its own, as its slider listens for it alone.
    if (input.kind === "each") return keyed(field, this.each(field, info, input));
    if (input.kind === "number") return keyed(field, numberField(field, info, input));
    return keyed(
      field,
      input.kind === "toggle" ? toggle(field, info) : menuField(field, info, input),
    );
  }

  /** One control for all of the things, and under it one for each. */
  private each(field: Field, info: FieldInfo, input: EachInput): TemplateResult {
    const { value, settings } = info;
    const length = Number(settings.values[input.count]) - Number(input.between);
    const values: unknown[] = Array.isArray(value) ? value : Array.from({ length }, () => value);
    const [first = value] = values;
    const common = values.every((each) => each === first) ? first : undefined;
    const item = (value: unknown, index: number) => {
      const send: FieldInfo["send"] = (sent, ...rest) =>
        info.send(
          values.map((old, at) => (at === index ? sent : old)),
          ...rest,
        );
      const [name, label] = [`${info.name}-${index + 1}`, `${input.thing} ${index + 1}`];
      return this.template({ ...info, name, label, value, send }, input.item);
    };
    const onToggle = (event: Event) => {
      field.isOpen = openFrom(event);
      this.draw();
    };
    return html`
      <div>
        ${this.template({ ...info, value: common }, input.item)}
        <details class="each" ?open=${field.isOpen} @toggle=${onToggle}>
          <summary class="muted">${input.heading}</summary>
          <div>${field.isOpen ? values.map(item) : nothing}</div>
        </details>
      </div>`;
  }
}

function toggle(field: Field, info: FieldInfo): TemplateResult {
  const change = ({ target }: Event) => field.send(info, (target as HTMLInputElement).checked);
  const box = html`<input type="checkbox" id=${field.id} aria-description=${info.help}
    ?disabled=${info.lock} .checked=${live(info.value === true)} @change=${change}>`;
  return field.frame(info, "toggle", box);
}

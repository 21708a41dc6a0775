// The controls of a scene's parameters, one for each kind of input.

import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { live } from "lit-html/directives/live.js";
import type { Client } from "../lab/client";
import type { Control, Settings } from "../lab/protocol";
import { bodyControl, bodyTable, isList, type ListControl } from "./bodies";
import { Field, type FieldInfo } from "./field";
import { menuField } from "./menu";
import { numberField } from "./number";

export class Fields {
  private readonly fields = new Map<string, Field>();
  /** The cell of each table that was last in use, by the name of its first column. */
  private readonly chosen = new Map<string, string>();
  private opening: number | undefined;

  /** `draw` draws the template that holds the controls. */
  constructor(
    private readonly client: Client,
    private readonly draw: () => void,
  ) {}

  /** In their order, but for those that each body has, whose tables follow the last of them. */
  controls(controls: Control[]): unknown[] {
    const values = this.client.channels.settings?.values ?? {};
    const lists = controls.filter(isList).filter(({ name }) => `${name}_1` in values);
    return controls.map((control) => {
      if (!isList(control)) return this.control(control);
      const columns = lists.filter(({ input }) => input.thing === control.input.thing);
      return [
        control.featured ? nothing : this.control(control),
        control === columns.at(-1) ? this.table(columns, values) : nothing,
      ];
    });
  }

  /** Nothing, for a parameter that does not apply to the set-up. */
  private control(control: Control): unknown {
    const info = this.info(isList(control) ? { ...control, input: control.input.item } : control);
    return info ? drawField(info) : nothing;
  }

  private table(columns: ListControl[], values: Settings["values"]): unknown {
    const first = columns[0]?.name ?? "";
    const rows: FieldInfo[][] = [];
    for (let number = 1; `${first}_${number}` in values; number++) {
      rows.push(columns.flatMap((each) => this.info(bodyControl(each, number)) ?? []));
    }
    return bodyTable(columns, rows, drawField, this.chosen.get(first), (name) => {
      this.chosen.set(first, name);
      // A cell can get the focus in the middle of a drawing.
      queueMicrotask(this.draw);
    });
  }

  private info(control: Control): FieldInfo | undefined {
    const { client } = this;
    const { settings, scene } = client.channels;
    const { name } = control;
    if (!settings || !(name in settings.values)) return undefined;
    if (settings.opening !== this.opening) {
      for (const field of this.fields.values()) field.dropRefusedText();
      this.opening = settings.opening;
    }
    const key = `${scene?.name} ${name}`;
    const field = this.fields.get(key) ?? new Field(this.draw);
    this.fields.set(key, field);
    return {
      ...control,
      field,
      value: settings.values[name],
      lock: settings.locks[name],
      settings,
      language: client.language,
      send: (value, done, gesture) =>
        client.post({ type: "set", name, value, gesture }, { done, merge: gesture }),
    };
  }
}

function drawField(info: FieldInfo): unknown {
  const { field, input } = info;
  if (input.kind === "number") return keyed(field, numberField(info, input));
  if (input.kind === "choice" || input.kind === "text") return keyed(field, menuField(info, input));
  const change = ({ target }: Event) => field.send(info, (target as HTMLInputElement).checked);
  const box = html`<input type="checkbox" id=${field.id} aria-description=${info.help}
    ?disabled=${info.lock} .checked=${live(info.value === true)} @change=${change}>`;
  return keyed(field, field.frame(info, "toggle", box));
}

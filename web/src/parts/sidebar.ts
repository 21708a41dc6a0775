// The scene's presets, controls and readouts, all made from what Python declares.

import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { keyed } from "lit-html/directives/keyed.js";
import { bodyControl, isList } from "../controls/bodies";
import { Fields } from "../controls/fields";
import { refusal } from "../lab/client";
import type { Control, SceneInfo } from "../lab/protocol";
import { view } from "../lab/view";
import type { Language } from "../language/language";
import type { Workbench } from "../panels/panel";
import { el } from "../ui/dom";
import { readoutRows } from "../ui/readouts";
import { button } from "../ui/widgets";
import { buildPresets } from "./presets";

/** What an author can name in `controls=`, besides parameters. */
export function extraControls({ tr }: Language): [name: string, label: string][] {
  return [
    ["presets", tr("Presets")],
    ["readouts", tr("Readouts")],
    ["measure", tr("Measuring tools")],
  ];
}

/** Those of the first screen that an embed or a lesson starts with. */
export function featuredControls({ controls }: SceneInfo): string[] {
  const values = controls.filter(({ featured, input }) => featured && input.kind !== "toggle");
  return values.map(({ name }) => name);
}

/** One that is named in `controls=`, which may be one body's value or another control's partner. */
function controlNamed(controls: Control[], name: string): Control | undefined {
  const [, whole, number] = /^(.+)_(\d+)$/.exec(name) ?? [];
  const list = controls.filter(isList).find((each) => each.name === whole);
  if (list) return bodyControl(list, Number(number));
  const partner = controls.find((each) => each.partner === name);
  return controls.find((each) => each.name === name) ?? partner;
}

const remark = (text?: string) => (text ? html`<p class="remark muted">${text}</p>` : nothing);

/**
 * With `chosen`, only those controls are shown; "featured" stands for the first screen's. A lesson's
 * own choice comes before either.
 */
export function buildSidebar(
  bench: Workbench,
  chosen: string[] | "featured" | undefined,
): HTMLElement {
  const { client } = bench;
  const host = el("section", { id: "sidebar" });
  const fields = new Fields(client, () => draw());
  const presets = buildPresets(bench, chosen === undefined);
  const readouts = el("dl", { class: "readouts" });
  const drawReadouts = view(client, readouts, ["readouts"], (language, channels) => {
    if (readouts.closest("details:not([open])")) return nothing;
    // The featured ones stand beside the scene.
    const rest = channels.readouts?.filter(([, , , , isFeatured]) => !isFeatured);
    return readoutRows(rest ?? [], language);
  });
  const reset = ({ tr }: Language) =>
    button(tr("Reset to the defaults"), () => client.post({ type: "reset" }), "quiet");

  function everything({ controls }: SceneInfo) {
    const { tr } = client.language;
    const rest = controls.filter(({ featured }) => !featured);
    const group = (title: string) => html`
      <details class="group">
        <summary>${title || tr("More")}</summary>
        ${fields.controls(rest.filter((control) => control.group === title))}
      </details>`;
    return html`
      ${fields.controls(controls.filter(({ featured }) => featured))}
      <details class="advanced" @toggle=${drawReadouts}>
        <summary>${tr("Advanced")}</summary>
        ${[...new Set(rest.map((control) => control.group))].map(group)}
        <details class="group" @toggle=${drawReadouts}>
          <summary>${tr("Readouts")}</summary>${readouts}
        </details>
        ${reset(client.language)}
      </details>`;
  }

  function only({ controls }: SceneInfo, names: string[]) {
    const { tr } = client.language;
    const extras = new Map(Object.entries({ presets, readouts, measure: nothing }));
    const known = [...extras.keys(), ...controls.map(({ name }) => name)].join(", ");
    const refuse = (name: string) => () =>
      client.report(
        refusal(tr("In the link, controls must be from {known}, not {name}", { known, name })),
      );
    const named = names.map((name) => controlNamed(controls, name));
    const drawn = fields.controls(named.filter((each) => each !== undefined));
    return names.map((name, index) =>
      named[index] ? drawn.shift() : (extras.get(name) ?? guard([], refuse(name))),
    );
  }

  const draw = view(client, host, ["scene", "settings"], ({ tr }, { scene, settings }) => {
    host.setAttribute("aria-label", tr("Set-up"));
    if (!scene || !settings) return nothing;
    host.dataset.scene = scene.name;
    const { assignment, functions } = settings;
    const names =
      assignment?.controls ?? (chosen === "featured" ? featuredControls(scene) : chosen);
    // A preset's name or picture could be the answer.
    const hasPresets = names ? names.includes("presets") : !assignment?.question;
    // A new layout has new elements, so that the presets and the readouts can move.
    const layout = String([scene.name, names]);
    if (names && chosen) return keyed(layout, only(scene, names));
    const content = html`
      ${hasPresets && !names ? presets : nothing}
      ${remark(functions.length ? tr("Your own {names} is acting. Links and files leave it out.", { names: functions.join(", ") }) : "")}
      ${remark(hasPresets ? "" : settings.remark)}
      ${names ? [only(scene, names), reset(client.language)] : everything(scene)}`;
    return keyed(layout, content);
  });
  return host;
}

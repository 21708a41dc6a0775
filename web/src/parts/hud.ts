// The numbers, words and buttons around the scene.

import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import type { Client } from "../lab/client";
import type { Action } from "../lab/protocol";
import { part } from "../lab/view";
import type { Workbench } from "../panels/panel";
import { el, hasFocus } from "../ui/dom";
import { readoutRows, row } from "../ui/readouts";

/** The featured readouts and the gauges, which change in every frame. */
export function buildNumbers(client: Client): HTMLElement {
  return part(client, el("div", { id: "hud" }), ["readouts", "gauges"], () => {
    const { readouts = [], gauges = [] } = client.channels;
    const featured = readouts.filter(([, , , , isFeatured]) => isFeatured);
    const bars = gauges.map(([label, value, full, unit]) =>
      row(label, `${client.language.fixed(value, 2)} ${unit}`, value / (full || 1)),
    );
    return html`<dl id="headline">${readoutRows(featured, client.language)}</dl><dl id="gauges">${bars}</dl>`;
  });
}

/** For a screen reader. */
export function buildDescription({ client, stage: { canvas } }: Workbench): HTMLElement {
  canvas.setAttribute("aria-describedby", "description keys");
  client.on("scene", ({ title }) => {
    const { tr } = client.language;
    canvas.setAttribute("aria-label", tr("Scene: {title}", { title }));
  });
  const host = el("p", { id: "description", class: "unseen" });
  return part(client, host, ["description"], () => client.channels.description);
}

/** The scene's caption, what to do with it, what its ghost is, and the keys that work on it. */
export function buildRemarks(client: Client): HTMLElement {
  const host = el("div", { class: "contents" });
  return part(client, host, ["caption", "hint", "ghost", "status", "handles", "measuring"], () => {
    const { tr } = client.language;
    const { caption, hint, ghost, status, handles = [], measuring } = client.channels;
    const keys = [
      tr("Space grabs or releases."),
      status?.camera ? tr("Arrows move it, or the view.") : tr("Arrows move it."),
      handles.length > 1 && tr("N and P choose another."),
      status?.camera && tr("+ and − zoom."),
      (measuring?.tape || measuring?.probe) && tr("J jumps from point to point."),
      measuring?.stopwatch && tr("S starts or stops the stopwatch."),
      tr("K plays or pauses."),
    ];
    return html`
      <p id="caption" ?hidden=${!caption}>${caption}</p>
      <p id="hint" ?hidden=${caption || !hint}>${hint}</p>
      <p class="ghost-label" role="status">${ghost ? tr("Ghost (faint): {label}", { label: ghost }) : nothing}</p>
      <p id="keys">${keys.filter(Boolean).join(" ")}</p>`;
  });
}

export function buildActions({ client, stage }: Workbench): HTMLElement {
  const host = el("div", { id: "actions" });
  const action = ([id, label, key, enabled, pressed]: Action) => {
    const { tr, trc } = client.language;
    const keyName = key === "Delete" ? trc("key", "Delete") : key;
    return html`<button type="button" data-action=${id}
      title=${key && tr("Key, on the scene: {key}", { key: keyName })}
      aria-disabled=${!enabled} aria-pressed=${pressed ?? nothing}
      @click=${() => client.post({ type: "act", action: id })}>${label}</button>`;
  };
  return part(client, host, ["actions"], () => {
    const { actions = [] } = client.channels;
    // A button that goes hands the keyboard's focus to the scene.
    const focused = [...host.querySelectorAll("button")].find(hasFocus);
    if (focused && !actions.some(([id]) => id === focused.dataset.action)) stage.canvas.focus();
    return repeat(actions, ([id]) => id, action);
  });
}

// The words, gauges and buttons that lie over the scene.

import type { Lab } from "../lab/lab";
import type { Action, Gauge } from "../lab/protocol";
import { button, byId, el, setText } from "./dom";
import { fixed } from "./format";
import { showReadouts, showRows } from "./readouts";

export function buildHud(lab: Lab): void {
  lab.on("scene", ({ title }) => byId("canvas").setAttribute("aria-label", `${title} scene`));
  lab.on("description", (text) => setText(byId("description"), text));
  lab.on("caption", (text) => {
    setText(byId("caption"), text);
    byId("caption").hidden = !text;
  });
  lab.on("readouts", (readouts) => {
    const featured = readouts.filter(([, , , , isFeatured]) => isFeatured);
    showReadouts(byId("headline"), featured);
  });
  lab.on("gauges", showGauges);
  lab.on("actions", (actions) => showActions(lab, actions));

  const pace = el("span", { "aria-hidden": "true" });
  const slowed = el("span");
  byId("pace").append(slowed, pace);
  lab.on("status", (status) => {
    const share = status.pace;
    // Only the unchanging words are read out.
    setText(slowed, share === null ? "" : "Heavy set-up: the clock is slowed to keep it accurate");
    setText(pace, share === null ? "" : ` (${share < 0.01 ? "<1" : Math.round(share * 100)}%)`);
    byId("pace").classList.toggle("unseen", share === null);
  });
  lab.onFrame(() => {
    const { status, handles = [] } = lab.channels;
    const keys = [
      "Space grabs or releases",
      status?.camera ? "arrows move it, or turn the view" : "arrows move it",
      handles.length > 1 && "N and P choose another",
      status?.camera && "+ and − zoom",
      "K plays or pauses",
    ];
    setText(byId("keys"), `${keys.filter(Boolean).join("; ")}.`);
  });
}

function showGauges(gauges: Gauge[]): void {
  showRows(
    byId("gauges"),
    gauges.map(([label, value, full, unit]) => [
      label,
      `${fixed(value, 2)} ${unit}`,
      value / (full || 1),
    ]),
  );
}

/** Buttons are kept while their action lasts, so that they keep the keyboard's focus. */
function showActions(lab: Lab, actions: Action[]): void {
  const box = byId("actions");
  const existing = [...box.querySelectorAll("button")];
  for (const old of existing) {
    if (actions.some(([id]) => id === old.dataset.action)) continue;
    if (old === document.activeElement) byId("canvas").focus();
    old.remove();
  }
  for (const [index, [id, label, key, enabled, pressed]] of actions.entries()) {
    const element =
      existing.find((each) => each.dataset.action === id) ??
      button("", () => lab.post({ type: "act", action: id }), { "data-action": id });
    setText(element, label);
    element.title = key && `Key, on the scene: ${key}`;
    element.setAttribute("aria-disabled", String(!enabled));
    if (pressed !== null) element.setAttribute("aria-pressed", String(pressed));
    if (box.children[index] !== element) box.insertBefore(element, box.children[index] ?? null);
  }
}

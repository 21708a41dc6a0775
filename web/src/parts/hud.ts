// The words, gauges and buttons beside the scene.

import type { Client } from "../lab/client";
import type { Action, Gauge } from "../lab/protocol";
import type { Language } from "../language/language";
import { button, el, hasFocus, setText } from "../ui/dom";
import { showReadouts, showRows } from "../ui/readouts";

interface Hud {
  numbers: HTMLElement;
  actions: HTMLElement;
  ghost: HTMLElement;
  remarks: HTMLElement;
  /** For a screen reader. */
  description: HTMLElement;
}

export function buildHud(client: Client, canvas: HTMLElement): Hud {
  const { tr } = client.language;
  const headline = el("dl", { id: "headline" });
  const gauges = el("dl", { id: "gauges" });
  const actions = el("div", { id: "actions" });
  const caption = el("p", { id: "caption", hidden: true });
  const ghost = el("p", { class: "ghost-label", role: "status" });
  const keyHelp = el("p", { id: "keys" });
  const description = el("p", { id: "description", class: "unseen" });
  canvas.setAttribute("aria-describedby", `${description.id} ${keyHelp.id}`);

  client.on("scene", ({ title }) =>
    canvas.setAttribute("aria-label", tr("Scene: {title}", { title })),
  );
  client.on("description", (text) => setText(description, text));
  client.on("caption", (text) => {
    setText(caption, text);
    caption.hidden = !text;
  });
  client.on("readouts", (readouts) => {
    const featured = readouts.filter(([, , , , isFeatured]) => isFeatured);
    showReadouts(headline, featured, client.language);
  });
  client.on("gauges", (shown) => showGauges(gauges, shown, client.language));
  client.on("actions", (offered) => showActions(client, actions, offered, canvas));

  client.on("ghost", (label) =>
    setText(ghost, label ? tr("Ghost (faint): {label}", { label }) : ""),
  );
  client.onFrame(() => {
    const { status, handles = [], measuring } = client.channels;
    const keys = [
      tr("Space grabs or releases."),
      status?.camera ? tr("Arrows move it, or the view.") : tr("Arrows move it."),
      handles.length > 1 && tr("N and P choose another."),
      status?.camera && tr("+ and − zoom."),
      (measuring?.tape || measuring?.probe) && tr("J jumps from point to point."),
      measuring?.stopwatch && tr("S starts or stops the stopwatch."),
      tr("K plays or pauses."),
    ];
    setText(keyHelp, keys.filter(Boolean).join(" "));
  });
  return {
    numbers: el("div", { id: "hud", class: "numbers" }, headline, gauges),
    actions,
    ghost,
    remarks: el("div", { id: "remarks" }, caption, keyHelp),
    description,
  };
}

function showGauges(list: HTMLElement, gauges: Gauge[], { fixed }: Language): void {
  showRows(
    list,
    gauges.map(([label, value, full, unit]) => [
      label,
      `${fixed(value, 2)} ${unit}`,
      value / (full || 1),
    ]),
  );
}

/** Buttons are kept while their action lasts, so that they keep the keyboard's focus. */
function showActions(
  client: Client,
  box: HTMLElement,
  actions: Action[],
  canvas: HTMLElement,
): void {
  const existing = [...box.querySelectorAll("button")];
  for (const old of existing) {
    if (actions.some(([id]) => id === old.dataset.action)) continue;
    if (hasFocus(old)) canvas.focus();
    old.remove();
  }
  for (const [index, [id, label, key, enabled, pressed]] of actions.entries()) {
    const element =
      existing.find((each) => each.dataset.action === id) ??
      button("", () => client.post({ type: "act", action: id }), { "data-action": id });
    setText(element, label);
    const { tr, trc } = client.language;
    const keyName = key === "Delete" ? trc("key", "Delete") : key;
    element.title = key && tr("Key, on the scene: {key}", { key: keyName });
    element.setAttribute("aria-disabled", String(!enabled));
    if (pressed !== null) element.setAttribute("aria-pressed", String(pressed));
    if (box.children[index] !== element) box.insertBefore(element, box.children[index] ?? null);
  }
}

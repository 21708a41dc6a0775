// The form that starts a sweep.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import type { Client } from "../lab/client";
import type { Result } from "../lab/protocol";
import { view } from "../lab/view";
import { el, newId } from "../ui/dom";
import { onEnter } from "../ui/keys";
import { button, checkbox, labelled, type Option, select, valueFrom } from "../ui/widgets";

type Field = "first" | "last" | "count";

export function sweepForm(client: Client, onStart: (result: Result) => void): HTMLElement {
  const host = el("div", { id: newId(), hidden: true });
  let chosen = { scene: "", name: "" };
  /** What the user has changed stays, until the parameter or its range is another. */
  let changed: { offer: string; logarithmic?: boolean } & { [field in Field]?: string } = {
    offer: "",
  };

  const draw = view(client, host, ["sweepOffers"], ({ tr, plain, parseNumber }) => {
    const { sweepOffers = [], scene: { name: scene = "" } = {} } = client.channels;
    const offer =
      sweepOffers.find(({ name }) => scene === chosen.scene && name === chosen.name) ??
      sweepOffers[0];
    if (!offer) return nothing;
    const key = JSON.stringify([scene, { ...offer, heading: "" }]);
    if (changed.offer !== key) changed = { offer: key };

    const text = (field: Field) => changed[field] ?? plain(offer[field]);
    const value = (field: Field) => parseNumber(text(field)) ?? text(field);
    const logarithmic = () => changed.logarithmic ?? offer.logarithmic;
    const start = () => {
      const range = { first: value("first"), last: value("last"), count: value("count") };
      const { name } = offer;
      onStart(client.call({ type: "trials.sweep", name, ...range, logarithmic: logarithmic() }));
    };
    const box = (field: Field) =>
      html`<input type="text" size="6" autocomplete="off" inputmode=${field === "count" ? "numeric" : nothing}
        .value=${live(text(field))} @input=${(event: Event) => Object.assign(changed, { [field]: valueFrom(event) })}>`;
    const options = sweepOffers.map(({ name, heading }): Option => [name, heading]);
    const parameter = select(options, offer.name, (name) => {
      chosen = { scene, name };
      draw();
    });
    const steps = checkbox(logarithmic(), (on) => Object.assign(changed, { logarithmic: on }));
    // Translators: followed by a menu of parameters, such as "Gravity".
    const vary = tr("Vary");
    // Translators: "From" and "To" are the ends of a range of numbers.
    const from = tr("From");
    return html`<div class="row trial-form" role="group" aria-label=${tr("Sweep")} @keydown=${onEnter(start)}>
      ${labelled(vary, parameter)}${labelled(from, box("first"))}${labelled(tr("To"), box("last"))}
      ${labelled(tr("Trials"), box("count"))}
      <label class="labelled">${steps}${tr("Logarithmic steps")}</label>
      ${button(tr("Start sweep"), start, "primary")}
    </div>`;
  });
  return host;
}

// The forms that start a sweep and add a column. Their boxes keep what is typed until it is sent.

import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import type { Client } from "../lab/client";
import type { Command } from "../lab/protocol";
import { onEnter } from "../ui/keys";
import { labelled, type Option, select } from "../ui/widgets";

/** Says whether the command was taken. */
type Submit = (command: Command) => boolean;

function box(label: string, name: string, value = "", hint = "") {
  const input = html`<input type="text" name=${name} value=${value} placeholder=${hint} autocomplete="off"
    autocapitalize="off" spellcheck="false" inputmode=${name === "count" ? "numeric" : nothing}>`;
  return labelled(label, input);
}

function form(
  name: string,
  fields: unknown,
  verb: string,
  send: (boxes: HTMLInputElement[]) => void,
) {
  const submit = ({ currentTarget }: Event) =>
    send([...((currentTarget as Element).closest(".trial-form")?.querySelectorAll("input") ?? [])]);
  return html`<div class="row trial-form" role="group" aria-label=${name} @keydown=${onEnter(submit)}>
    ${fields}<button type="button" class="primary" @click=${submit}>${verb}</button>
  </div>`;
}

export function columnForm({ language: { tr } }: Client, submit: Submit) {
  const fields = html`${box(tr("Formula"), "formula", "", "2h/t^2")}${box(tr("Name"), "name")}${box(tr("Unit"), "unit")}
    <span class="muted">${tr("A formula uses the symbols in the headings. Without one, you type the values.")}</span>`;
  return form(tr("New column"), fields, tr("Add"), (boxes) => {
    const [formula, name = "", unit] = boxes.map((each) => each.value);
    if (submit({ type: "trials.add_column", formula, name, unit }))
      for (const each of boxes) each.value = "";
  });
}

export function sweepForm(
  client: Client,
  chosen: string,
  choose: (name: string) => void,
  submit: Submit,
) {
  const { tr, plain, parseNumber } = client.language;
  const { sweepOffers = [], scene } = client.channels;
  const offer = sweepOffers.find(([name]) => name === chosen) ?? sweepOffers[0];
  if (!offer) return nothing;
  const [name, , first, last, count, logarithmic] = offer;
  const options = sweepOffers.map(([name, heading]): Option => [name, heading]);
  // Translators: followed by a menu of parameters, such as "Gravity".
  const parameter = labelled(tr("Vary"), select(options, name, choose));
  // Translators: "From" and "To" are the ends of a range of numbers.
  const range = html`${box(tr("From"), "first", plain(first))}${box(tr("To"), "last", plain(last))}
    ${box(tr("Trials"), "count", plain(count))}
    <label class="labelled"><input type="checkbox" ?checked=${logarithmic}>${tr("Logarithmic steps")}</label>`;
  // What the user has changed stays, until the parameter or its range is another.
  const fields = [parameter, keyed(String([scene?.name, name, offer.slice(2)]), range)];
  return form(tr("Sweep"), fields, tr("Start sweep"), (boxes) => {
    const [first, last, count] = boxes.map(({ value }) => parseNumber(value) ?? value);
    submit({ type: "trials.sweep", name, first, last, count, logarithmic: boxes[3]?.checked });
  });
}

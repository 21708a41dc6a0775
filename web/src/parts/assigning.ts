// The part of Share in which a teacher writes a question, locks or hides values and picks controls.

import { html, nothing, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import type { Client } from "../lab/client";
import type { Control, SceneInfo } from "../lab/protocol";
import { reasonByKeyIn } from "../language/reasons";
import { newId } from "../ui/dom";
import { sentence } from "../ui/format";
import { scroller, table, valueFrom } from "../ui/widgets";
import { extraControls, featuredControls } from "./sidebar";

type Column = "lock" | "hide" | "controls";

/** Gives the form's template, which `draw` draws again. All that is done in it is one step to undo. */
export function assigningForm(
  client: Client,
  scene: SceneInfo,
  draw: () => void,
): () => TemplateResult {
  const { tr, trc } = client.language;
  const taken = () => client.channels.settings?.assignment;
  const before = taken();
  const gesture = newId();
  let question = before?.question ?? "";
  let isChoosing = Boolean(before?.controls);
  let problem = "";
  const ticked: Record<Column, string[]> = {
    lock: before?.locked ?? [],
    hide: before?.hidden ?? [],
    controls: before?.controls ?? featuredControls(scene),
  };
  const extras = extraControls(client.language);
  const names = [...scene.controls.map(({ name }) => name), ...extras.map(([name]) => name)];

  function send(): void {
    const keys: Record<string, string> = {
      // Python locks a hidden value itself, and frees it when it is shown again.
      lock: ticked.lock.filter((name) => !taken()?.hidden.includes(name)).join(","),
      hide: ticked.hide.join(","),
      controls: isChoosing ? ticked.controls.join(",") : "usual",
    };
    // A ready lesson's own words stay out of its link, so that each reader gets them translated.
    if (question !== before?.question) keys.question = question;
    const result = client.call({ type: "assign", keys, gesture });
    problem = "error" in result ? sentence(reasonByKeyIn(client.language, result)) : "";
    if (!problem) [ticked.lock, ticked.hide] = [taken()?.locked ?? [], taken()?.hidden ?? []];
    draw();
  }

  function box(column: Column, name: string, label: string, disabled = false): TemplateResult {
    const isOn = ticked[column].includes(name);
    // Python locks a derived value with the one that it stands for, so they are freed together.
    const partner =
      column !== "controls" && scene.controls.find((each) => each.name === name)?.partner;
    const toggle = () => {
      ticked[column] = isOn
        ? ticked[column].filter((each) => each !== name && each !== partner)
        : names.filter((each) => each === name || ticked[column].includes(each));
      send();
    };
    return html`<label><input type="checkbox" value=${name} aria-label=${label}
      ?disabled=${disabled} .checked=${live(isOn)} @change=${toggle}></label>`;
  }

  const shown = (name: string, label: string) =>
    box("controls", name, tr("Show {label}", { label }), !taken() || !isChoosing);
  const row = ({ name, label, group }: Control) => {
    const isNamedTwice = scene.controls.filter((each) => each.label === label).length > 1;
    const full = isNamedTwice && group ? `${label} (${group})` : label;
    return [
      full,
      box("lock", name, tr("Lock {label}", { label: full }), taken()?.hidden.includes(name)),
      box("hide", name, tr("Hide {label}", { label: full })),
      shown(name, full),
    ];
  };
  const extraRow = ([name, label]: [string, string]) => {
    // The full page always has its measuring tools.
    const full = name === "measure" ? tr("{label} in an embed", { label }) : label;
    return [full, "", "", shown(name, full)];
  };
  const write = (event: Event) => {
    question = valueFrom(event);
    send();
  };
  const choose = () => {
    isChoosing = !isChoosing;
    send();
  };
  const header = ["", trc("verb", "Lock"), trc("verb", "Hide"), tr("Show its control")];

  return () => html`
    <summary>${before ? tr("Change the lesson") : tr("Set a question, and lock or hide values")}</summary>
    <label>
      ${tr("Question (plain text, up to {most} characters)", { most: scene.longestQuestion })}
      <textarea rows="4" class="words" aria-describedby=${gesture} aria-invalid=${Boolean(problem)}
        .value=${live(question)} @input=${write}></textarea>
    </label>
    <p class="problem" role="alert" id=${gesture}>${problem}</p>
    <label class="labelled">
      <input type="checkbox" ?disabled=${!taken()} .checked=${isChoosing} @change=${choose}>
      ${tr("Show only the controls that I choose")}
    </label>
    ${scroller(tr("Values to lock or hide"), table(header, [...scene.controls.map(row), ...extras.map(extraRow)]))}
    <p class="muted">${tr("A hidden value shows nowhere on the page or in its exports, but it can still be read from the link, the embed code and the set-up file.")}</p>
    <p class="muted">${tr("The motion is never hidden, so a release height or speed can be read off it.")}</p>
    ${before?.hidden.length ? html`<p class="muted">${tr("A value that you stop hiding goes back to its default.")}</p>` : nothing}`;
}

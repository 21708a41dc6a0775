// The boxes for the number that a lesson asks for, with how it was understood.

import { html, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import type { Client } from "../lab/client";
import type { Homework } from "../lab/protocol";
import { sentence } from "../ui/format";
import { valueFrom } from "../ui/widgets";

export function answerBoxes(client: Client, homework: Homework): TemplateResult {
  const { tr } = client.language;
  const { quantity, unit, typed, answer, problem } = homework;
  const box = (name: keyof typeof typed, label: string) => {
    const type = (event: Event) =>
      client.ask({ type: "homework.answer", ...typed, [name]: valueFrom(event) });
    return html`<input type="text" autocomplete="off" aria-label=${label}
      .value=${live(typed[name])} @input=${type}>`;
  };
  const asTyped = [typed.value, typed.uncertainty].filter(Boolean).join(" ± ");
  return html`
    <div class="row">${box("value", quantity)} ± ${box("uncertainty", tr("Uncertainty"))} ${unit}</div>
    <p role="status" class=${problem ? "problem" : "muted"}>${
      problem ? sentence(problem) : answer && tr("Read as {answer}.", { answer })
    }</p>
    <p class="written">${answer || asTyped}</p>`;
}

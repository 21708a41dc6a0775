// A slider beside a box for typing the number.

import { html, type TemplateResult } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { live } from "lit-html/directives/live.js";
import { ref } from "lit-html/directives/ref.js";
import type { NumberInput } from "../lab/protocol";
import { clamp } from "../ui/clamp";
import { roundStepBelow } from "../ui/format";
import type { FieldInfo } from "./field";

const SLIDER_STEPS = 100;
const SHOWN_DIGITS = 6;

export function numberField(info: FieldInfo, input: NumberInput): TemplateResult {
  const { field, value } = info;
  const { decimalSign, parseNumber } = info.language;
  const text = typeof value === "number" ? typable(value).replace(".", decimalSign) : "";
  const box = field.textBox(info, text, {
    placeholder: "–", // not set, or not the same for every ball
    // Phones have no minus sign on their decimal keypad.
    inputMode: input.low < 0 ? undefined : "decimal",
    // Python takes either decimal sign, but cannot know that "1,234" has one.
    read: (typed) => (decimalSign === "," ? (parseNumber(typed) ?? typed) : typed),
  });
  if (info.cell) return field.frame(info, "number", box);
  const entry = html`<span class="entry labelled">${box}<span class="unit muted">${info.unit}</span></span>`;
  return field.frame(info, "number", [entry, slider(info, input)]);
}

export function slider(info: FieldInfo, input: NumberInput): unknown {
  const value = typeof info.value === "number" ? info.value : undefined;
  const { tr, plain } = info.language;
  const [low, high] = info.settings.limits[info.name] ?? [input.low, input.high];
  const logarithmic = input.log && input.low > 0;
  const position = (number: number) => (logarithmic ? Math.log10(number) : number);
  const [from, to] = [position(low), position(high)];
  const step = input.whole ? 1 : roundStepBelow((to - from || 1) / SLIDER_STEPS);
  // The ends are whole steps from zero, so that the stops fall on round numbers.
  const stop = (steps: number) => Number((steps * step).toPrecision(12));
  info.field.slide = (at, gesture) => {
    const slid = logarithmic ? Number((10 ** at).toPrecision(3)) : at;
    info.field.send(info, clamp(input.whole ? Math.round(slid) : slid, low, high), gesture);
  };
  // Each field has a slider of its own, which listens for it alone.
  const range = html`<input type="range" ${ref(info.field.bindSlider)} ?disabled=${info.lock}
    aria-label=${tr("{label} slider", { label: info.label })}
    aria-valuetext=${value === undefined ? tr("not set") : `${plain(value)} ${info.unit}`.trim()}
    min=${stop(Math.floor(from / step + 1e-9))} max=${stop(Math.ceil(to / step - 1e-9))}
    step=${stop(1)} .value=${live(String(position(value ?? low)))}>`;
  return keyed(info.field, range);
}

function typable(value: number): string {
  const rounded = Number(value.toPrecision(SHOWN_DIGITS));
  return Math.abs(rounded) >= 1e6 ? rounded.toExponential().replace("+", "") : String(rounded);
}

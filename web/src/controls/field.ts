// What every control has in common: a label, a lock, typed text, and a place for a refusal.

import { html, nothing, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { onSlide } from "../input/gestures";
import type { Control, Result, Settings } from "../lab/protocol";
import type { Language } from "../language/language";
import { newId } from "../ui/dom";
import { sentence } from "../ui/format";
import { icon } from "../ui/icons";
import { valueFrom } from "../ui/widgets";

/** What a control is drawn from. */
export interface FieldInfo extends Control {
  field: Field;
  value: unknown;
  /** Set by a lesson. Python refuses the edit in any case. */
  lock: "locked" | "hidden" | undefined;
  /** In a table, whose headings stand for its label. */
  cell?: { tabIndex: number };
  settings: Settings;
  language: Language;
  /** Ask Python to take a value, and hear whether it did. */
  send(value: unknown, done: (result: Result) => void, gesture?: string): void;
}

interface BoxOptions {
  name?: string;
  placeholder?: string;
  inputMode?: "decimal";
  read?(typed: string): unknown;
}

/** The state of one control, which outlasts each drawing. */
export class Field {
  readonly id = newId();
  /** Whether the box of a menu has been opened. */
  isOpen = false;
  /** Hears of the slider's moves. */
  slide = (_position: number, _gesture: string): void => {};
  private shownText = "";
  private typed: string | undefined;
  private isEdited = false;
  private problem = "";

  constructor(readonly draw: () => void) {}

  readonly bindSlider = (slider?: Element): void => {
    if (slider) onSlide(slider as HTMLInputElement, (...move) => this.slide(...move), this.draw);
  };

  /** `content` has the part with this field's `id`, which the label names. */
  frame(info: FieldInfo, kind: string, content: unknown): TemplateResult {
    const { name, label, help, lock } = info;
    const { trc } = info.language;
    const badge = lock === "hidden" ? trc("value", "hidden") : trc("value", "locked");
    if (info.cell) {
      return html`<div class="field" data-name=${name} ?data-locked=${lock} title=${lock ? badge : nothing}>
        <label class="unseen" for=${this.id}>${label}${lock && `, ${badge}`}</label>
        ${lock === "hidden" ? html`<span class="lock">${badge}</span>` : [lock && icon("lock"), content]}
      </div>`;
    }
    return html`
      <div class="field ${kind}" title=${help} data-name=${name} ?data-locked=${lock}>
        <label for=${this.id}>${label}${lock && html`<span class="lock">${badge}</span>`}</label>
        ${lock === "hidden" ? nothing : [content, this.alert()]}
      </div>`;
  }

  /** Why the last value was refused. */
  alert(onlyIfAny = false): unknown {
    if (onlyIfAny && !this.problem) return nothing;
    return html`<p class="problem" role="alert" id="${this.id}-problem">${this.problem}</p>`;
  }

  /**
   * A box that sends its text. What is typed stays until it is taken, `text` changes or Escape is
   * pressed, so refused text can be mended. Without a `name`, the field's label names the box.
   */
  textBox(info: FieldInfo, text: string, options: BoxOptions): TemplateResult {
    const { name, placeholder, inputMode, read = (typed) => typed } = options;
    if (text !== this.shownText) this.restore();
    this.shownText = text;
    const type = (event: Event) => {
      [this.typed, this.isEdited] = [valueFrom(event), true];
    };
    const send = (event: Event) => {
      this.isEdited = false;
      this.send(info, read(valueFrom(event)));
    };
    const press = (event: KeyboardEvent) => {
      // Unchanged text fires no "change", but what it was refused for may have been mended.
      if (event.key === "Enter" && !this.isEdited && this.problem) send(event);
      if (event.key !== "Escape") return;
      this.restore();
      this.draw();
    };
    return html`<input type="text" autocomplete="off" autocapitalize="off" spellcheck="false"
      id=${name ? nothing : this.id} aria-label=${name ?? nothing} aria-description=${info.help}
      aria-describedby="${this.id}-problem" aria-invalid=${this.problem ? "true" : nothing}
      placeholder=${placeholder} inputmode=${inputMode ?? nothing} ?disabled=${info.lock}
      tabindex=${info.cell?.tabIndex ?? nothing} value=${text} .value=${live(this.typed ?? text)}
      @input=${type} @change=${send} @keydown=${press}>`;
  }

  send(info: FieldInfo, value: unknown, gesture?: string): void {
    const done = (result: Result) => {
      // The reply itself draws a value that was taken.
      if ("value" in result && this.typed === undefined && !this.problem) return;
      if ("value" in result) this.restore();
      else this.problem = sentence(result.labelled ?? result.error);
      this.draw();
    };
    info.send(value, done, gesture);
  }

  dropRefusedText(): void {
    if (this.problem) this.restore();
  }

  private restore(): void {
    [this.typed, this.problem] = [undefined, ""];
  }
}

// How far Python has got with starting, or why it could not.

import { html, nothing, render } from "lit-html";
import type { Client } from "../lab/client";
import { view } from "../lab/view";
import type { Language } from "../language/language";
import { reasonIn } from "../language/reasons";
import { el } from "../ui/dom";

export class Startup {
  readonly progress = el("div", { id: "loading", class: "row", role: "status", hidden: true });
  readonly failure = el("div", { class: "contents", role: "alert" });
  /** Lies over the canvas until there is a picture. */
  readonly standIn = el("div", { class: "stand-in" });
  private ended = false;
  private isLoaded = false;
  private readonly draw: () => void;

  constructor(private readonly client: Client) {
    const bar = ({ tr }: Language) => html`
      <span id="loading-label">${this.isLoaded ? tr("Starting Python") : tr("Loading Python")}</span>
      <progress id="loading-bar" aria-labelledby="loading-label" .value=${this.isLoaded ? 0.55 : 0.2}></progress>`;
    this.draw = view(client, this.progress, [], bar);
  }

  /** A set-up in words, a `poster` of it, both or neither. */
  describe(setup: string, poster?: HTMLElement): void {
    this.standIn.hidden = !setup && !poster;
    render([setup ? html`<p>${setup}</p>` : nothing, poster], this.standIn);
  }

  begin(): void {
    this.progress.hidden = this.ended;
  }

  loaded(): void {
    this.isLoaded = true;
    this.draw();
  }

  fail(reason: unknown): void {
    const words = (language: Language) => html`<div id="failure" class="failure column">
      <h2>${language.tr("Contact Lab could not start")}</h2><p>${reasonIn(language, reason)}</p></div>`;
    view(this.client, this.failure, [], words);
  }

  end(): void {
    this.progress.hidden = this.ended = true;
  }
}

// How far Python has got with starting, or why it could not.

import { html, nothing, render } from "lit-html";
import type { Client } from "../lab/client";
import { observed, view } from "../lab/view";
import { reasonIn } from "../language/reasons";
import { el } from "../ui/dom";

/** How full the bar is. It is not shown before the start. */
const SHARES = { waiting: 0, loading: 0.2, loaded: 0.55 };

export type Startup = ReturnType<typeof buildStartup>;

export function buildStartup(client: Client) {
  const progress = el("div", { id: "loading", class: "row", role: "status" });
  const failure = el("div", { class: "contents", role: "alert" });
  /** Lies over the canvas until there is a picture. */
  const standIn = el("div", { class: "stand-in" });
  const state = observed({ stage: "waiting" as keyof typeof SHARES, isOver: false }, () => draw());
  const draw = view(client, progress, [], ({ tr }) => {
    progress.hidden = state.stage === "waiting" || state.isOver;
    return html`<span id="loading-label">${state.stage === "loaded" ? tr("Starting Python") : tr("Loading Python")}</span>
      <progress id="loading-bar" aria-labelledby="loading-label" .value=${SHARES[state.stage]}></progress>`;
  });
  const fail = (reason: unknown) =>
    view(client, failure, [], ({ tr }) => {
      return html`<div id="failure" class="failure column"><h2>${tr("Contact Lab could not start")}</h2>
        <p>${reasonIn(client.language, reason)}</p></div>`;
    });
  void client.ready.catch(fail).finally(() => (state.isOver = true));

  /** A set-up in words, a `poster` of it, both or neither. */
  function describe(setup: string, poster?: HTMLElement): void {
    standIn.hidden = !setup && !poster;
    render([setup ? html`<p>${setup}</p>` : nothing, poster], standIn);
  }
  return { progress, failure, standIn, state, describe };
}

// The scene's presets and the user's kept set-ups as picture cards, with what the chosen one teaches.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { repeat } from "lit-html/directives/repeat.js";
import { openKeptSetups } from "../book/kept";
import type { Command, Result } from "../lab/protocol";
import { view } from "../lab/view";
import type { Workbench } from "../panels/panel";
import { el, newId } from "../ui/dom";
import { icon } from "../ui/icons";
import { button } from "../ui/widgets";
import { type Pictured, thumbnails } from "./thumbnails";

type Card = [id: string, title: string, picture: Pictured, opener: Command];

/** Without `hasGallery`, as in an embed, it is one row of the scene's own presets. */
export function buildPresets(bench: Workbench, hasGallery: boolean): HTMLElement {
  const { client } = bench;
  const host = el("div", { class: "presets" });
  const group = newId();
  const thumbnail = thumbnails(bench);
  let chosen: Card | undefined;

  function open(command: Command): void {
    const done = (result: Result) => {
      if ("error" in result) client.report(result);
      draw();
    };
    client.post(command, { done });
  }

  /** Only the shelf scrolls; `scrollIntoView` would move the page too. */
  function reveal(): void {
    const [card, shelf] = [host.querySelector("label:has(:checked)"), host.querySelector(".shelf")];
    if (!card || !shelf) return;
    const { offsetLeft: left, offsetWidth: width } = card as HTMLElement;
    const { scrollLeft, clientWidth } = shelf;
    if (left < scrollLeft || left + width > scrollLeft + clientWidth) {
      shelf.scrollLeft = left - (clientWidth - width) / 2;
    }
  }

  // Unlike "change", "click" also comes for the card that is chosen already, and runs it again.
  const card = ([id, title, picture, opener]: Card) => html`
    <label>
      <input type="radio" name=${group} value=${id} .checked=${live(id === chosen?.[0])} @click=${() => open(opener)}>
      ${thumbnail(picture)}<span>${title}</span>
    </label>`;
  const keep = () => client.whenReady(() => openKeptSetups(bench));

  const draw = view(client, host, ["scene", "settings", "keptSetups"], ({ tr }, channels) => {
    const { scene, settings, keptSetups = [] } = channels;
    const all: Card[] = [];
    for (const [preset, title] of scene?.presets ?? [])
      all.push([preset, title, { preset }, { type: "preset", preset }]);
    for (const [name, text] of keptSetups)
      all.push([`kept:${name}`, name, { text }, { type: "kept.open", name }]);
    const [own] = keptSetups.find(([, , isPresent]) => isPresent) ?? [];
    const before = chosen?.[0];
    chosen = all.find(([id]) => id === (own ? `kept:${own}` : settings?.preset));
    if (chosen?.[0] !== before) requestAnimationFrame(reveal);
    const shelf = html`<div class="shelf" role="radiogroup" aria-label=${tr("Presets")}>${repeat(all, ([id]) => id, card)}</div>`;
    const [, , picture] = chosen ?? all[0] ?? [];
    const gallery = () => html`
      <details>
        <summary class=${chosen ? "" : "changed"}>
          ${picture && thumbnail(picture)}
          <span><span class="muted">${tr("Presets")}</span><br>
            <strong>${chosen?.[1] ?? tr("Your own values")}</strong></span>
        </summary>
        ${shelf}
        ${button([icon("keep"), tr("Keep this set-up under a name")], keep, "quiet")}
      </details>`;
    return html`${hasGallery ? gallery() : shelf}<p class="remark muted">${settings?.remark || settings?.takeaway || nothing}</p>`;
  });
  return host;
}

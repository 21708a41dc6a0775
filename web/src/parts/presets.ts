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
import { type ThumbnailCommand, thumbnails } from "./thumbnails";

interface Card {
  id: string;
  title: string;
  picture: ThumbnailCommand;
  opener: Command;
}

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

  function cards(): Card[] {
    const { name: scene = "", presets = [] } = client.channels.scene ?? {};
    const picture = { type: "thumbnail", scene } as const;
    const ready = presets.map(([id, title]): Card => {
      const opener = { type: "preset", preset: id } as const;
      return { id, title, picture: { ...picture, preset: id }, opener };
    });
    const own = (client.channels.keptSetups?.setups ?? []).map(([title, text]): Card => {
      const opener = { type: "kept.open", name: title } as const;
      return { id: `kept:${title}`, title, picture: { ...picture, text }, opener };
    });
    return [...ready, ...own];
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
  const card = (each: Card) => html`
    <label>
      <input type="radio" name=${group} value=${each.id} .checked=${live(each === chosen)} @click=${() => open(each.opener)}>
      ${thumbnail(each.picture)}<span>${each.title}</span>
    </label>`;
  const keep = () => client.whenReady(() => openKeptSetups(bench));

  const draw = view(client, host, ["scene", "settings", "keptSetups"], ({ tr }) => {
    const { preset, remark, takeaway } = client.channels.settings ?? {};
    const all = cards();
    const before = chosen?.id;
    chosen =
      all.find(({ id }) => id === `kept:${client.channels.keptSetups?.chosen}`) ??
      all.find(({ id }) => id === preset);
    if (chosen?.id !== before) requestAnimationFrame(reveal);
    const shelf = html`
      <div class="shelf" role="radiogroup" aria-label=${tr("Presets")}>
        ${repeat(all, ({ id }) => id, card)}
      </div>`;
    const [pictured] = chosen ? [chosen] : all;
    const gallery = () => html`
      <details>
        <summary class=${chosen ? "" : "changed"}>
          ${pictured && thumbnail(pictured.picture)}
          <span class="muted">${tr("Presets")}</span>
          <strong>${chosen?.title ?? tr("Your own values")}</strong>
        </summary>
        ${shelf}
        ${button([icon("keep"), tr("Keep this set-up under a name")], keep, "quiet")}
      </details>`;
    return html`${hasGallery ? gallery() : shelf}<p class="remark muted">${remark || takeaway || nothing}</p>`;
  });
  return host;
}

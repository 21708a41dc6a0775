// The scene's presets and the user's kept set-ups as picture cards, with what the chosen one teaches.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { repeat } from "lit-html/directives/repeat.js";
import { KeptSetups } from "../lab/kept-setups";
import type { Result, ThumbnailCommand } from "../lab/protocol";
import { view } from "../lab/view";
import type { Workbench } from "../panels/panel";
import { el, newId } from "../ui/dom";
import { icon } from "../ui/icons";
import { button } from "../ui/widgets";
import { openKeeping } from "./keeping";
import { Thumbnails } from "./thumbnails";

interface Card {
  id: string;
  title: string;
  picture: ThumbnailCommand;
  open(): void;
}

/** Without `keeping`, as in an embed, it is one row of the scene's own presets. */
export function buildPresets(bench: Workbench, keeping: boolean): HTMLElement {
  const { client, storage, signal } = bench;
  const host = el("div", { class: "presets" });
  const group = newId();
  const thumbnails = new Thumbnails(bench);
  /** The values of the kept set-ups that were opened or saved here, by their names. */
  const recognised = new Map<string, string>();
  const presentValues = () => JSON.stringify(client.channels.settings?.values);
  const kept = () => new KeptSetups(storage, client.channels.scene?.name ?? "");
  let chosen: Card | undefined;

  function recognise(name?: string): void {
    if (name) recognised.set(name, presentValues());
    draw();
  }

  function openPreset(preset: string): void {
    const done = (result: Result) => {
      if ("error" in result) client.report(result);
      draw();
    };
    client.post({ type: "preset", preset }, { done });
  }

  function openKept(name: string, text: string): void {
    const done = (result: Result) => {
      recognise("value" in result ? name : undefined);
      if ("value" in result) return;
      const { tr } = client.language;
      const reason = result.labelled ?? result.error;
      const error = tr("{name} was not opened: {reason}", { name, reason });
      client.report({ ...result, error, labelled: error });
    };
    client.post({ type: "open_text", text }, { done });
  }

  function cards(): Card[] {
    const { name: scene = "", presets = [] } = client.channels.scene ?? {};
    const picture = { type: "thumbnail", scene } as const;
    const ready = presets.map(({ id, title }) => {
      return { id, title, picture: { ...picture, preset: id }, open: () => openPreset(id) };
    });
    const own = (keeping ? kept().names() : []).map((title) => {
      const text = kept().text(title) ?? "";
      return {
        id: `kept:${title}`,
        title,
        picture: { ...picture, text },
        open: () => openKept(title, text),
      };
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
      <input type="radio" name=${group} value=${each.id} .checked=${live(each === chosen)} @click=${each.open}>
      ${thumbnails.canvas(each.picture)}<span>${each.title}</span>
    </label>`;
  const keep = () => client.whenReady(() => openKeeping(bench, kept(), recognise));

  const draw = view(client, host, ["scene", "settings"], () => {
    const { tr } = client.language;
    const { preset, remark, takeaway } = client.channels.settings ?? {};
    const all = cards();
    const before = chosen?.id;
    chosen =
      all.find(({ title, picture }) => picture.text && recognised.get(title) === presentValues()) ??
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
          ${pictured && thumbnails.canvas(pictured.picture)}
          <span class="muted">${tr("Presets")}</span>
          <strong>${chosen?.title ?? tr("Your own values")}</strong>
        </summary>
        ${shelf}
        ${button([icon("keep"), tr("Keep this set-up under a name")], keep, "quiet")}
      </details>`;
    return html`${keeping ? gallery() : shelf}<p class="remark">${remark || takeaway || nothing}</p>`;
  });
  if (keeping) storage.onChangeElsewhere(draw, signal);
  return host;
}

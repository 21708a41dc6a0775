// The scene switcher, the page's own buttons, and the menu of what is seldom needed.

import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { bookButton } from "../book/parts";
import { observed, view } from "../lab/view";
import type { Workbench } from "../panels/panel";
import { el } from "../ui/dom";
import { type Icon, icon } from "../ui/icons";
import { button, iconButton, select, valueFrom } from "../ui/widgets";
import { openAbout } from "./about";
import { openLessons } from "./lessons";
import { isProjecting, projectorSwitch } from "./projector";
import { openShare } from "./share";

/** Tabs, or on a phone a menu. */
function sceneSwitcher({ client, languages: { previews }, notices }: Workbench) {
  const { tr } = client.language;
  const current = client.channels.scene?.name ?? "";
  const scenes = Object.entries(previews).map(
    ([name, { scene }]) => [name, scene?.title ?? name] as const,
  );
  const open = (scene: string) => {
    notices.clear();
    client.post({ type: "scene", scene });
    if (!client.started && previews[scene]) client.show(previews[scene]);
  };
  const tab = ([name, title]: readonly [string, string]) =>
    html`<button type="button" aria-current=${name === current} @click=${() => open(name)}>${title}</button>`;
  return html`<nav id="scenes" aria-label=${tr("Scenes")}>
    ${select(scenes, current, open, tr("Scenes"))}${scenes.map(tab)}</nav>`;
}

function languageMenu({ client, languages }: Workbench) {
  const { code, tr } = client.language;
  const option = ([value, name]: [string, string]) =>
    html`<option value=${value} lang=${value} translate="no" .selected=${live(value === code)}>${name}</option>`;
  const choose = (event: Event) => {
    const chosen = valueFrom(event);
    (event.target as HTMLSelectElement).value = code; // the next language may fail to load
    languages.choose(chosen);
  };
  return html`<label>${icon("language")}
    <select id="language" aria-label=${tr("Language")} @change=${choose}>
      ${Object.entries(languages.names).map(option)}
    </select></label>`;
}

export function buildMasthead(
  bench: Workbench,
  undo: HTMLElement,
  sound: HTMLElement,
  licences?: () => Node | undefined,
): HTMLElement {
  const { client, theme } = bench;
  const host = el("div", { class: "contents" });
  const project = projectorSwitch(bench);
  const lessons = () => openLessons(bench);
  const share = () => client.whenReady(() => openShare(bench));

  // A popover would do this by itself, but not in the oldest browsers that run the lab.
  const menu = observed({ isOpen: false }, () => draw());
  const closeMenu = () => {
    host.querySelector<HTMLElement>("#menu-button")?.focus();
    menu.isOpen = false;
  };
  for (const type of ["pointerdown", "focusin"]) {
    bench.app.addEventListener(type, ({ target }) => {
      if (menu.isOpen && !(target as Element).closest("#menu, #menu-button")) menu.isOpen = false;
    });
  }
  host.addEventListener("keydown", ({ key }) => menu.isOpen && key === "Escape" && closeMenu());

  function item(name: Icon, label: string, action: () => void, pressed?: boolean) {
    const choose = () => {
      closeMenu();
      action();
    };
    return iconButton(name, label, choose, { pressed });
  }

  const draw = view(client, host, ["scene", "book"], ({ tr }) => {
    return html`
      ${sceneSwitcher(bench)}
      <div id="page-buttons">
        ${undo}
        ${button(tr("Lessons"), lessons, "wide-only")}
        ${button(tr("Share"), share, "wide-only")}
        ${bookButton(bench)}
        <button type="button" id="menu-button" class="icon" title=${tr("Menu")} aria-label=${tr("Menu")}
          aria-expanded=${menu.isOpen} aria-controls="menu" @click=${() => (menu.isOpen = !menu.isOpen)}>${icon("menu")}</button>
        <div id="menu" ?hidden=${!menu.isOpen}>
          <div class="narrow-only">
            ${item("lessons", tr("Lessons"), lessons)}${item("share", tr("Share"), share)}
          </div>
          ${item("projector", tr("Projector mode"), project, isProjecting())}
          ${item("theme", tr("Light or dark"), () => theme.choose(theme.isDark ? "light" : "dark"))}
          ${sound}
          ${item("about", tr("About and keys"), () => openAbout(bench, licences?.()))}
          ${languageMenu(bench)}
        </div>
      </div>`;
  });
  theme.onChange(draw);
  return host;
}

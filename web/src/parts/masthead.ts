// The scene switcher and the page's own buttons.

import { html } from "lit-html";
import type { Reply } from "../lab/protocol";
import { view } from "../lab/view";
import type { Workbench } from "../panels/panel";
import { el } from "../ui/dom";
import { button, iconButton } from "../ui/widgets";
import { openAbout } from "./about";
import { languageMenu } from "./language-menu";
import { openLessons } from "./lessons";
import { isProjecting, projectorSwitch } from "./projector";
import { openShare } from "./share";

export function buildMasthead(
  bench: Workbench,
  undo: HTMLElement,
  licences?: () => Node | undefined,
): HTMLElement {
  const { client, languages, notices, theme } = bench;
  const host = el("div", { class: "contents" });
  const project = projectorSwitch(bench);
  const tab = ([scene, preview]: [string, Reply]) => {
    const open = () => {
      notices.clear();
      client.post({ type: "scene", scene });
      if (!client.started) client.show(preview);
    };
    return html`<button type="button" aria-current=${scene === client.channels.scene?.name}
      @click=${open}>${preview.scene?.title}</button>`;
  };
  const draw = view(client, host, ["scene"], () => {
    const { tr } = client.language;
    return html`
      <nav id="scenes" aria-label=${tr("Scenes")}>${Object.entries(languages.previews).map(tab)}</nav>
      <div id="page-buttons">
        ${undo}
        ${button(tr("Lessons"), () => openLessons(bench))}
        ${button(tr("Share"), () => client.whenReady(() => openShare(bench)))}
        ${iconButton("projector", tr("Projector mode"), project, { pressed: isProjecting() })}
        ${languageMenu(bench)}
        ${iconButton("theme", tr("Light or dark"), () => theme.choose(theme.isDark ? "light" : "dark"))}
        ${iconButton("about", tr("About and keys"), () => openAbout(bench, licences?.()))}
      </div>`;
  });
  theme.onChange(draw);
  return host;
}

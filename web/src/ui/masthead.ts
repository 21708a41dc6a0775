// The scene switcher and the page's own buttons; and, in an embed, the way out to the full lab.

import type { Stage } from "../draw/stage";
import { currentLink } from "../lab/address";
import type { Lab } from "../lab/lab";
import type { Reply } from "../lab/protocol";
import { openAbout } from "./about";
import { button, byId, el } from "./dom";
import { iconButton, setIcon } from "./icons";
import { clearNotice, showNotice } from "./notices";
import { openShare } from "./share";
import { isDark, setTheme } from "./theme";

export function buildMasthead(lab: Lab, stage: Stage, previews: Record<string, Reply>): void {
  for (const [scene, preview] of Object.entries(previews)) {
    const choose = () => {
      clearNotice();
      lab.post({ type: "scene", scene });
      if (!lab.started) lab.show(preview);
    };
    const tab = byId("scenes").appendChild(button(preview.scene?.title, choose));
    lab.on("scene", ({ name }) => tab.setAttribute("aria-current", String(name === scene)));
  }
  byId("page-buttons").append(
    button("Share", () => lab.ready.then(() => openShare(lab, stage), clearNotice)),
    iconButton("theme", "Light or dark", () => setTheme(isDark() ? "light" : "dark")),
    iconButton("about", "About and keys", openAbout),
  );
}

export function ownPageLink(lab: Lab): HTMLElement {
  const href = location.href.replace(/embed(=[^&]*)?(?=&|$)/i, "embed=0");
  const link = el("a", { class: "icon", href, target: "_blank", rel: "noopener" });
  setIcon(link, "open", "Open on its own");
  link.addEventListener("click", (event) => {
    event.preventDefault();
    const address = (lab.started && currentLink(lab)) || href;
    // A sandbox may forbid new windows, and never lets one open a file.
    const sandboxedFile =
      location.protocol === "file:" && window.origin === "null" && isSandboxed();
    if (!sandboxedFile && window.open(address, "_blank")) return;
    const box = el("input", { readonly: true, value: address, "aria-label": "Address" });
    showNotice("This frame cannot open a tab. Copy the address into one:", box);
    box.select();
  });
  return link;
}

function isSandboxed(): boolean {
  try {
    return document.cookie === undefined;
  } catch {
    return true;
  }
}

// An embed's way out to the full lab.

import { html, type TemplateResult } from "lit-html";
import { type Link, writeLink } from "../lab/link";
import { currentFragment } from "../lab/opening";
import type { Workbench } from "../panels/panel";
import { el } from "../ui/dom";
import { icon } from "../ui/icons";

export function ownPageLink(bench: Workbench, first: Link): TemplateResult {
  const { client, languages, notices, pageAddress } = bench;
  const { tr } = client.language;
  const href = pageAddress + writeLink({ ...first, page: languages.linkKey });
  const open = (event: Event) => {
    event.preventDefault();
    const address = client.started
      ? pageAddress + currentFragment(client, languages.linkKey)
      : href;
    // A sandbox may forbid new windows, and never lets one open a file.
    const sandboxedFile =
      location.protocol === "file:" && window.origin === "null" && isSandboxed();
    if (!sandboxedFile && window.open(address, "_blank")) return;
    const box = el("input", { readonly: true, value: address, "aria-label": tr("Address") });
    notices.show(tr("This frame cannot open a tab. Copy the address into one:"), box);
    box.select();
  };
  const label = tr("Open on its own");
  return html`<a class="icon" href=${href} target="_blank" rel="noopener" title=${label}
    aria-label=${label} @click=${open}>${icon("open")}</a>`;
}

function isSandboxed(): boolean {
  try {
    return document.cookie === undefined;
  } catch {
    return true;
  }
}

// Text and addresses to pass on: by the clipboard, or by a camera.

import { html, type TemplateResult } from "lit-html";
import type { Language } from "../language/language";
import type * as QrCode from "../lazy/qr-code";
import { importBundle } from "../runtime/payloads";
import { el, parseSvg } from "./dom";
import { button } from "./widgets";

/** Text in a box, with a button that copies it. */
export function copyable(
  { tr }: Language,
  label: string,
  action: string,
  text: string,
): TemplateResult {
  const outcome = el("span", { role: "status", class: "muted" });
  const copy = async () => {
    outcome.parentElement?.parentElement?.querySelector("textarea")?.select();
    // The clipboard's own interface is missing on plain http, and refused in most frames.
    const copied = await (navigator.clipboard?.writeText(text) ?? Promise.reject()).then(
      () => true,
      () => document.execCommand("copy"),
    );
    outcome.textContent = copied ? tr("Copied.") : tr("Selected: copy it with Ctrl+C.");
  };
  return html`<div>
    <textarea readonly rows="2" spellcheck="false" aria-label=${label} .value=${text}></textarea>
    <div class="row">${button(action, copy, "primary")}${outcome}</div>
  </div>`;
}

/** A link to a file on this computer is of no use to others. */
export function localAddressRemark({ tr }: Language, address: string): TemplateResult {
  return html`<p class="muted" ?hidden=${!address.startsWith("file:")}>${tr("This address is a file on your computer. For other people, put the file on a web site and share from there, or send them a set-up file.")}</p>`;
}

/** Gives the function that draws a link's code, unless that has over `longest` characters. */
export async function qrCodes(longest: number) {
  const bundle = await importBundle<typeof QrCode>("qr-code").catch(() => undefined);
  return ({ tr }: Language, link: string): Element | undefined => {
    if (!bundle || link.length > longest) return undefined;
    const code = parseSvg(bundle.renderSVG(link, { border: 2 }));
    // A longer text has more squares, and each must stay large enough to scan.
    code.setAttribute("width", `${Math.max(7, 0.42 * Math.sqrt(link.length))}em`);
    code.setAttribute("role", "img");
    code.setAttribute("aria-label", tr("The link as a QR code"));
    return code;
  };
}

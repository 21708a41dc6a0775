// Files going to and from the user's disk.

import { html } from "lit-html";
import { type DialogHost, showDialog } from "./dialog";
import { el } from "./dom";

/** Long enough for any browser to have begun the download. */
const KEEP_URL_MS = 30_000;

/** A sandbox drops a download without a word. From inside, a frame can seldom tell if it is one. */
function mayBeDropped(): boolean {
  if (window.parent === window) return false;
  const frame = window.frameElement as HTMLIFrameElement | null;
  return !frame || (frame.hasAttribute("sandbox") && !frame.sandbox.contains("allow-downloads"));
}

async function offerToCopy(
  host: DialogHost,
  name: string,
  content: Blob,
  address: string,
): Promise<void> {
  const copy =
    content.type === "image/png"
      ? html`<img src=${address} alt=${name} width="240">`
      : html`<textarea readonly rows="6" aria-label=${name} .value=${await content.text()}></textarea>`;
  const { tr } = host.client.language;
  const advice = tr(
    "If {name} did not arrive, the page around this frame forbids downloads. Copy it from here, or open the lab in a tab of its own.",
    { name },
  );
  showDialog(host, tr("Saving from a frame"), [], () => html`<p>${advice}</p>${copy}`, {
    over: true,
  });
}

export function download(host: DialogHost, name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
  if (mayBeDropped()) void offerToCopy(host, name, content, href);
}

/** A command that was refused gives no `text`, and then nothing is saved. */
export function downloadJson(host: DialogHost, stem: string, text: string | undefined): void {
  if (text) download(host, `${stem}.json`, new Blob([text], { type: "application/json" }));
}

export function chooseFile(
  accept: string,
  onChosen: (file: File, ...others: File[]) => void,
  multiple = false,
): void {
  // iOS may lose the event of an input that is not in the document.
  const input = document.body.appendChild(
    el("input", { type: "file", accept, multiple, hidden: true }),
  );
  input.addEventListener("cancel", () => input.remove());
  input.addEventListener("change", () => {
    input.remove();
    const [file, ...others] = input.files ?? [];
    if (file) onChosen(file, ...others);
  });
  input.click();
}

// The sheet's picture and conditions, which are those of its trials, and the link back to them.

import { html, nothing } from "lit-html";
import { writeLink } from "../lab/link";
import type { SheetSetup } from "../lab/protocol";
import type * as QrCode from "../lazy/qr-code";
import type { Workbench } from "../panels/panel";
import { importBundle } from "../runtime/payloads";
import { parseSvg } from "../ui/dom";
import { row } from "../ui/readouts";

const PICTURE_SIZE: [number, number] = [480, 300];
/** Characters. A longer address gives a code too fine to scan at the size that it is printed. */
const LONGEST_CODED = 800;

function qrCode(bundle: typeof QrCode, text: string, label: string): Element | undefined {
  if (text.length > LONGEST_CODED) return undefined;
  const code = parseSvg(bundle.renderSVG(text, { border: 0 }));
  // A longer text has more squares, and each must stay large enough to scan.
  code.setAttribute("width", `${Math.max(6.5, 0.4 * Math.sqrt(text.length))}em`);
  code.setAttribute("role", "img");
  code.setAttribute("aria-label", label);
  return code;
}

/** In a PDF, a link to the printed page's own address would be taken for one within the PDF. */
const asAnotherPage = (address: string) => address + (address.includes("?") ? "&" : "?");

/** Gives the function that gives the parts. `draw` is called when they have changed. */
export async function setupOnPaper(
  { client, languages, pageAddress }: Workbench,
  draw: () => void,
) {
  await client.ready;
  const bundle = await importBundle<typeof QrCode>("qr-code").catch(() => undefined);

  function partsOf({ conditions, link, other }: SheetSetup) {
    const { tr } = client.language;
    const svg = client.ask({ type: "picture", theme: "light", size: PICTURE_SIZE, text: other });
    const fragment = writeLink({ ...link, page: { paused: "1", ...languages.linkKey } });
    const href = asAnotherPage(pageAddress) + fragment;
    const tells = client.channels.settings?.assignment?.hidden.some((name) => name in link.values);
    return {
      picture: svg && parseSvg(svg),
      conditions: html`<dl>${conditions.map((each) => row(...each))}</dl>
        <div class="link-back">
          <a href=${href} target="_blank">${tr("Reopen this set-up")}</a>
          ${bundle && qrCode(bundle, href, tr("The link as a QR code"))}
        </div>`,
      address: tells ? nothing : html`<p class="sheet-address">${href}</p>`,
    };
  }

  let shown = "";
  let parts: Partial<ReturnType<typeof partsOf>> = {};
  function update(): boolean {
    const setup = client.ask({ type: "book.sheet" });
    if (!setup || JSON.stringify(setup) === shown) return false;
    shown = JSON.stringify(setup);
    parts = partsOf(setup);
    return true;
  }
  update();

  let contents = client.channels.book?.contents;
  return () => {
    // Python is asked only once the reply that is being drawn has been read.
    if (contents !== client.channels.book?.contents) queueMicrotask(() => update() && draw());
    contents = client.channels.book?.contents;
    return parts;
  };
}

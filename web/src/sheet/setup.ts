// The sheet's picture and conditions, which are those of its trials, and the link back to them.

import { html } from "lit-html";
import { writeLink } from "../lab/link";
import type { SheetSetup } from "../lab/protocol";
import type { Workbench } from "../panels/panel";
import { qrCodes } from "../ui/copying";
import { parseSvg } from "../ui/dom";
import { row } from "../ui/readouts";

const PICTURE_SIZE: [number, number] = [480, 300];
/** Characters. A longer address gives a code too fine to scan at the size that it is printed. */
const LONGEST_CODED = 800;

/** In a PDF, a link to the printed page's own address would be taken for one within the PDF. */
const asAnotherPage = (address: string) => address + (address.includes("?") ? "&" : "?");

/** Gives the function that gives the parts. `draw` is called when they have changed. */
export async function setupOnPaper(
  { client, languages, pageAddress }: Workbench,
  draw: () => void,
) {
  await client.ready;
  const qrCode = await qrCodes(LONGEST_CODED);

  function partsOf({ conditions, link, other }: SheetSetup) {
    const { tr } = client.language;
    const svg = client.ask({ type: "picture", theme: "light", size: PICTURE_SIZE, text: other });
    const fragment = writeLink({ ...link, page: { paused: "1", ...languages.linkKey } });
    const href = asAnotherPage(pageAddress) + fragment;
    return {
      picture: svg && parseSvg(svg),
      conditions: html`<dl>${conditions.map((each) => row(...each))}</dl>
        <div class="link-back">
          <a href=${href} target="_blank">${tr("Reopen this set-up")}</a>
          ${qrCode(client.language, href)}
        </div>`,
      address: html`<p class="sheet-address">${href}</p>`,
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

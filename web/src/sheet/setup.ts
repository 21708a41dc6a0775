// The sheet's picture and conditions, which are those of its trials, and the link back to them.

import { html } from "lit-html";
import { writeLink } from "../lab/link";
import type { Result, SheetSetup } from "../lab/protocol";
import type { Workbench } from "../panels/panel";
import { qrCodes } from "../ui/copying";
import { parseSvg } from "../ui/dom";
import { row } from "../ui/readouts";

const PICTURE_SIZE: [number, number] = [480, 300];
/** Characters. A longer address gives a code too fine to scan at the size that it is printed. */
const LONGEST_CODED = 800;

/** In a PDF, a link to the printed page's own address would be taken for one within the PDF. */
const asAnotherPage = (address: string) => address + (address.includes("?") ? "&" : "?");

/** Trials may still be coming in, so the conditions follow the book until `signal` aborts. */
export async function setupOnPaper(bench: Workbench, draw: () => void, signal: AbortSignal) {
  const { client, languages, pageAddress } = bench;
  const [qrCode] = await Promise.all([qrCodes(LONGEST_CODED), client.ready]);
  const { tr } = client.language;
  let setup = client.ask({ type: "book.sheet" }) as SheetSetup;
  let contents = client.channels.book?.contents;
  const done = (result: Result) => {
    if ("value" in result) setup = result.value as SheetSetup;
    draw();
  };
  client.onFrame(() => {
    if (contents !== client.channels.book?.contents) client.post({ type: "book.sheet" }, { done });
    contents = client.channels.book?.contents;
  }, signal);

  const svg = client.ask({
    type: "picture",
    theme: "light",
    size: PICTURE_SIZE,
    text: setup.other,
  });
  const fragment = writeLink({ ...setup.link, page: { paused: "1", ...languages.linkKey } });
  const href = asAnotherPage(pageAddress) + fragment;
  const code = qrCode(client.language, href);
  return {
    picture: svg && parseSvg(svg),
    conditions: () => html`<dl>${setup.conditions.map((each) => row(...each))}</dl>
      <div class="link-back spread">
        <a href=${href} target="_blank">${tr("Reopen this set-up")}</a>${code}
      </div>`,
    address: html`<p class="sheet-address">${href}</p>`,
  };
}

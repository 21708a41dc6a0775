import { html } from "lit-html";
import type { Language } from "../language/language";
import type { Workbench } from "../panels/panel";
import { showDialog } from "../ui/dialog";
import { scroller, table } from "../ui/widgets";

const keys = ({ tr, trc }: Language) => [
  [trc("key", "Space"), tr("Grab or release")],
  [trc("key", "Arrows"), tr("Move what is held (further with Shift), or turn a 3D view")],
  [trc("key", "Escape"), trc("let go of what is held", "Release")],
  ["N, P", tr("Choose the next or previous thing to grab")],
  ["+, −", tr("Zoom a 3D view")],
  ["K", tr("Play or pause")],
  [trc("key", "Full stop"), tr("Step")],
  [trc("key", "J, Shift+J"), tr("Take the tape or the probe to the next or previous point")],
  ["S", tr("Start or stop the stopwatch")],
  [trc("key", "Ctrl+Z, Ctrl+Y"), tr("Undo and redo, wherever the focus is")],
];

export function openAbout(bench: Workbench, licences: Node | undefined): void {
  const { client } = bench;
  const { tr, trc } = client.language;
  const header = [trc("of a keyboard", "Key"), trc("what a key does", "Does")];
  const content = html`
    <p>${tr("All the physics here is Python, running in this page. The page is one file and never uses the network. Its energy ledger is never corrected: Charts shows the error as it is.")}</p>
    <p>${tr("The translations were made by a language model, and have not been reviewed by native speakers.")}</p>
    <h3>${tr("Keys, with the scene focused")}</h3>
    <div class="worded">${table(header, keys(client.language))}</div>
    <details>
      <summary>${tr("Licences of the software in this file")}</summary>
      ${scroller(tr("Licences"), html`<div lang="en">${licences}</div>`)}
    </details>`;
  showDialog(bench, tr("About Contact Lab"), [], () => content);
}

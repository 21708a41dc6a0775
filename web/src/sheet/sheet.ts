// The sheet that a student hands in. The dialog that shows it is also what is printed.

import { currentFragment } from "../lab/opening";
import { view } from "../lab/view";
import type * as QrCode from "../lazy/qr-code";
import type { Workbench } from "../panels/panel";
import { importBundle } from "../runtime/payloads";
import { startTrials, trialsOnPaper } from "../trials/paper";
import { openDialog } from "../ui/dialog";
import { button, type Child, el, parseSvg } from "../ui/dom";

const PICTURE_SIZE: [number, number] = [480, 300];
/** Characters. A longer address gives a code too fine to scan at the size that it is printed. */
const LONGEST_CODED = 800;
const NAME_KEY = "contact-lab:sheet:name";

/** A box whose text is kept in the browser. Paper gets a paragraph, which has room for all of it. */
function keptText(
  { storage, client }: Workbench,
  key: string,
  box: HTMLInputElement | HTMLTextAreaElement,
): HTMLElement[] {
  box.value = storage.get(key) ?? "";
  const written = el("p", { class: "written" }, box.value);
  const problem = el("p", { class: "problem", role: "status" });
  const unstored = client.language.tr(
    "This browser stores nothing here, so print the sheet before you close the page.",
  );
  box.addEventListener("input", () => {
    written.textContent = box.value;
    problem.textContent = storage.set(key, box.value) ? "" : unstored;
  });
  return [box, written, problem];
}

async function qrCode(text: string, label: string): Promise<Element | undefined> {
  if (text.length > LONGEST_CODED) return undefined;
  const bundle = await importBundle<typeof QrCode>("qr-code").catch(() => undefined);
  const code = bundle && parseSvg(bundle.renderSVG(text, { border: 0 }));
  // A longer text has more squares, and each must stay large enough to scan.
  code?.setAttribute("width", `${Math.max(6.5, 0.4 * Math.sqrt(text.length))}em`);
  code?.setAttribute("role", "img");
  code?.setAttribute("aria-label", label);
  return code;
}

/** The link that reopens the set-up, and its address unless that spells out a hidden value. */
async function linkBack({ client, languages, pageAddress }: Workbench) {
  const { tr } = client.language;
  const href = pageAddress + currentFragment(client, { paused: "1", ...languages.linkKey });
  const linked = client.ask({ type: "link" })?.values ?? {};
  const tells = client.channels.settings?.assignment?.hidden.some((name) => name in linked);
  const anchor = el("a", { href, target: "_blank" }, tr("Reopen this set-up"));
  const code = await qrCode(href, tr("The link as a QR code"));
  return {
    link: el("div", { class: "link-back" }, anchor, code),
    address: !tells && el("p", { class: "sheet-address" }, href),
  };
}

export async function openSheet(bench: Workbench): Promise<void> {
  const { app, client } = bench;
  await client.ready;
  const closed = new AbortController();
  const [, { link, address }] = await Promise.all([
    startTrials(client, closed.signal),
    linkBack(bench),
  ]);
  const { scene, settings } = client.channels;
  const picture = client.ask({ type: "picture", theme: "light", size: PICTURE_SIZE });
  const values = client.ask({ type: "summary" });
  if (!scene || !picture || !values || app.querySelector("dialog[open]")) return;
  const { tr, code } = client.language;
  const assignment = settings?.assignment;

  const part = (name: string, title: string, ...content: Child[]) =>
    el("div", { class: `sheet-${name}` }, el("h4", {}, title), ...content);
  const name = el("input", { type: "text", autocomplete: "name", "aria-label": tr("Name") });
  const conclusion = el("textarea", { rows: 5, class: "words", "aria-label": tr("Conclusion") });
  const conclusionKey = `contact-lab:sheet:conclusion:${scene.name}:${assignment?.key ?? ""}`;
  const rows = values.map(([label, text]) =>
    el("div", {}, el("dt", {}, label), el("dd", {}, text)),
  );

  const trials = el("div");
  const noTrials = () => tr("No trials have been recorded.");
  view(client, trials, ["trials"], () => trialsOnPaper(client) ?? noTrials(), closed.signal);

  // As a `lab` of its own it has the light colours, whatever the page's theme.
  const sheet = el(
    "article",
    { class: "sheet lab" },
    el(
      "div",
      { class: "sheet-head" },
      el(
        "div",
        {},
        el("h3", {}, assignment?.title || scene.title),
        el("p", {}, `Contact Lab · ${new Date().toLocaleDateString(code, { dateStyle: "long" })}`),
      ),
      part("name", tr("Name"), ...keptText(bench, NAME_KEY, name)),
    ),
    assignment?.question && part("question", tr("Question"), el("p", {}, assignment.question)),
    el(
      "div",
      { class: "sheet-scene" },
      parseSvg(picture),
      part("setup", tr("Set-up"), el("dl", {}, ...rows), link),
    ),
    part("trials", tr("Trials"), trials),
    part("conclusion", tr("Conclusion"), ...keptText(bench, conclusionKey, conclusion)),
    address,
  );
  const printing = el(
    "div",
    { class: "row" },
    button(tr("Print or save as PDF"), () => print(), { class: "primary" }),
    el("span", { class: "muted" }, tr("Your name and your conclusion stay in this browser.")),
  );
  const dialog = openDialog(bench, tr("Sheet to hand in"), sheet, printing);
  dialog.classList.add("with-sheet");
  dialog.addEventListener("close", () => closed.abort());
  name.focus();
}

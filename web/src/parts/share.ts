// The Share dialog: link, embed code, set-up files and exports.

import { html, nothing } from "lit-html";
import { chooseAndOpenFile } from "../book/files";
import { layoutOf, usualHeight } from "../lab/layout";
import type { PageKeys } from "../lab/link";
import { currentFragment, speedKey } from "../lab/opening";
import { observed } from "../lab/view";
import { embeddableCharts } from "../panels/charts";
import type { Workbench } from "../panels/panel";
import { openSheet } from "../sheet/sheet";
import { copyable, localAddressRemark } from "../ui/copying";
import { showDialog } from "../ui/dialog";
import { el } from "../ui/dom";
import { downloadJson } from "../ui/files";
import { button, checkbox, checklist } from "../ui/widgets";
import { openLessonEditor } from "./assigning";
import { exportButtons } from "./exports";
import { extraControls, featuredControls } from "./sidebar";

/** The <iframe> that shows the present set-up with `controls` and `charts`. */
function embedCode(bench: Workbench, page: PageKeys, controls: string[], charts: string[]): string {
  const { scene, settings } = bench.client.channels;
  const keys: PageKeys = { ...page, embed: "1", controls: controls.join(",") || "none" };
  if (charts.length) keys.charts = charts.join(",");
  return el("iframe", {
    src: bench.pageAddress + currentFragment(bench.client, keys),
    title: `Contact Lab: ${scene?.title}`,
    width: "100%",
    height: usualHeight(layoutOf(keys), settings?.assignment?.question),
    style: "border:0",
    loading: "lazy",
    sandbox: "allow-scripts allow-popups allow-popups-to-escape-sandbox",
  }).outerHTML;
}

export function openShare(bench: Workbench): void {
  const { client, pageAddress } = bench;
  const { scene, settings } = client.channels;
  if (!scene) return;
  const { language } = client;
  const { tr } = language;
  const exports = exportButtons(bench);
  const usual = { controls: featuredControls(scene), charts: [] as string[] };
  const chosen = observed({ ...usual, inLanguage: Boolean(bench.languages.asked) }, () => draw());
  function choices(key: keyof typeof usual, title: string, options: [string, string][]) {
    return checklist(title, options, chosen[key], (name, on) => {
      const names = options.map(([each]) => each);
      chosen[key] = names.filter((each) => (each === name ? on : chosen[key].includes(each)));
    });
  }
  const parameters = scene.controls.map(({ name, label }): [string, string] => [name, label]);
  const save = () => downloadJson(bench, `${scene.name}-setup`, client.ask({ type: "save" }));
  const setLesson = () => void openLessonEditor(bench, { type: "lesson.from_present" });
  const remark = (isShown: unknown, text: string) =>
    isShown ? html`<p class="muted">${text}</p>` : nothing;

  const template = () => {
    const assignment = client.channels.settings?.assignment;
    const page: PageKeys = {
      ...speedKey(client),
      ...(chosen.inLanguage && { lang: language.code }),
      ...(assignment?.question && { paused: "1" }), // a student predicts before anything moves
    };
    const code = embedCode(bench, page, assignment?.controls ?? chosen.controls, chosen.charts);
    return html`
      ${remark(settings?.functions.length, tr("Your own Python function is left out: links and files never hold code."))}
      <div class="row" ?hidden=${Boolean(assignment)}>${button(tr("Set a lesson with it…"), setLesson)}</div>
      <h3>${tr("Link to this set-up")}</h3>
      ${copyable(language, tr("Link"), tr("Copy link"), pageAddress + currentFragment(client, page))}
      <label class="labelled">${checkbox(chosen.inLanguage, (on) => (chosen.inLanguage = on))}${tr("Always open in this language")}</label>
      ${localAddressRemark(language, pageAddress)}
      <h3>${tr("Embed in a page")}</h3>
      <details>
        <summary>${tr("Choose its controls and charts")}</summary>
        ${assignment?.controls ? nothing : choices("controls", tr("Controls"), [...extraControls(language), ...parameters])}
        ${choices("charts", tr("Charts"), embeddableCharts(scene, language))}
      </details>
      ${copyable(language, tr("Embed code"), tr("Copy embed code"), code)}
      <h3>${tr("Set-up file")}</h3>
      <div class="row">${button(tr("Save set-up"), save)}${button(tr("Open set-up…"), () => chooseAndOpenFile(bench))}</div>
      <h3>${tr("Export")}</h3>
      ${exports(language)}
      <div class="row">${button(tr("Sheet to hand in…"), () => openSheet(bench))}</div>`;
  };
  const { draw } = showDialog(bench, tr("Share"), [], template);
}

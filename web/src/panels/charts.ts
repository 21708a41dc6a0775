// The Charts panel: the ledger, time charts, the scene's own figures, and the phase plot.

import { html, noChange, render } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { figureCards, ledgerCard } from "../charts/figures";
import type { Range } from "../charts/ranges";
import { type Charted, runChart } from "../charts/run-chart";
import { refusal } from "../lab/client";
import type { FlatColumn, SceneInfo } from "../lab/protocol";
import { view } from "../lab/view";
import type { Language } from "../language/language";
import { exportButtons } from "../parts/exports";
import { el, parseSvg } from "../ui/dom";
import { button, checklist, labelled, type Option, select } from "../ui/widgets";
import type { Panel, Workbench } from "./panel";

const SPANS = [1, 5, 20, 90];
const DEFAULT_SPAN = 5;
/** The share of the width that stays clear ahead of the present. */
const LEAD = 0.04;
/** While the scene runs the plots take turns, and each is drawn once in at least so many frames. */
const PLOT_FRAMES = 8;

/** The names that `charts=` takes, besides any column's, in the order that the panel shows them. */
export function embeddableCharts(scene: SceneInfo, { tr }: Language): [string, string][] {
  return [
    ["figures", tr("The scene's own figures")],
    ...scene.charts.map(({ id, title }): [string, string] => [id, title]),
    ["bars", tr("Energy ledger")],
    ["phase", tr("Phase plot")],
  ];
}

function familyLabel({ name, family, label }: FlatColumn): string {
  return name === family ? label : label.replace(/ \d+$/, "");
}

/** One chart for each unit among the columns. */
function byUnit(chosen: FlatColumn[]): Charted[] {
  return [...new Set(chosen.map(({ unit }) => unit))].map((unit) => {
    const columns = chosen.filter((column) => column.unit === unit);
    return { title: [...new Set(columns.map(familyLabel))].join(", "), columns };
  });
}

/** With `only`, just those charts are shown, without the toolbar. */
export function chartsPanel(bench: Workbench, only?: string[]): Panel {
  const { client, histories, signal } = bench;
  const { live } = histories;
  const cards = el("div", { class: "cards" });
  /** What the user has chosen in one scene: further columns, and those of each phase plot. */
  let choices = { scene: "", families: [] as string[], phases: new Map<string, string>() };
  let span = DEFAULT_SPAN;
  let zoomed: Range | undefined;
  let open = false;
  let run = { edition: 0, revision: 0 };
  let turn = 0;

  const names = (scene: SceneInfo) =>
    only ?? embeddableCharts(scene, client.language).map(([name]) => name);

  function zoom(window: Range | undefined): void {
    zoomed = window;
    drawTools();
    drawBody();
    refresh(true);
  }

  function chart(charted: Charted) {
    const { start = 0, lastMotion = 0 } = client.channels.timeline ?? {};
    // The window stops where the motion stopped, so that a ball at rest keeps its bounces in view.
    const end = Math.max(lastMotion + LEAD * span, start + span);
    return runChart(bench, charted, zoomed ?? [end - span, end], run.revision, zoom);
  }

  /** It is named "phase", or "phase:ACROSS:UP". */
  function phasePlot(name: string, scene: SceneInfo) {
    const { tr, trc } = client.language;
    const [, ...given] = (choices.phases.get(name) ?? name).split(":");
    const axes = given.length ? given : scene.phase;
    const [across, up] = axes.map(
      (axis) => live.named(axis)[0] ?? (given.length ? undefined : live.columns[0]),
    );
    if (!across || !up || axes.length > 2) return undefined;
    const options = live.columns.map(({ name, label }): Option => [name, label]);
    const choose = (x: string, y: string) => {
      choices.phases.set(name, `phase:${x}:${y}`);
      refresh(true);
    };
    const acrossMenu = select(options, across.name, (x) => choose(x, up.name));
    const upMenu = select(options, up.name, (y) => choose(across.name, y));
    const menus = html`<div class="row">
      ${labelled(trc("axis of a chart", "Across"), acrossMenu)}
      ${labelled(trc("axis of a chart", "Up"), upMenu)}
    </div>`;
    // Drawing a menu again would undo a choice that is half made.
    return html`<div class="with-menus">
      ${chart({ title: tr("Phase plot"), across, columns: [up], quantity: up.label })}
      ${guard([across, up], () => menus)}
    </div>`;
  }

  /** One of the scene's own, a phase plot, or else a column's. */
  function chartNamed(name: string, scene: SceneInfo) {
    if (/^phase(:|$)/.test(name)) return phasePlot(name, scene);
    const own = scene.charts.find(({ id }) => id === name);
    if (!own) return byUnit(live.named(name)).map(chart)[0];
    const [across] = own.across === "time" ? [] : live.named(own.across);
    return chart({ ...own, across, columns: own.columns.flatMap((each) => live.named(each)) });
  }

  function refuse(name: string, scene: SceneInfo): void {
    const { tr } = client.language;
    const known = embeddableCharts(scene, client.language).map(([each]) => each);
    const slots = { known: known.join(", "), name };
    client.report(refusal(tr("In the link, charts must be columns or {known}, not {name}", slots)));
  }

  function columnsCard({ tr }: Language) {
    const families = new Map(live.columns.slice(1).map((each) => [each.family, familyLabel(each)]));
    const tick = (family: string, on: boolean) => {
      const others = choices.families.filter((each) => each !== family);
      choices.families = on ? [...others, family] : others;
      refresh(true);
    };
    return html`<details class="card">
      <summary>${tr("Chart other columns")}</summary>
      ${checklist(tr("Columns"), [...families], choices.families, tick)}
    </details>`;
  }

  function refresh(atOnce: boolean): void {
    const { language, channels } = client;
    const { scene, timeline, ledger, settings } = channels;
    if (!open || !scene || !timeline || !live.columns.length) return;
    if (choices.scene !== scene.name)
      choices = { scene: scene.name, families: [], phases: new Map() };
    if (live.edition !== run.edition) {
      // A zoom outlasts a restart, and an edit in mid-run, but not the run of a new set-up.
      const isSame = run.revision === settings?.revision;
      run = { edition: live.edition, revision: settings?.revision ?? 0 };
      zoom(isSame ? zoomed : undefined);
      return;
    }
    const chosen = byUnit(live.columns.filter(({ family }) => choices.families.includes(family)));
    const shown = [...names(scene), ...chosen];
    turn = (turn + 1) % Math.max(PLOT_FRAMES, shown.length);
    const card = (item: string | Charted, index: number) => {
      if (item === "bars") return guard([ledger], () => ledger && ledgerCard(ledger, language));
      if (item === "figures") return figureCards(bench, channels.figures);
      if (!atOnce && client.running && index !== turn) return noChange;
      if (typeof item !== "string") return chart(item);
      return chartNamed(item, scene) ?? guard([scene], () => refuse(item, scene));
    };
    const more = only ? [] : guard([live.columns, choices.families], () => columnsCard(language));
    render([shown.map(card), more], cards);
  }

  /** Python draws a figure's charts for paper, and the full lab's if they have no run to show yet. */
  const onPaper = el("div", { class: "paper-charts" });
  function print(): void {
    const { scene, timeline } = client.channels;
    if (!open || !scene || (!only && timeline?.end)) return;
    const named = names(scene).map((name) => choices.phases.get(name) ?? name);
    const result = client.call({ type: "chart_pictures", charts: [...named, ...choices.families] });
    if ("value" in result) onPaper.replaceChildren(...result.value.map(parseSvg));
  }
  addEventListener("beforeprint", print, { signal });
  addEventListener("afterprint", () => onPaper.replaceChildren(), { signal });

  const resetButton = ({ tr }: Language) =>
    zoomed && button(tr("Reset zoom"), () => zoom(undefined));

  const exports = exportButtons(bench);
  function body(language: Language) {
    const { tr } = language;
    if (only) return html`${onPaper}${cards}${resetButton(language)}`;
    return html`${onPaper}${cards}
      <p class="muted">${tr("Point at a chart or touch it to read it. Drag with the mouse, or pinch, to zoom.")}</p>
      ${exports(language)}`;
  }

  function tools(language: Language) {
    const { tr, trc } = language;
    const keep = () => client.post({ type: "ghost", keep: true });
    const clear = () => {
      toolbar.querySelector("button")?.focus();
      client.post({ type: "ghost", keep: false });
    };
    const spans = SPANS.map((seconds): Option => [String(seconds), `${seconds} s`]);
    const chooseSpan = (seconds: string) => {
      span = Number(seconds);
      zoom(undefined);
    };
    const purpose = tr("Keep this run, then change a parameter to compare the two");
    return html`<button type="button" title=${purpose} @click=${keep}>${tr("Keep as ghost")}</button>
      ${client.channels.ghost && button(tr("Clear ghost"), clear)}
      ${labelled(trc("stretch of time", "Show"), select(spans, String(span), chooseSpan))}
      ${resetButton(language)}`;
  }

  const [element, toolbar] = [el("div"), el("div", { class: "row" })];
  const drawBody = view(client, element, [], body);
  const drawTools = view(client, toolbar, ["ghost"], tools);
  client.onFrame(() => refresh(false));

  function setOpen(isOpen: boolean): void {
    open = isOpen;
    histories.watch(element, isOpen);
  }
  return { element, toolbar: only ? undefined : toolbar, setOpen };
}

// The Charts panel: the ledger, time charts, the scene's own figures, and the phase plot.

import { html, nothing } from "lit-html";
import { Figures } from "../charts/figures";
import type { RunHistory } from "../charts/history";
import { ledgerCard } from "../charts/ledger";
import type { Range } from "../charts/ranges";
import { type Charted, type RunChart, runChart } from "../charts/run-chart";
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

/** One of the scene's own, or else a column's. */
function chartNamed(name: string, scene: SceneInfo, live: RunHistory): Charted | undefined {
  const chart = scene.charts.find(({ id }) => id === name);
  if (!chart) return byUnit(live.named(name))[0];
  const [across] = chart.across === "time" ? [] : live.named(chart.across);
  return { ...chart, across, columns: chart.columns.flatMap((each) => live.named(each)) };
}

/** With `only`, just those charts are shown, without the toolbar. */
export function chartsPanel(bench: Workbench, only?: string[]): Panel {
  const { client, histories, signal } = bench;
  const { live } = histories;
  const [figures, ledger] = [new Figures(bench), ledgerCard(client)];
  let cards: unknown[] = [];
  const charts: RunChart[] = [];
  /** What the user has chosen in one scene: further columns, and those of each phase plot. */
  let choices = { scene: "", families: [] as string[], phases: new Map<string, string>() };
  let built: { scene: SceneInfo; labels: string } | undefined;
  let span = DEFAULT_SPAN;
  let zoomed: Range | undefined;
  let open = false;
  let run = { edition: 0, revision: 0 };
  let turn = 0;

  const names = (scene: SceneInfo) =>
    only ?? embeddableCharts(scene, client.language).map(([name]) => name);

  function zoom(window: Range | undefined): void {
    zoomed = window;
    draw();
    refresh(true);
  }

  function rebuild(): void {
    built = undefined;
    refresh(true);
  }

  function plot(charted: Charted): HTMLElement {
    const chart = runChart(bench, charted, zoom);
    charts.push(chart);
    return chart.plot.element;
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
      rebuild();
    };
    return html`<div class="with-menus">
      ${plot({ title: tr("Phase plot"), across, columns: [up], quantity: up.label })}
      <div class="row">
        ${labelled(
          trc("axis of a chart", "Across"),
          select(options, across.name, (x) => choose(x, up.name)),
        )}
        ${labelled(
          trc("axis of a chart", "Up"),
          select(options, up.name, (y) => choose(across.name, y)),
        )}
      </div>
    </div>`;
  }

  function card(name: string, scene: SceneInfo) {
    if (name === "bars") return ledger;
    if (name === "figures") return figures.element;
    const charted = chartNamed(name, scene, live);
    const made = /^phase(:|$)/.test(name) ? phasePlot(name, scene) : charted && plot(charted);
    if (made) return made;
    const { tr } = client.language;
    const known = embeddableCharts(scene, client.language).map(([each]) => each);
    const slots = { known: known.join(", "), name };
    client.report(refusal(tr("In the link, charts must be columns or {known}, not {name}", slots)));
    return nothing;
  }

  function build(scene: SceneInfo): void {
    if (choices.scene !== scene.name)
      choices = { scene: scene.name, families: [], phases: new Map() };
    for (const chart of charts.splice(0)) chart.plot.destroy();
    const chosen = live.columns.filter(({ family }) => choices.families.includes(family));
    cards = [...names(scene).map((name) => card(name, scene)), ...byUnit(chosen).map(plot)];
    draw();
  }

  /** A zoom outlasts a restart, and an edit in mid-run, but not the run of a new set-up. */
  function resetStaleZoom(): void {
    if (live.edition === run.edition) return;
    const before = run.revision;
    run = { edition: live.edition, revision: client.channels.settings?.revision ?? 0 };
    if (run.revision === before) return;
    for (const { plot } of charts) if (zoomed || plot.options.isPlane) plot.zoom();
  }

  function refresh(atOnce: boolean): void {
    const { scene, timeline } = client.channels;
    if (!open || !scene || !timeline || !live.columns.length) return;
    const labels = String(live.columns.map(({ label }) => label));
    const isStale = built?.scene !== scene || built.labels !== labels;
    built = { scene, labels };
    if (isStale) build(scene);
    resetStaleZoom();
    figures.show(client.channels.figures ?? []);
    // The window stops where the motion stopped, so that a ball at rest keeps its bounces in view.
    const end = Math.max(timeline.lastMotion + LEAD * span, timeline.start + span);
    turn = (turn + 1) % Math.max(PLOT_FRAMES, charts.length);
    const due = atOnce || isStale || !client.running ? charts : charts.slice(turn, turn + 1);
    for (const chart of due) chart.update(zoomed ?? [end - span, end]);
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

  const exports = only ? undefined : exportButtons(bench);
  function body(language: Language) {
    const { tr } = language;
    if (only) return html`${onPaper}<div class="cards">${cards}</div>${resetButton(language)}`;
    const families = new Map(live.columns.slice(1).map((each) => [each.family, familyLabel(each)]));
    const tick = (family: string, on: boolean) => {
      const others = choices.families.filter((each) => each !== family);
      choices.families = on ? [...others, family] : others;
      rebuild();
    };
    return html`${onPaper}
      <div class="cards">
        ${cards}
        <details class="card">
          <summary>${tr("Chart other columns")}</summary>
          ${checklist(tr("Columns"), [...families], choices.families, tick)}
        </details>
      </div>
      <p class="muted">${tr("Point at a chart or touch it to read it. Drag with the mouse, or pinch, to zoom.")}</p>
      ${exports}`;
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
  function draw(): void {
    drawBody();
    drawTools();
  }
  client.onFrame(() => refresh(false));

  function setOpen(isOpen: boolean): void {
    open = isOpen;
    histories.watch(element, isOpen);
  }
  return { element, toolbar: only ? undefined : toolbar, setOpen };
}

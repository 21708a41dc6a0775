// The Charts panel: the ledger, time charts, the scene's own figures, and the phase plot.

import { html } from "lit-html";
import type { Card, Sources } from "../charts/cards";
import { Figures } from "../charts/figures";
import { ledgerCard } from "../charts/ledger";
import { pathChart, phasePlot } from "../charts/path-chart";
import type { Range } from "../charts/ranges";
import { timeChart } from "../charts/time-chart";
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
/** While the scene runs, a plot is drawn once in so many frames, which is less often if they are slow. */
const PLOT_FRAMES = 8;

/** The names that `charts=` takes, besides any column's, in the order that the panel shows them. */
export function embeddableCharts(
  scene: SceneInfo,
  { tr }: Language,
): [name: string, label: string][] {
  return [
    ["figures", tr("The scene's own figures")],
    ...scene.charts.map(({ id, title }): [string, string] => [id, title]),
    ["bars", tr("Energy ledger")],
    ["phase", tr("Phase plot")],
  ];
}

function sceneFigures(sources: Sources): Card {
  const { client, signal } = sources;
  const figures = new Figures(sources);
  const show = () => figures.show(client.channels.figures ?? []);
  client.onFrame(show, signal);
  show();
  return { element: figures.element };
}

/** `phases` holds the two columns of each phase plot, by its name, as the user has left them. */
function makeCard(
  sources: Sources,
  scene: SceneInfo,
  name: string,
  phases: Record<string, string[]>,
): Card | undefined {
  const { live } = sources.histories;
  if (name === "bars") return ledgerCard(sources);
  if (name === "figures") return sceneFigures(sources);
  const [kind, ...axes] = name.split(":");
  if (name === "phase" || (kind === "phase" && axes.length === 2)) {
    phases[name] ??= axes.length ? axes : [...scene.phase];
    const areKnown = axes.every((axis) => live.named(axis).length);
    return areKnown ? phasePlot(sources, phases[name]) : undefined;
  }
  const chart = scene.charts.find(({ id }) => id === name);
  const columns = (chart?.columns ?? [name]).flatMap((each) => live.named(each));
  const [across] = chart && chart.across !== "time" ? live.named(chart.across) : [];
  if (chart && across) return pathChart(sources, chart.title, across, columns, chart.quantity);
  return columns[0] && timeChart(sources, chart?.title ?? familyLabel(columns[0]), columns);
}

function familyLabel({ name, family, label }: FlatColumn): string {
  return name === family ? label : label.replace(/ \d+$/, "");
}

/** One chart for each unit among the columns of `families`. */
function columnCharts(sources: Sources, families: string[]): Card[] {
  const chosen = sources.histories.live.columns.filter(({ family }) => families.includes(family));
  return [...new Set(chosen.map(({ unit }) => unit))].map((unit) => {
    const columns = chosen.filter((column) => column.unit === unit);
    return timeChart(sources, [...new Set(columns.map(familyLabel))].join(", "), columns);
  });
}

/** With `only`, just those charts are shown, without the toolbar. */
export function chartsPanel(bench: Workbench, only?: string[]): Panel {
  const { client, histories } = bench;
  const { live, ghost } = histories;
  let cards: Card[] = [];
  let cardsLife = new AbortController();
  /** The cards that have yet to show the latest of the run. */
  let due: Card[] = [];
  /** What the user has chosen to chart in one scene. */
  let choices = { scene: "", phases: {} as Record<string, string[]>, families: [] as string[] };
  let span = DEFAULT_SPAN;
  let zoomed: Range | undefined;
  let open = false;
  let [built, drawn] = ["", ""];
  let run = { edition: 0, revision: 0 };
  let plotted = { framesSince: 0, measured: client.channels.measured };
  bench.signal.addEventListener("abort", () => cardsLife.abort());

  function zoom(window: Range | undefined): void {
    [zoomed, drawn] = [window, ""];
    draw();
    refresh();
  }

  function build(scene: SceneInfo): void {
    if (choices.scene !== scene.name) {
      choices = { scene: scene.name, phases: {}, families: [] };
    }
    cardsLife.abort();
    cardsLife = new AbortController();
    const sources: Sources = { ...bench, zoom, signal: cardsLife.signal };
    const offered = embeddableCharts(scene, client.language).map(([name]) => name);
    const named = (only ?? offered).flatMap((name) => {
      const card = makeCard(sources, scene, name, choices.phases);
      if (card) return card;
      const { tr } = client.language;
      const slots = { known: offered.join(", "), name };
      client.report(
        refusal(tr("In the link, charts must be columns or {known}, not {name}", slots)),
      );
      return [];
    });
    [cards, due, drawn] = [[...named, ...columnCharts(sources, choices.families)], [], ""];
    draw();
  }

  /** A zoom outlasts a restart, and an edit in mid-run, but not the run of a new set-up. */
  function resetStaleZoom(): void {
    const revision = client.channels.settings?.revision ?? 0;
    if (live.edition === run.edition) return;
    if (revision !== run.revision) {
      zoomed = undefined;
      for (const card of cards) card.resetZoom?.();
      draw();
    }
    run = { edition: live.edition, revision };
  }

  function refresh(): void {
    const { scene, timeline, measured } = client.channels;
    if (!open || !scene || !timeline || !live.columns.length) return;
    resetStaleZoom();
    const wanted = `${scene.name} ${client.language.code} ${live.columns.map(({ label }) => label)}`;
    if (built !== wanted) {
      built = wanted;
      build(scene);
    }
    // The window stops where the motion stopped, so that a ball at rest keeps its bounces in view.
    const end = Math.max(timeline.lastMotion + LEAD * span, timeline.start + span);
    const window = zoomed ?? [end - span, end];

    // While the scene runs the plots take turns, so that no frame has to draw them all.
    for (const card of due.splice(0, client.running ? 1 : due.length)) card.update?.(window);
    plotted.framesSince += 1;
    if (drawn && client.running && (plotted.framesSince < PLOT_FRAMES || due.length)) return;
    const shown = [window, live.span(...window), Math.min(timeline.time, window[1])];
    const editions = [live.edition, ghost.edition, ghost.times.length];
    const key = JSON.stringify([shown, timeline.released, editions]);
    if (key === drawn && measured === plotted.measured) return;
    due = cards.filter((card) => card.update);
    if (!(drawn && client.running)) for (const card of due.splice(0)) card.update?.(window);
    [drawn, plotted] = [key, { framesSince: 0, measured }];
  }

  function resetButton() {
    return zoomed && button(client.language.tr("Reset zoom"), () => zoom(undefined));
  }

  function columnChooser() {
    const { tr } = client.language;
    const families = new Map(live.columns.slice(1).map((each) => [each.family, familyLabel(each)]));
    const tick = (family: string, on: boolean) => {
      const others = choices.families.filter((each) => each !== family);
      [choices.families, built] = [on ? [...others, family] : others, ""];
      refresh();
    };
    return html`<details class="card">
      <summary>${tr("Chart other columns")}</summary>
      ${checklist(tr("Columns"), [...families], choices.families, tick)}
    </details>`;
  }

  /** Python draws a figure's charts for paper, and the full lab's if they have no run to show yet. */
  const onPaper = el("div", { class: "paper-charts" });
  function print(): void {
    const { scene, timeline } = client.channels;
    if (!open || !scene || (!only && timeline?.end)) return;
    const names = only ?? embeddableCharts(scene, client.language).map(([name]) => name);
    const charts = [...names, ...choices.families].map((name) => {
      const axes = choices.phases[name];
      return axes ? ["phase", ...axes].join(":") : name;
    });
    const result = client.call({ type: "chart_pictures", charts });
    if ("value" in result) onPaper.replaceChildren(...result.value.map(parseSvg));
  }
  const { signal } = bench;
  addEventListener("beforeprint", print, { signal });
  addEventListener("afterprint", () => onPaper.replaceChildren(), { signal });

  const exports = only ? undefined : exportButtons(bench);
  function body() {
    const { tr } = client.language;
    const elements = cards.map((card) => card.element);
    if (only) return html`${onPaper}<div class="cards">${elements}</div>${resetButton()}`;
    return html`${onPaper}<div class="cards">${elements}${columnChooser()}</div>
      <p class="muted">${tr("Point at a chart or touch it to read it. Drag with the mouse, or pinch, to zoom.")}</p>
      ${exports}`;
  }

  function tools() {
    const { tr, trc } = client.language;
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
      ${resetButton()}`;
  }

  const [element, toolbar] = [el("div"), el("div", { class: "row" })];
  const drawBody = view(client, element, [], body);
  const drawTools = view(client, toolbar, ["ghost"], tools);
  function draw(): void {
    drawBody();
    drawTools();
  }
  client.onFrame(refresh);

  const panel: Panel = {
    element,
    toolbar: only ? undefined : toolbar,
    setOpen(isOpen) {
      open = isOpen;
      histories.watch(panel, isOpen);
    },
  };
  return panel;
}

// The Charts panel: the ledger, time charts, the scene's own figures, and the phase plot.

import type { Card, Sources } from "../charts/cards";
import { energyBars } from "../charts/energy-bars";
import { Figures } from "../charts/figures";
import { phasePlot } from "../charts/phase-plot";
import type { Range } from "../charts/ranges";
import { timeChart } from "../charts/time-chart";
import { type Client, refusal } from "../lab/client";
import type { FlatColumn, SceneInfo } from "../lab/protocol";
import type { Language } from "../language/language";
import { exportButtons } from "../parts/exports";
import { button, checklist, el, labelled, select } from "../ui/dom";
import type { Panel, Workbench } from "./panel";

const SPANS = [1, 5, 20, 90];
const DEFAULT_SPAN = 5;
/** The share of the width that stays clear ahead of the present. */
const LEAD = 0.04;
/** While the scene runs, plots wait this long; and on a slow computer, for this many frames. */
const PLOT_MS = 100;
const PLOT_FRAMES = 8;
const LONGEST_PLOT_MS = 1000;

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
  const figures = new Figures(sources);
  const update = () => figures.show(sources.client.channels.figures ?? []);
  return { element: figures.element, update, everyFrame: true, destroy: () => figures.show([]) };
}

function makeCard(sources: Sources, scene: SceneInfo, name: string): Card | undefined {
  if (name === "bars") return energyBars(sources);
  if (name === "figures") return sceneFigures(sources);
  if (name === "phase") return phasePlot(sources, scene.phase);
  const { columns } = sources.histories.live;
  const chart = scene.charts.find(({ id }) => id === name);
  const families = chart?.columns ?? [name];
  const chosen = families.flatMap((family) => columns.filter((each) => each.family === family));
  return chosen[0] && timeChart(sources, chart?.title ?? familyLabel(chosen[0]), chosen);
}

function familyLabel({ name, family, label }: FlatColumn): string {
  return name === family ? label : label.replace(/ \d+$/, "");
}

/** With `only`, just those charts are shown, without the toolbar. */
export function chartsPanel(bench: Workbench, only?: string[]): Panel {
  const { client, histories } = bench;
  const { tr, trc } = client.language;
  const grid = el("div", { class: "cards" });
  const chooser = el("details", { class: "card" });
  let cards: Card[] = [];
  let ownCards: Card[] = [];
  let due: Card[] = [];
  let layout = "";
  let drawn = "";
  let span = DEFAULT_SPAN;
  let zoomed: Range | undefined;
  let open = false;

  const zoom = (window: Range | undefined) => {
    zoomed = window;
    unzoom.hidden = !window;
    drawn = "";
    refresh();
  };
  const sources: Sources = { ...bench, zoom };
  const unzoom = button(tr("Reset zoom"), () => zoom(undefined), { hidden: true });
  const discard = (old: Card[]) => {
    due = [];
    for (const card of old) {
      card.destroy();
      card.element.remove();
    }
  };

  function chartColumns(families: string[]): void {
    discard(ownCards);
    const chosen = histories.live.columns.filter(({ family }) => families.includes(family));
    ownCards = [...new Set(chosen.map(({ unit }) => unit))].map((unit) => {
      const columns = chosen.filter((column) => column.unit === unit);
      return timeChart(sources, [...new Set(columns.map(familyLabel))].join(", "), columns);
    });
    chooser.before(...ownCards.map((card) => card.element));
    drawn = "";
    refresh();
  }

  function build(scene: SceneInfo): void {
    discard([...cards, ...ownCards]);
    const offered = embeddableCharts(scene, client.language).map(([name]) => name);
    ownCards = [];
    cards = (only ?? offered).flatMap((name) => {
      const card = makeCard(sources, scene, name);
      const known = offered.join(", ");
      const error = tr("In the link, charts must be columns or {known}, not {name}", {
        known,
        name,
      });
      if (!card) client.report(refusal(error));
      return card ?? [];
    });
    const families = new Map(
      histories.live.columns.slice(1).map((c) => [c.family, familyLabel(c)]),
    );
    chooser.replaceChildren(
      el("summary", {}, tr("Chart other columns")),
      checklist(tr("Columns"), [...families], [], chartColumns),
    );
    grid.replaceChildren(...cards.map((card) => card.element), ...(only ? [] : [chooser]));
  }

  /** A zoom outlasts a restart, and an edit in mid-run, but not the run of a new set-up. */
  let run = { edition: 0, revision: 0 };
  function resetStaleZoom(): void {
    const present = {
      edition: histories.live.edition,
      revision: client.channels.settings?.revision ?? 0,
    };
    if (present.edition === run.edition) return;
    if (present.revision !== run.revision) {
      [zoomed, unzoom.hidden] = [undefined, true];
      for (const card of cards) card.resetZoom?.();
    }
    run = present;
  }

  let plotted = { time: 0, framesSince: 0, measured: client.channels.measured };
  function plotsMustWait(): boolean {
    const waited = performance.now() - plotted.time;
    plotted.framesSince += 1;
    return waited < PLOT_MS || (plotted.framesSince < PLOT_FRAMES && waited < LONGEST_PLOT_MS);
  }

  function refresh(): void {
    const { scene, timeline, measured } = client.channels;
    const { live, ghost } = histories;
    if (!open || !scene || !timeline || !live.columns.length) return;
    resetStaleZoom();
    const wanted = `${scene.name} ${live.columns.length}`;
    if (layout !== wanted) {
      [layout, drawn] = [wanted, ""];
      build(scene);
    }
    // The window stops where the motion stopped, so that a ball at rest keeps its bounces in view.
    const end = Math.max(timeline.lastMotion + LEAD * span, timeline.start + span);
    const window = zoomed ?? [end - span, end];
    for (const card of cards) if (card.everyFrame) card.update(window);

    // While the scene runs the plots take turns, so that no frame has to draw them all.
    for (const card of due.splice(0, client.running ? 1 : due.length)) card.update(window);
    if (drawn && client.running && (plotsMustWait() || due.length)) return;
    const shown = [window, live.span(...window), Math.min(timeline.time, window[1])];
    const editions = [live.edition, ghost.edition, ghost.times.length];
    const key = JSON.stringify([shown, timeline.released, editions]);
    if (key === drawn && measured === plotted.measured) return;
    due = [...cards, ...ownCards].filter((card) => !card.everyFrame);
    if (!(drawn && client.running)) for (const card of due.splice(0)) card.update(window);
    [drawn, plotted] = [key, { time: performance.now(), framesSince: 0, measured }];
  }
  client.onFrame(refresh);

  const spanMenu = select(
    SPANS.map((seconds) => [String(seconds), `${seconds} s`]),
    (seconds) => {
      span = Number(seconds);
      zoom(undefined);
    },
  );
  spanMenu.value = String(span);
  const help = el(
    "p",
    { class: "muted" },
    tr("Point at a chart or touch it to read it. Drag with the mouse, or pinch, to zoom."),
  );
  const toolbar = el(
    "div",
    { class: "row" },
    ...ghostButtons(client),
    labelled(trc("stretch of time", "Show"), spanMenu),
    unzoom,
  );

  const panel: Panel = {
    element: only ? el("div", {}, grid, unzoom) : el("div", {}, grid, help, exportButtons(bench)),
    toolbar: only ? undefined : toolbar,
    setOpen(isOpen) {
      open = isOpen;
      histories.watch(panel, isOpen);
    },
  };
  return panel;
}

function ghostButtons(client: Client): HTMLElement[] {
  const { tr } = client.language;
  const keep = button(tr("Keep as ghost"), () => client.post({ type: "ghost", keep: true }), {
    title: tr("Keep this run, then change a parameter to compare the two"),
  });
  const clear = button(tr("Clear ghost"), () => {
    keep.focus();
    client.post({ type: "ghost", keep: false });
  });
  client.on("ghost", (difference) => {
    clear.hidden = difference === null;
  });
  return [keep, clear];
}

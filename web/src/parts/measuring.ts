// Buttons that take out the tape, the stopwatch and the probe, and the controls of those that are
// out. Python draws the instruments themselves, with their readings, on the scene.

import { html, nothing } from "lit-html";
import { operate } from "../input/instruments";
import type { Client } from "../lab/client";
import type { StopwatchControls, Trigger } from "../lab/protocol";
import { view } from "../lab/view";
import type { Language } from "../language/language";
import { reasonIn } from "../language/reasons";
import type { Workbench } from "../panels/panel";
import { keepDrawn } from "../ui/canvas";
import { el } from "../ui/dom";
import { icon } from "../ui/icons";
import { button, iconButton, labelled, select } from "../ui/widgets";

type Say = (words: string) => void;
type Instrument = "tape" | "stopwatch" | "probe";

const CONFIRMATION_MS = 4000;
const COUNTS = Array.from({ length: 20 }, (_, index) => String(index + 1));

const instruments = ({ tr }: Language): [Instrument, string][] => [
  // Translators: a measuring tape.
  ["tape", tr("Tape")],
  ["stopwatch", tr("Stopwatch")],
  // Translators: the tool that reads time, height, speed and energy at a point of the trail.
  ["probe", tr("Probe")],
];

/** An embed has the buttons only if its `chosen` controls, or its lesson's, name them. */
export function buildToolbox(bench: Workbench, say: Say, chosen?: string[]): HTMLElement {
  const { client, notices, stage, theme, signal } = bench;
  const host = el("div", { class: "contents" });
  const tellSize = () => {
    const { width, height, ink } = stage.view;
    const size = { width: width / ink, height: height / ink };
    client.post({ type: "measure.canvas", ...size }, { merge: "canvas" });
  };
  const onResize = () => client.channels.measuring && tellSize();
  signal.addEventListener("abort", keepDrawn(stage.canvas, theme, onResize));

  let isOpen: boolean | undefined;
  /** What was pressed last, while Python's tools are loading. */
  const wanted = new Map<Instrument, boolean>();
  const isOut = (tool: Instrument) =>
    wanted.get(tool) ?? Boolean(client.channels.measuring?.[tool]);

  async function toggle(tool: Instrument): Promise<void> {
    const on = !isOut(tool);
    wanted.set(tool, on);
    draw();
    try {
      await client.loadTools();
      tellSize();
      client.ask({ type: "measure.show", tool, on });
      say(client.channels.measuring?.[tool] ?? "");
    } catch (error) {
      notices.show(reasonIn(client.language, error));
    }
    wanted.delete(tool);
    draw();
  }

  // Python's tool takes out the instruments that the book has, as soon as it gets any command.
  client.on("book", ({ kinds }) => {
    if (client.channels.measuring || !kinds.includes("instruments")) return;
    client.loadTools().then(tellSize, (error) => notices.show(reasonIn(client.language, error)));
  });

  const draw = view(client, host, ["measuring", "settings"], () => {
    const { tr } = client.language;
    const ofLesson = client.channels.settings?.assignment?.controls;
    const isNamed = [chosen, ofLesson].flat().includes("measure");
    if (chosen && !isNamed) return nothing;
    const all = instruments(client.language);
    const buttons = all.map(([tool, label]) =>
      iconButton(tool, label, () => toggle(tool), { pressed: isOut(tool) }),
    );
    if (all.some(([tool]) => isOut(tool))) isOpen ??= true;
    const isShown = isOpen ?? isNamed;
    const flip = () => {
      isOpen = !isShown;
      draw();
    };
    return html`
      <button type="button" id="measure" ?hidden=${chosen} aria-expanded=${isShown}
        aria-controls="instruments" @click=${flip}>${icon("tape")}${tr("Measure")}</button>
      <div id="instruments" role="group" aria-label=${tr("Measure")} ?hidden=${!isShown}>${buttons}</div>`;
  });
  return host;
}

/** Empty while no instrument is out. Only a lab that `hasTable` takes readings into it. */
export function buildInstrumentControls(
  { app, client }: Workbench,
  say: Say,
  hasTable: boolean,
): HTMLElement {
  let phase: string | undefined;
  client.on("stopwatch", (stopwatch) => {
    const words = client.channels.measuring?.stopwatch;
    if (words && stopwatch?.phase === "finished" && phase !== "finished") say(words);
    phase = stopwatch?.phase;
  });

  function stepper(tool: Instrument, label: string) {
    const { tr } = client.language;
    const [handle, back, on] =
      tool === "tape"
        ? ["measure.tape-end", tr("Tape to the previous point"), tr("Tape to the next point")]
        : ["measure.probe", tr("Probe to the previous point"), tr("Probe to the next point")];
    const jump = (by: number) => () => say(operate(client, { type: "measure.jump", handle, by }));
    return html`<span class="name" aria-hidden="true">${label}</span>
      ${iconButton("previous", back, jump(-1))}${iconButton("next", on, jump(1))}`;
  }

  let taken = "";
  let timer = 0;
  function take(tool: Instrument): void {
    taken = client.ask({ type: "trials.take", tool }) ?? "";
    say(taken);
    draw();
    clearTimeout(timer);
    timer = window.setTimeout(() => {
      taken = "";
      draw();
    }, CONFIRMATION_MS);
    // Where the page scrolls, the open table would come between this button and the controls.
    if (taken && app.offsetHeight <= innerHeight && app.offsetWidth > innerHeight)
      app.querySelector<HTMLElement>("[data-panel=trials][aria-expanded=false]")?.click();
  }

  function group([tool, label]: [Instrument, string]) {
    const { measuring, stopwatch } = client.channels;
    if (!measuring?.[tool]) return nothing;
    const isWatch = tool === "stopwatch" && stopwatch;
    const controls = isWatch ? stopwatchControls(client, stopwatch, say) : stepper(tool, label);
    return html`<div data-instrument=${tool} role="group" aria-label=${label}>
      <span class="unseen">${measuring[tool]}</span>${controls}
      ${hasTable ? button(client.language.tr("Add to table"), () => take(tool), "primary") : nothing}</div>`;
  }
  const host = el("div", { id: "measuring" });
  const draw = view(client, host, ["measuring", "stopwatch"], () => [
    instruments(client.language).map(group),
    taken ? html`<span class="taken" aria-hidden="true">${taken}</span>` : nothing,
  ]);
  return host;
}

function stopwatchControls(client: Client, reading: StopwatchControls, say: Say) {
  const { tr, trc } = client.language;
  const { start, stop, phase } = reading;
  const send = (type: "measure.press" | "measure.reset") => () => say(operate(client, { type }));

  function trigger(end: "start" | "stop", label: string, countLabel: string) {
    const [kind, nth] = reading[end];
    const change = (to: Trigger) =>
      client.ask({ type: "measure.triggers", start, stop, [end]: to });
    const kinds = reading.kinds.filter(([each]) => end === "start" || each !== "release");
    const counts = COUNTS.map((each) => [each, end === "stop" ? `+${each}` : each] as const);
    const count = select(counts, String(nth), (to) => change([kind, Number(to)]), countLabel);
    const menu = select(kinds, kind, (to) => change([to, nth]));
    return html`<span class="trigger" title=${countLabel}>${labelled(label, menu)}
      ${kind === "hand" || kind === "release" ? nothing : count}</span>`;
  }

  const press = html`<button type="button" class="press" aria-disabled=${phase === "waiting"}
    @click=${send("measure.press")}>${phase === "running" ? trc("stopwatch", "Stop") : trc("stopwatch", "Start")}</button>`;
  return [
    // Translators: "Start at" and "Stop at" stand before a menu: By hand, Release, Bounce, Apex.
    trigger("start", tr("Start at"), tr("Which one starts it, counted from the release")),
    trigger("stop", tr("Stop at"), tr("Which one stops it, counted from the start")),
    // One that starts and stops by itself has no use for buttons.
    start[0] === "hand" || stop[0] === "hand" ? press : nothing,
    start[0] === "hand" ? button(trc("stopwatch", "Reset"), send("measure.reset")) : nothing,
  ];
}

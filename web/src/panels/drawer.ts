// The row of instruments under the scene. One opens at a time, when it is asked for.

import { html } from "lit-html";
import { openFiles } from "../book/files";
import type { Client } from "../lab/client";
import { observed, view } from "../lab/view";
import { el } from "../ui/dom";
import { icon } from "../ui/icons";
import { iconButton } from "../ui/widgets";
import { chartsPanel } from "./charts";
import { checksPanel } from "./checks";
import { dataPanel } from "./data";
import { eventsPanel } from "./events";
import type { Panel, Workbench } from "./panel";
import { pythonPanel } from "./python";
import { sciencePanel } from "./science";
import { trialsPanel } from "./trials";

type PanelKind = [title: string, make: (bench: Workbench) => Panel, isWithheld?: boolean];

/** The others are under "More". */
const ALWAYS_IN_SIGHT = 3;

function panelKinds({ language: { tr }, channels }: Client): Record<string, PanelKind> {
  // A question asks the student to find the theory, and a lesson may leave measuring to them.
  const hasQuestion = Boolean(channels.settings?.assignment?.question);
  const isByHand = channels.scene?.isRecorded === false;
  return {
    charts: [tr("Charts"), chartsPanel, isByHand],
    trials: [tr("Trials"), trialsPanel],
    data: [tr("Data"), dataPanel],
    events: [tr("Events"), eventsPanel, isByHand],
    checks: [tr("Model check"), checksPanel, hasQuestion],
    science: [tr("The science"), sciencePanel, hasQuestion],
    python: ["Python", pythonPanel],
  };
}

/** Files that are dropped or pasted on `root` are opened. */
export function buildDrawer(bench: Workbench, root: EventTarget): HTMLElement {
  const { client } = bench;
  const host = el("div", { class: "contents" });
  const built = new Map<string, Panel>();
  /** The id of the open panel, or "". */
  let current = "";
  const state = observed({ isTall: false, hasMore: false }, () => draw());

  function show(id: string): Panel | undefined {
    const [, make] = panelKinds(client)[id] ?? [];
    if (make && !built.has(id)) built.set(id, make(bench));
    const before = current;
    current = id;
    for (const [each, panel] of built) panel.element.hidden = each !== id;
    draw();
    if (id !== before) {
      built.get(before)?.setOpen?.(false);
      built.get(id)?.setOpen?.(true);
      host.querySelector("#panel")?.scrollTo(0, 0);
    }
    return built.get(id);
  }

  function tab([id, [title, , isWithheld]]: [string, PanelKind], index: number) {
    const isInSight = state.hasMore || index < ALWAYS_IN_SIGHT || id === current;
    // Where the page scrolls, the tabs come to stand right under the scene.
    const toggle = () =>
      show(id === current ? "" : id) && host.querySelector(".titles")?.scrollIntoView();
    return html`<button type="button" data-panel=${id} aria-expanded=${id === current}
      aria-controls="panel" ?hidden=${isWithheld || !isInSight} @click=${toggle}>${title}</button>`;
  }

  const draw = view(client, host, ["settings"], ({ tr }) => {
    const { isTall, hasMore } = state;
    const kinds = panelKinds(client);
    const tabs = Object.entries(kinds).map(tab);
    return html`
      <div class="tabs row">
        <div class="titles row">
          ${tabs.slice(0, ALWAYS_IN_SIGHT)}
          <button type="button" class="more" aria-expanded=${hasMore} @click=${() => (state.hasMore = !hasMore)}>${tr("More")}${icon("next")}</button>
          ${tabs.slice(ALWAYS_IN_SIGHT)}
        </div>
        <div class="aside" ?hidden=${!current}>
          ${built.get(current)?.toolbar}
          ${iconButton("taller", tr("Taller panel"), () => (state.isTall = !isTall), { pressed: isTall })}
        </div>
      </div>
      <div id="panel" class=${isTall ? "tall" : ""} tabindex="0" role="group" ?hidden=${!current}
        aria-label=${kinds[current]?.[0] ?? ""}>${[...built.values()].map((each) => each.element)}</div>`;
  });
  client.onChange("settings", () => panelKinds(client)[current]?.[2] && show(""));
  acceptDrops(bench, root, (content) => show("data")?.receive?.(content));
  return host;
}

function acceptDrops(bench: Workbench, root: EventTarget, receive: (what: File | string) => void) {
  const typedInto = ({ target }: Event) =>
    target instanceof Element && target.closest("input[type=text], textarea, [contenteditable]");
  const take = (event: Event, data: DataTransfer | null) => {
    if (event.defaultPrevented) return;
    const files = [...(data?.files ?? [])];
    const [file] = files;
    // A spreadsheet puts a picture of the cells on the clipboard beside their text.
    const text = data?.getData("text/plain") ?? "";
    const isTable = text.trim().includes("\n");
    if (isTable ? typedInto(event) : !file) return;
    event.preventDefault();
    if (isTable) receive(text);
    else if (files.some(({ name }) => /\.json$/i.test(name))) void openFiles(bench, files);
    else if (file) receive(file);
  };
  const listen = (type: string, listener: EventListener) =>
    root.addEventListener(type, listener, { signal: bench.signal });
  listen("dragover", (event) => event.preventDefault());
  listen("drop", (event) => take(event, (event as DragEvent).dataTransfer));
  listen("paste", (event) => take(event, (event as ClipboardEvent).clipboardData));
}

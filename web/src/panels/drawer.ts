// The row of instruments under the scene. One opens at a time, when it is asked for.

import { html } from "lit-html";
import { openFiles } from "../book/files";
import { view } from "../lab/view";
import type { Language } from "../language/language";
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

interface PanelKind {
  title: string;
  make(bench: Workbench): Panel;
  /** Whether it states the theory, which a question asks the student to find. */
  givesAnswers?: true;
  /** Whether it has measurements, which a lesson may leave to the student. */
  isRecord?: true;
}

/** The others are under "More". */
const ALWAYS_IN_SIGHT = 3;

function panelKinds({ tr }: Language): Record<string, PanelKind> {
  return {
    charts: { title: tr("Charts"), make: chartsPanel, isRecord: true },
    trials: { title: tr("Trials"), make: trialsPanel },
    data: { title: tr("Data"), make: dataPanel },
    events: { title: tr("Events"), make: eventsPanel, isRecord: true },
    checks: { title: tr("Model check"), make: checksPanel, givesAnswers: true },
    science: { title: tr("The science"), make: sciencePanel, givesAnswers: true },
    python: { title: "Python", make: pythonPanel },
  };
}

/** Files that are dropped or pasted on `root` are opened. */
export function buildDrawer(bench: Workbench, root: EventTarget): HTMLElement {
  const { client } = bench;
  const host = el("div", { class: "contents" });
  const built = new Map<string, Panel>();
  /** The id of the open panel, or "". */
  let current = "";
  let isTall = false;
  let hasMore = false;
  const isOffered = (kind?: PanelKind) =>
    !(kind?.givesAnswers && client.channels.settings?.assignment?.question) &&
    !(kind?.isRecord && client.channels.scene?.isRecorded === false);

  function show(id: string): Panel | undefined {
    const kind = panelKinds(client.language)[id];
    if (kind && !built.has(id)) built.set(id, kind.make(bench));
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

  function tab([id, kind]: [string, PanelKind], isInSight: boolean) {
    const toggle = () => {
      // Where the page scrolls, the tabs come to stand right under the scene.
      if (show(id === current ? "" : id)) host.querySelector(".titles")?.scrollIntoView();
    };
    return html`<button type="button" data-panel=${id} aria-expanded=${id === current}
      aria-controls="panel" ?hidden=${!isOffered(kind) || !(isInSight || id === current)} @click=${toggle}>${kind.title}</button>`;
  }
  const showMore = () => {
    hasMore = !hasMore;
    draw();
  };
  const resize = () => {
    isTall = !isTall;
    draw();
  };

  const draw = view(client, host, ["settings"], ({ tr }) => {
    const kinds = panelKinds(client.language);
    const tabs = Object.entries(kinds).map((each, index) =>
      tab(each, hasMore || index < ALWAYS_IN_SIGHT),
    );
    return html`
      <div class="tabs row">
        <div class="titles row">
          ${tabs.slice(0, ALWAYS_IN_SIGHT)}
          <button type="button" class="more" aria-expanded=${hasMore} @click=${showMore}>${tr("More")}${icon("next")}</button>
          ${tabs.slice(ALWAYS_IN_SIGHT)}
        </div>
        <div class="aside" ?hidden=${!current}>
          ${built.get(current)?.toolbar}
          ${iconButton("taller", tr("Taller panel"), resize, { pressed: isTall })}
        </div>
      </div>
      <div id="panel" class=${isTall ? "tall" : ""} tabindex="0" role="group" ?hidden=${!current}
        aria-label=${kinds[current]?.title ?? ""}>${[...built.values()].map((each) => each.element)}</div>`;
  });
  client.onChange("settings", () => isOffered(panelKinds(client.language)[current]) || show(""));
  acceptDrops(bench, root, (content) => show("data")?.receive?.(content));
  return host;
}

function acceptDrops(
  bench: Workbench,
  root: EventTarget,
  receive: (content: File | string) => void,
): void {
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

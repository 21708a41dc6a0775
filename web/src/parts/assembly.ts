// Puts a lab's parts together, as its layout asks.

import { instrumentOf } from "../input/instruments";
import { listenToDelete, listenToKeys } from "../input/keyboard";
import { listenToPointers } from "../input/pointer";
import type { Client } from "../lab/client";
import { layoutOf } from "../lab/layout";
import type { Link } from "../lab/link";
import type { Reply } from "../lab/protocol";
import { chartsPanel } from "../panels/charts";
import { buildDrawer } from "../panels/drawer";
import type { Workbench } from "../panels/panel";
import { el } from "../ui/dom";
import { buildAnnouncer } from "./announcer";
import { buildEnergy } from "./energy";
import { buildHud } from "./hud";
import { buildMasthead, ownPageLink } from "./masthead";
import { buildMeasuring } from "./measuring";
import { buildQuestion } from "./question";
import { buildSidebar } from "./sidebar";
import { soundButton } from "./sound";
import type { Startup } from "./startup";
import { buildTransport } from "./transport";
import { buildUndo } from "./undo";

export interface AssemblyOptions {
  /** The first set-up, and the layout. */
  link: Link;
  /** Whether the lab has a window to itself, has a frame to itself, or stands among other text. */
  placement: "window" | "frame" | "inline";
  /** Each scene's first frame, to show while Python starts. */
  previews: Record<string, Reply>;
  licences?: () => Node | undefined;
}

export function assemble(
  root: EventTarget,
  bench: Workbench,
  startup: Startup,
  { link, placement, previews, licences }: AssemblyOptions,
): void {
  const { app, client, stage, notices, signal } = bench;
  const { tr } = client.language;
  const { embedded, bare, controls, charts } = layoutOf(link.page);
  app.classList.toggle("embed", embedded);

  const hud = buildHud(client, stage.canvas);
  hud.actions.hidden = bare || (embedded && controls?.length === 0);
  hud.remarks.append(startup.progress);
  const undo = buildUndo(bench, root);
  const facts = el(
    "div",
    { class: "facts" },
    hud.numbers,
    buildEnergy(bench),
    hud.ghost,
    hud.remarks,
  );
  const announcer = buildAnnouncer(client);
  const measuring = buildMeasuring(bench, announcer.say, embedded ? (controls ?? []) : undefined);
  const tools = el("div", { class: "tools" }, measuring.buttons, hud.actions);
  const strip = el("div", { class: "strip" }, facts, tools);
  const picture = el("div", { class: "picture" }, stage.canvas, startup.standIn);
  const theatre = el(
    "section",
    { id: "theatre", "aria-label": tr("Scene") },
    notices.element,
    el("div", { id: "stage" }, el("div", { class: "set" }, strip, picture), startup.failure),
    measuring.controls,
  );
  theatre.prepend(buildQuestion(bench, embedded));
  if (bare) {
    playOnRelease(client);
  } else {
    const wayOut = embedded && bench.pageAddress ? [ownPageLink(bench, link)] : [];
    const extras = [...(embedded ? [undo] : []), soundButton(client, signal), ...wayOut];
    theatre.append(buildTransport(client, ...extras));
  }

  const sidebar = buildSidebar(bench, embedded ? (controls ?? "featured") : undefined);
  const drawer = el("section", { id: "drawer", "aria-label": tr("Instruments") });
  if (!embedded) {
    drawer.append(...buildDrawer(bench, root));
  } else if (charts.length) {
    const panel = chartsPanel(bench, charts);
    drawer.append(panel.element);
    drawer.style.setProperty("--charts", String(charts.length));
    panel.setOpen?.(true);
  }
  const parts = [theatre, sidebar, drawer, hud.description, announcer.element];

  if (placement === "inline") {
    // Among other text, the page's heading and landmarks are the host's.
    for (const section of [theatre, sidebar, drawer]) section.setAttribute("role", "group");
    app.append(el("div", { class: "parts" }, ...parts));
  } else {
    const buttons = embedded ? [] : buildMasthead(bench, undo, previews, licences);
    const masthead = el("header", { id: "masthead" }, el("h1", {}, "Contact Lab"), ...buttons);
    app.append(masthead, el("main", { class: "parts" }, ...parts));
  }
  listenToPointers(client, stage, placement !== "window");
  listenToKeys(client, stage, announcer.say);
  listenToDelete(client, app);
}

/** With no Play button, letting go is the way to start a paused scene. */
function playOnRelease(client: Client): void {
  let wasHeld = false;
  client.on("status", ({ held, playing }) => {
    if (wasHeld && !held && !playing) client.post({ type: "play" });
    wasHeld = held !== null && !instrumentOf(held);
  });
}

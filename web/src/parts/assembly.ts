// Puts a lab's parts together, as its layout asks.

import { html, nothing } from "lit-html";
import { bookNotice } from "../book/parts";
import { instrumentOf } from "../input/instruments";
import { listenToDelete, listenToKeys } from "../input/keyboard";
import { listenToPointers } from "../input/pointer";
import type { Client } from "../lab/client";
import { layoutOf } from "../lab/layout";
import type { Link } from "../lab/link";
import { view } from "../lab/view";
import { chartsPanel } from "../panels/charts";
import { buildDrawer } from "../panels/drawer";
import type { Workbench } from "../panels/panel";
import { buildAnnouncer } from "./announcer";
import { buildEnergy } from "./energy";
import { buildActions, buildDescription, buildNumbers, buildRemarks } from "./hud";
import { buildMasthead } from "./masthead";
import { buildInstrumentControls, buildToolbox } from "./measuring";
import { ownPageLink } from "./own-page";
import { buildQuestion } from "./question";
import { buildSidebar } from "./sidebar";
import { buildSoundButton } from "./sound";
import type { Startup } from "./startup";
import { buildTransport } from "./transport";
import { buildUndo } from "./undo";

export interface AssemblyOptions {
  /** The first set-up, and the layout. */
  link: Link;
  /** Whether the lab has a window to itself, has a frame to itself, or stands among other text. */
  placement: "window" | "frame" | "inline";
  licences?: () => Node | undefined;
}

export function assemble(
  root: EventTarget,
  bench: Workbench,
  startup: Startup,
  { link, placement, licences }: AssemblyOptions,
): void {
  const { app, client, stage, notices } = bench;
  const { embedded, bare, controls, charts } = layoutOf(link.page);
  app.classList.toggle("embed", embedded);

  const announcer = buildAnnouncer(client);
  const undo = buildUndo(bench, root);
  const sound = buildSoundButton(bench);
  const extras = () =>
    !embedded ? nothing : [sound, undo, bench.pageAddress && ownPageLink(bench, link)];
  const book = embedded ? nothing : bookNotice(bench);
  const question = buildQuestion(bench, embedded);
  const theatre = html`
    ${notices.element}
    <div id="stage">
      <div class="strip row">
        <div class="facts">${buildNumbers(client)}${buildEnergy(bench)}</div>
        <div class="tools">
          ${buildToolbox(bench, announcer.say, embedded ? (controls ?? []) : undefined)}
          ${bare || controls?.length === 0 ? nothing : buildActions(bench)}
        </div>
        <div id="remarks">${startup.progress}${buildRemarks(client)}</div>
      </div>
      <div class="picture">${stage.canvas}${startup.standIn}${startup.failure}</div>
    </div>
    ${buildInstrumentControls(bench, announcer.say, !embedded)}
    ${bare ? nothing : buildTransport(client, extras)}`;
  const masthead = embedded ? nothing : buildMasthead(bench, undo, sound, licences);
  const sidebar = buildSidebar(bench, embedded ? (controls ?? "featured") : undefined);
  const chartsOnly = embedded && charts.length ? chartsPanel(bench, charts) : undefined;
  const drawer = embedded ? chartsOnly?.element : buildDrawer(bench, root);
  const description = buildDescription(bench);

  // Among other text, the page's heading and landmarks are the host's.
  const role = placement === "inline" ? "group" : "region";
  sidebar.setAttribute("role", role);
  drawer?.style.setProperty("--charts", String(charts.length));
  view(client, app, [], ({ tr }) => {
    const parts = html`
      ${book}${question}
      <div id="theatre" role=${role} aria-label=${tr("Scene")}>${theatre}</div>
      ${sidebar}
      <div id="drawer" role=${role} aria-label=${tr("Instruments")} ?hidden=${!drawer}>${drawer}</div>
      ${description}${announcer.element}`;
    if (placement === "inline") return html`<div class="parts">${parts}</div>`;
    return html`
      <header id=${embedded ? nothing : "masthead"} class=${embedded ? "unseen" : nothing}><h1 class="swatch">Contact Lab</h1>${masthead}</header>
      <main class="parts">${parts}</main>`;
  });
  chartsOnly?.setOpen?.(true);
  if (bare) playOnRelease(client);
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

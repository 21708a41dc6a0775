// A sound's clicks, which can be added, moved and dropped by pointer or by keys.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import type { SoundView } from "../lab/protocol";
import type { Workbench } from "../panels/panel";
import type { Drawing } from "../ui/canvas";
import { clamp } from "../ui/clamp";
import { button, valueFrom } from "../ui/widgets";
import { corrections } from "./asking";
import { type Handling, surface } from "./surface";
import { drawWaveform } from "./waveform";

/** Pixels from a click within which a pointer takes it, and past which a press is a drag. */
const REACH = { mouse: 6, touch: 16 };
const DRAG = 3;
/** Seconds across the picture, at the least. */
const CLOSEST = 0.05;
const ZOOM = 2.5;

/** Gives the template for whichever sound is shown. Without its samples, it has only the clicks. */
export function soundView(bench: Workbench, draw: () => void) {
  const { client, theme } = bench;
  const last = corrections(client, draw);
  let view: SoundView | undefined;
  let duration = 0;
  let clicks: number[] = [];
  let chosen: number | undefined;
  let [start, end] = [0, 0];
  let outline = { of: "", sizes: [0] };
  let moved = false;

  const drawing: Drawing = (context, width, height) => {
    const of = String([view?.hash, view?.isLoaded, start, end, width]);
    if (outline.of !== of) {
      const asked = { type: "sound.outline", start, end, columns: width } as const;
      outline = { of, sizes: (view?.isLoaded && client.ask(asked)) || [0] };
    }
    const waveform = { start, end, outline: outline.sizes, clicks, chosen };
    drawWaveform(context, width, height, theme, client.language, waveform);
  };

  function look(from: number, seconds: number): void {
    const span = clamp(seconds, CLOSEST, duration);
    start = clamp(from, 0, duration - span);
    end = start + span;
    draw();
  }

  function zoom(factor: number): void {
    const span = (end - start) * factor;
    look((chosen ?? (start + end) / 2) - span / 2, span);
  }

  function choose(time: number | undefined): void {
    chosen = time;
    if (chosen !== undefined && (chosen < start || chosen > end)) zoom(1);
    draw();
  }

  function countInWords(): string {
    const { trn, decimals } = client.language;
    if (chosen === undefined) return trn("{count} click", "{count} clicks", clicks.length);
    return trn(
      "{count} click; number {number} is at {time} s",
      "{count} clicks; number {number} is at {time} s",
      clicks.length,
      { number: clicks.indexOf(chosen) + 1, time: decimals(chosen, 4) },
    );
  }

  /** In the picture only, until `commit`. The book keeps whole microseconds. */
  function replace(old: number | undefined, time: number): void {
    const placed = Math.floor(1e6 * clamp(time, 0, duration)) / 1e6;
    clicks = [...clicks.filter((each) => each !== old), placed].sort((a, b) => a - b);
    moved = true;
    choose(placed);
  }

  function commit(): void {
    if (moved) last.send({ type: "sound.set_clicks", clicks });
    moved = false;
  }

  function dropChosen(): void {
    if (chosen === undefined) return;
    const index = clicks.indexOf(chosen);
    clicks = clicks.filter((each) => each !== chosen);
    moved = true;
    choose(clicks[index] ?? clicks.at(-1));
    commit();
  }

  function addAfterChosen(): void {
    const before = chosen ?? start;
    replace(undefined, (before + (clicks.find((each) => each > before) ?? end)) / 2);
  }

  const perPixel = () => (end - start) / canvas.clientWidth;
  const timeAt = (across: number) => start + across * (end - start);
  const nudge = (sign: number) => (stride: number) =>
    chosen !== undefined && replace(chosen, chosen + sign * stride * perPixel());
  /** `offset` is from the pointer to the click that it took. */
  let press = { time: 0, offset: 0 };
  const handling: Handling = {
    press([across], isTouch) {
      const time = timeAt(across);
      const reach = REACH[isTouch ? "touch" : "mouse"] * perPixel();
      const near = clicks.filter((each) => Math.abs(each - time) < reach);
      const [taken] = near.sort((a, b) => Math.abs(a - time) - Math.abs(b - time));
      press = { time, offset: (taken ?? time) - time };
      choose(taken);
    },
    drag([across]) {
      const time = timeAt(across);
      if (moved || Math.abs(time - press.time) > DRAG * perPixel())
        replace(chosen, time + press.offset);
    },
    lift([across]) {
      if (chosen === undefined) replace(undefined, timeAt(across));
      commit();
    },
    cancel() {
      clicks = client.channels.sound?.clicks ?? [];
      moved = false;
      choose(undefined);
    },
    keys: {
      ArrowLeft: () => choose(clicks.findLast((each) => each < (chosen ?? Infinity)) ?? chosen),
      ArrowRight: () => choose(clicks.find((each) => each > (chosen ?? -1)) ?? chosen),
      ArrowUp: nudge(1),
      ArrowDown: nudge(-1),
      Enter: addAfterChosen,
      Delete: dropChosen,
      Backspace: dropChosen,
      "+": () => zoom(1 / ZOOM),
      "=": () => zoom(1 / ZOOM),
      "-": () => zoom(ZOOM),
    },
  };
  const { canvas, show } = surface(bench, drawing, handling);
  canvas.addEventListener("keyup", commit);
  canvas.addEventListener("blur", commit);

  function follow(next: SoundView): void {
    if (next.hash !== view?.hash) [start, end, last.refusal] = [0, next.duration, ""];
    view = next;
    ({ duration, clicks } = next);
    chosen = clicks.find((each) => each === chosen);
  }

  return (moreButtons: unknown) => {
    const { sound } = client.channels;
    if (!sound) return nothing;
    if (sound !== view) follow(sound);
    const { tr } = client.language;
    // Translators: a click is the sound of one impact, not a press of the mouse.
    const hint = tr(
      "Press on the waveform to add a click, and drag one to move it. Keys: ← → choose a click, ↑ ↓ move it, Enter adds one after it, Delete drops it, + − zoom.",
    );
    const span = end - start;
    return html`<div class="sound-view column">
      <p class="data-problem" role="alert">${last.refusal || sound.problem || nothing}</p>
      ${show(tr("Waveform. {hint}", { hint }))}
      <input type="range" min="0" max=${duration - span} step="any" .value=${live(String(start))}
        aria-label=${tr("Part shown")} ?hidden=${span === duration}
        @input=${(event: Event) => look(Number(valueFrom(event)), span)}>
      <div class="row">
        ${button(tr("Zoom in"), () => zoom(1 / ZOOM))}${button(tr("Zoom out"), () => zoom(ZOOM))}
        <button type="button" aria-disabled=${chosen === undefined} @click=${dropChosen}>${tr("Drop the click")}</button>
        ${sound.isLoaded ? button(tr("Find the clicks again"), () => last.send({ type: "sound.find" })) : nothing}
        ${moreButtons}<span class="muted" role="status">${countInWords()}</span>
      </div>
      <p class="muted">${hint}</p>
    </div>`;
  };
}

// The slider that goes back in time. Moving it costs a layout, so it follows the clock only at times.

import { onSlide } from "../input/gestures";
import type { Client } from "../lab/client";
import { el, hasFocus } from "../ui/dom";
import { ARROWS } from "../ui/keys";

const TICK = 1 / 120;
/** Seconds that an arrow key moves the timeline; with Shift it is one tick. */
const KEY_SECONDS = 0.1;
/** Between moves of the slider, while the scene runs. */
const SLIDER_MS = 100;
/** At the end of history its thumb stands still, and only its scale needs to catch up. */
const LIVE_SLIDER_MS = 1000;

const toTick = (time: number) => Math.round(time / TICK) * TICK;

export function buildTimeline(client: Client): HTMLElement {
  const slider = el("input", { type: "range", step: "any" });
  let placedAt = Number.NEGATIVE_INFINITY;

  function place(): void {
    const { tr, decimals } = client.language;
    const { time = 0, start = 0, end = 0 } = client.channels.timeline ?? {};
    placedAt = performance.now();
    [slider.min, slider.max] = [String(start), String(Math.max(end, start + TICK))];
    slider.value = String(time);
    slider.setAttribute("aria-label", tr("Timeline"));
    // A screen reader would read out every change of a focused slider.
    if (!client.channels.status?.playing || !hasFocus(slider)) {
      slider.setAttribute("aria-valuetext", tr("{time} seconds", { time: decimals(time, 2) }));
    }
  }

  function follow(): void {
    const { time = 0, end = 0 } = client.channels.timeline ?? {};
    const isLive = time >= end && slider.valueAsNumber >= Number(slider.max) - 1e-9;
    const isMoving = client.started && client.running && client.channels.status?.playing;
    const wait = !isMoving ? 0 : isLive ? LIVE_SLIDER_MS : SLIDER_MS;
    if (performance.now() - placedAt >= wait) place();
  }

  const seek = (time: number) =>
    client.post({ type: "seek", time: toTick(time) }, { merge: "seek" });
  onSlide(slider, seek, place);
  slider.addEventListener("pointerdown", place);
  slider.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow || !client.started) return;
    event.preventDefault();
    if (client.hasWaiting) client.exchange(undefined); // a scrub just before this has yet to move the time
    const stride = (arrow[0] + arrow[1]) * (event.shiftKey ? TICK : KEY_SECONDS);
    client.ask({ type: "seek", time: toTick((client.channels.timeline?.time ?? 0) + stride) });
  });
  client.on("timeline", follow);
  client.on("status", follow);
  return slider;
}

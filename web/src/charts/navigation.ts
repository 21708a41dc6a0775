// Reading, zooming and panning a chart by keys and by touch. The mouse is uPlot's own.

import { clamp } from "../ui/clamp";
import { ARROWS } from "../ui/keys";
import type { Place } from "./cursor";
import type { Plot } from "./plot";

const KEY_ZOOM = 2;
const ZOOMS: Record<string, number> = { "+": KEY_ZOOM, "=": KEY_ZOOM, "-": 1 / KEY_ZOOM };
const STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  PageUp: -10,
  PageDown: 10,
  Home: Number.NEGATIVE_INFINITY,
  End: Number.POSITIVE_INFINITY,
};
/** With Shift, an arrow moves the view by this share of it. */
const PAN = 0.25;
/** Pixels that a finger moves sideways before it is taken to read, and not to scroll. */
const SLIDE = 6;
const WHEEL_PIXELS_PER_DOUBLING = 120;

export function listenToChartKeys(plot: Plot): void {
  const { holder, cursor } = plot;
  holder.addEventListener("keydown", (event) => {
    const { key, shiftKey } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [pan, steps, zoom] = [shiftKey ? ARROWS[key] : undefined, STEPS[key], ZOOMS[key]];
    if (pan) plot.takeView()(1, [0.5 + PAN * pan[0], 0.5 + PAN * pan[1]], [0.5, 0.5]);
    else if (zoom) plot.takeView()(zoom, cursor.place, cursor.place);
    else if (key === "0") plot.zoom();
    else if (steps) cursor.step(steps);
    else return;
    event.preventDefault();
    // uPlot takes in a new view after this task.
    queueMicrotask(() => plot.say(Boolean(steps && !pan)));
  });
}

/** One finger reads, and two zoom and pan. The element's `touch-action` leaves the page its swipes. */
export function listenToChartTouches(plot: Plot): void {
  const { holder, cursor } = plot;
  let start: Touch | undefined;
  let reading = false;
  let pinch: ((one: Touch, other: Touch) => void) | undefined;

  function placeOf({ clientX, clientY }: { clientX: number; clientY: number }): Place {
    const { left, bottom, width, height } = (plot.chart?.over ?? holder).getBoundingClientRect();
    return [(clientX - left) / width, (bottom - clientY) / height];
  }

  function read(finger: Touch): void {
    holder.focus({ preventScroll: true }); // so that a touch elsewhere ends the reading
    cursor.pin(placeOf(finger));
  }

  const apart = (one: Touch, other: Touch) =>
    Math.max(Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY), 1);
  const between = (one: Touch, other: Touch) =>
    placeOf({
      clientX: (one.clientX + other.clientX) / 2,
      clientY: (one.clientY + other.clientY) / 2,
    });
  const fingers = ({ touches }: TouchEvent) =>
    [...touches].filter(({ target }) => holder.contains(target as Node));

  function begin(event: TouchEvent): void {
    const [one, other] = fingers(event);
    [start, reading, pinch] = [other ? undefined : one, false, undefined];
    if (!one || !other) return;
    if (event.cancelable) event.preventDefault();
    const [move, gap, from] = [plot.takeView(), apart(one, other), between(one, other)];
    pinch = (first, second) => move(apart(first, second) / gap, from, between(first, second));
  }

  function move(event: TouchEvent): void {
    const [one, other] = fingers(event);
    if (one && other) {
      pinch?.(one, other);
    } else if (one && start) {
      const across = Math.abs(one.clientX - start.clientX);
      const down = Math.abs(one.clientY - start.clientY);
      if (!reading && down > SLIDE && down > across) start = undefined;
      else reading ||= across > SLIDE;
      if (reading) read(one);
    }
    if ((pinch || reading) && event.cancelable) event.preventDefault();
  }

  function end(event: TouchEvent): void {
    if (start) {
      // Without this a mouse is imitated, whose cursor would replace the finger's.
      if (event.cancelable) event.preventDefault();
      if (!reading) read(start);
    }
    if (start || pinch) plot.say(Boolean(start));
    [start, reading, pinch] = [undefined, false, undefined];
  }

  holder.addEventListener("touchstart", begin, { passive: false });
  holder.addEventListener("touchmove", move, { passive: false });
  holder.addEventListener("touchend", end);

  // A pinch on a touchpad arrives as the wheel with Ctrl.
  function wheel(event: WheelEvent): void {
    if (!event.ctrlKey) return;
    event.preventDefault();
    const doublings = clamp(-event.deltaY / WHEEL_PIXELS_PER_DOUBLING, -1, 1);
    plot.takeView()(2 ** doublings, placeOf(event), placeOf(event));
  }
  holder.addEventListener("wheel", wheel, { passive: false });
}

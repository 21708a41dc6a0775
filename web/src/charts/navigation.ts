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
const WHEEL_PIXELS_PER_DOUBLING = 120;

export function listenToChartKeys(plot: Plot): void {
  const { holder, cursor } = plot;
  holder.addEventListener("blur", () => cursor.hide());
  holder.addEventListener("keydown", (event) => {
    const { key, shiftKey } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [pan, steps, zoom] = [shiftKey ? ARROWS[key] : undefined, STEPS[key], ZOOMS[key]];
    if (pan) plot.move(1, [0.5 + PAN * pan[0], 0.5 + PAN * pan[1]], [0.5, 0.5]);
    else if (zoom) plot.move(zoom, cursor.place);
    else if (key === "0") plot.zoom();
    else if (steps) cursor.step(steps);
    else return;
    event.preventDefault();
    // uPlot takes in a new view after this task.
    queueMicrotask(() => plot.say(Boolean(steps && !pan)));
  });
}

/** One finger reads, and two zoom and pan. The element's `touch-action` leaves the page its swipes. */
export function listenToChartPointers(plot: Plot): void {
  const { holder, cursor } = plot;
  const fingers = new Map<number, PointerEvent>();
  let isPinch = false;

  function between(one: MouseEvent, other = one): Place {
    const { left, bottom, width, height } = plot.uplot.over.getBoundingClientRect();
    const [x, y] = [(one.clientX + other.clientX) / 2, (one.clientY + other.clientY) / 2];
    return [(x - left) / width, (bottom - y) / height];
  }

  const apart = (one: MouseEvent, other: MouseEvent) =>
    Math.max(Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY), 1);

  function read(finger: PointerEvent): void {
    holder.focus({ preventScroll: true }); // so that a touch elsewhere ends the reading
    cursor.pin(between(finger));
  }

  holder.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "mouse") return;
    event.preventDefault(); // or a mouse is imitated, whose cursor would replace the finger's
    if (event.isPrimary) fingers.clear();
    isPinch = fingers.set(event.pointerId, event).size > 1;
  });
  holder.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse") cursor.pinned = undefined;
    const last = fingers.get(event.pointerId);
    if (!last) return;
    const other = [...fingers.values()].find((each) => each !== last);
    fingers.set(event.pointerId, event);
    if (!isPinch) read(event);
    if (!other) return;
    plot.move(
      apart(event, other) / apart(last, other),
      between(last, other),
      between(event, other),
    );
  });
  holder.addEventListener("pointerup", (event) => {
    if (!fingers.delete(event.pointerId)) return;
    if (!isPinch) read(event);
    plot.say(!isPinch);
  });
  holder.addEventListener("pointercancel", () => cursor.hide()); // the page is being scrolled

  // A pinch on a touchpad arrives as the wheel with Ctrl.
  holder.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    plot.move(2 ** clamp(-event.deltaY / WHEEL_PIXELS_PER_DOUBLING, -1, 1), between(event));
  });
}

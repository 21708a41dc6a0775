// Reading, zooming and panning a chart by keys and by touch. The mouse is uPlot's own.

import { clamp } from "../ui/clamp";
import { ARROWS } from "../ui/keys";

/** Shares of the plotting area, from its lower left corner. */
export type Place = [across: number, up: number];

export interface Navigable {
  /** Of a pointer. */
  placeOf(pointer: { clientX: number; clientY: number }): Place;
  /** Put the cursor there. */
  read(place: Place): void;
  /** Move the cursor by so many steps; an infinity takes it to an end. */
  step(steps: number): void;
  /** Where the cursor is, or the middle. */
  focus(): Place;
  /** Gives a function that magnifies and shifts the view as it is now. */
  takeView(): (factor: number, from: Place, to: Place) => void;
  resetZoom(): void;
  sayReading(): void;
  sayView(): void;
}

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

export function listenToChartKeys(element: HTMLElement, chart: Navigable): void {
  element.addEventListener("keydown", (event) => {
    const { key, shiftKey } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [pan, steps, zoom] = [shiftKey ? ARROWS[key] : undefined, STEPS[key], ZOOMS[key]];
    if (pan) chart.takeView()(1, [0.5 + PAN * pan[0], 0.5 + PAN * pan[1]], [0.5, 0.5]);
    else if (zoom) chart.takeView()(zoom, chart.focus(), chart.focus());
    else if (key === "0") chart.resetZoom();
    else if (steps) chart.step(steps);
    else return;
    event.preventDefault();
    // uPlot takes in a new view after this task.
    queueMicrotask(() => (steps && !pan ? chart.sayReading() : chart.sayView()));
  });
}

/** One finger reads, and two zoom and pan. The element's `touch-action` leaves the page its swipes. */
export function listenToChartTouches(element: HTMLElement, chart: Navigable): void {
  let start: Touch | undefined;
  let reading = false;
  let pinch: ((one: Touch, other: Touch) => void) | undefined;

  const apart = (one: Touch, other: Touch) =>
    Math.max(Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY), 1);
  const between = (one: Touch, other: Touch) =>
    chart.placeOf({
      clientX: (one.clientX + other.clientX) / 2,
      clientY: (one.clientY + other.clientY) / 2,
    });
  const fingers = ({ touches }: TouchEvent) =>
    [...touches].filter(({ target }) => element.contains(target as Node));

  function begin(event: TouchEvent): void {
    const [one, other] = fingers(event);
    [start, reading, pinch] = [other ? undefined : one, false, undefined];
    if (!one || !other) return;
    if (event.cancelable) event.preventDefault();
    const [move, gap, from] = [chart.takeView(), apart(one, other), between(one, other)];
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
      if (reading) chart.read(chart.placeOf(one));
    }
    if ((pinch || reading) && event.cancelable) event.preventDefault();
  }

  function end(event: TouchEvent): void {
    if (start) {
      // Without this a mouse is imitated, whose cursor would replace the finger's.
      if (event.cancelable) event.preventDefault();
      if (!reading) chart.read(chart.placeOf(start));
      chart.sayReading();
    } else if (pinch) {
      chart.sayView();
    }
    [start, reading, pinch] = [undefined, false, undefined];
  }

  element.addEventListener("touchstart", begin, { passive: false });
  element.addEventListener("touchmove", move, { passive: false });
  element.addEventListener("touchend", end);

  // A pinch on a touchpad arrives as the wheel with Ctrl.
  element.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      const doublings = clamp(-event.deltaY / WHEEL_PIXELS_PER_DOUBLING, -1, 1);
      chart.takeView()(2 ** doublings, chart.placeOf(event), chart.placeOf(event));
    },
    { passive: false },
  );
}

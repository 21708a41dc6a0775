// Mouse, pen and touch on the scene.

import type { Stage } from "../draw/stage";
import type { Client } from "../lab/client";
import type { Handle, Pointer } from "../lab/protocol";
import { clamp } from "../ui/clamp";
import { newId } from "../ui/dom";
import { bursts } from "./gestures";
import { instrumentOf } from "./instruments";

const PEN = "pen";
const MIDDLE_BUTTON = 1;
// In pixels: the least radius that can be hit, and how far a click or a tap may slide.
const MOUSE_REACH = 14;
const TOUCH_REACH = 26;
const DOT_REACH = 9;
const RING_REACH = 9;
const CLICK_SLIDE = 3;
const TAP_SLIDE = 6;
const WHEEL_PIXELS_PER_DOUBLING = 500;

/** From the first pointer down to the last one up. It is a click until it has `moved`. */
type Gesture = { start: PointerEvent; moved: boolean } & (
  | { kind: "drag"; handle: string; offsetX: number; offsetY: number }
  | { kind: "background"; name: string }
);

const apart = (from: PointerEvent, to: PointerEvent) =>
  Math.hypot(from.clientX - to.clientX, from.clientY - to.clientY);

/** A `guest` stands in another page, and leaves it the swipes and the wheel. */
export function listenToPointers(client: Client, stage: Stage, guest: boolean): void {
  const { canvas } = stage;
  const down = new Map<number, PointerEvent>();
  let gesture: Gesture | undefined;
  const hasCamera = () => client.channels.status?.camera ?? false;
  const canDraw = () => client.channels.status?.drawing ?? false;

  /** Those whose `reach`, in pixels, takes in the pointer, the nearest first. */
  function handlesAt(event: PointerEvent, reach: (radius: number) => number): Handle[] {
    const { x, y } = stage.toMetres(event);
    const { scale } = stage.view;
    const away = ([, , atX, atY]: Handle) => Math.hypot(atX - x, atY - y) * scale;
    const near = client.channels.handles?.filter((each) => away(each) <= reach(each[4] * scale));
    return near?.sort((one, other) => away(one) - away(other)) ?? [];
  }

  function handleUnder(event: PointerEvent): Handle | undefined {
    const least = event.pointerType === "touch" ? TOUCH_REACH : MOUSE_REACH;
    return handlesAt(event, (radius) => Math.max(radius + RING_REACH, least))[0];
  }

  function pointerAt({ clientX, clientY }: { clientX: number; clientY: number }): Pointer {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    return [(clientX - left - width / 2) / height, 0.5 - (clientY - top) / height, width / height];
  }

  function orbit(event: PointerEvent, before: PointerEvent, name: string): void {
    const other = [...down.values()].find((each) => each.pointerId !== event.pointerId);
    const height = stage.view.height * down.size; // two fingers move the view by their mean
    const middle = other && {
      clientX: (before.clientX + other.clientX) / 2,
      clientY: (before.clientY + other.clientY) / 2,
    };
    client.post({
      type: "orbit",
      right: (event.clientX - before.clientX) / height,
      up: (before.clientY - event.clientY) / height,
      zoom: other ? Math.max(apart(event, other), 1) / Math.max(apart(before, other), 1) : 1,
      pointer: pointerAt(middle ?? event),
      gesture: name,
    });
  }

  function move(event: PointerEvent, before: PointerEvent, gesture: Gesture): void {
    if (gesture.kind === "drag" && gesture.start.pointerId !== event.pointerId) return;
    const slack = event.pointerType === "mouse" ? CLICK_SLIDE : TAP_SLIDE;
    gesture.moved ||= apart(gesture.start, event) > slack;
    if (!gesture.moved) return;
    if (gesture.kind === "drag") {
      const { x, y } = stage.toMetres(event);
      const to = { x: x + gesture.offsetX, y: y + gesture.offsetY };
      // A line needs every point, and anything else only the latest.
      client.post({ type: "drag", ...to }, gesture.handle === PEN ? {} : { merge: "drag" });
    } else if (hasCamera()) {
      orbit(event, before, gesture.name);
    }
    down.set(event.pointerId, event);
  }

  /** While drawing, only a click right on a point chooses it. One beside it adds another. */
  function isOnDot(event: PointerEvent): boolean {
    const dots = handlesAt(event, () => DOT_REACH).filter(([, , , , radius]) => !radius);
    return dots.some(([id]) => id === client.channels.status?.held);
  }

  function end(event: PointerEvent): void {
    if (!down.delete(event.pointerId)) return;
    if (gesture?.kind === "drag") {
      if (gesture.start.pointerId !== event.pointerId) return;
      const pressed = event.type === "pointerup" && !gesture.moved;
      if (pressed && instrumentOf(client.channels.status?.held) === "stopwatch") {
        client.ask({ type: "measure.press" });
      }
      const adds = pressed && canDraw() && !instrumentOf(gesture.handle) && !isOnDot(event);
      client.ask(adds ? { type: "tap", ...stage.toMetres(event) } : { type: "release" });
    } else if (down.size) {
      return;
    } else if (event.type === "pointerup" && gesture && !gesture.moved) {
      client.ask({ type: "tap", ...stage.toMetres(event) });
    }
    gesture = undefined;
    canvas.style.cursor = "";
  }

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button > MIDDLE_BUTTON || !client.started) return;
    down.set(event.pointerId, event);
    // Capture keeps a drag going outside the canvas, and outside an iframe.
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
    const background = { kind: "background", start: event, name: newId() } as const;
    if (gesture) {
      // A second finger makes a pinch, unless the first is dragging something.
      if (gesture.kind === "drag" && gesture.handle !== PEN) return;
      client.ask({ type: "release" });
      gesture = { ...background, moved: true };
      return;
    }
    const { x, y } = stage.toMetres(event);
    const pans = event.button === MIDDLE_BUTTON || (event.shiftKey && canDraw());
    const pen: Handle | undefined = canDraw() ? [PEN, "", x, y, 0] : undefined;
    const taken = pans ? undefined : (handleUnder(event) ?? pen);
    if (!taken) {
      gesture = { ...background, moved: pans };
      return;
    }
    const [handle, , centreX, centreY] = taken;
    const offset = { offsetX: centreX - x, offsetY: centreY - y };
    gesture = { kind: "drag", start: event, moved: false, handle, ...offset };
    client.ask({ type: "grab", handle });
    if (handle === PEN) client.post({ type: "drag", x, y });
    else canvas.style.cursor = "grabbing";
  });

  canvas.addEventListener("pointermove", (event) => {
    const before = down.get(event.pointerId);
    if (!before || !gesture) {
      const idle = canDraw() ? "crosshair" : hasCamera() ? "move" : "";
      if (!gesture) canvas.style.cursor = handleUnder(event) ? "grab" : idle;
    } else if (event.pointerType === "mouse" && event.buttons === 0) {
      end(event); // the button came up where no event could reach this frame
    } else {
      move(event, before, gesture);
    }
  });

  for (const type of ["pointerup", "pointercancel", "lostpointercapture"] as const) {
    canvas.addEventListener(type, end);
  }

  // A swipe scrolls the page, unless it begins on a handle or is a pinch for the camera.
  canvas.addEventListener("touchstart", (event) => {
    const pinch = hasCamera() && event.targetTouches.length > 1;
    if (event.cancelable && (gesture?.kind === "drag" || pinch)) event.preventDefault();
  });
  client.on("status", ({ camera }) => {
    canvas.style.touchAction = !camera ? "manipulation" : guest ? "pan-y" : "none";
  });

  const wheelBurst = bursts();
  canvas.addEventListener("wheel", (event) => {
    // In an embed the wheel belongs to the host page.
    if (!hasCamera() || (guest && !event.ctrlKey)) return;
    event.preventDefault();
    const pixels = clamp(event.deltaY * (event.deltaMode ? 16 : 1), -200, 200);
    const zoom = 2 ** (-pixels / WHEEL_PIXELS_PER_DOUBLING);
    client.post({ type: "orbit", zoom, pointer: pointerAt(event), gesture: wheelBurst(event) });
  });
}

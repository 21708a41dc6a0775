// The keyboard on the scene, while it has the focus.

import type { Stage } from "../draw/stage";
import type { Client } from "../lab/client";
import type { Action, Handle } from "../lab/protocol";
import { ARROWS } from "../ui/keys";
import { bursts } from "./gestures";
import { instrumentOf, operate, readingOf } from "./instruments";

const NEXT_HANDLE: Record<string, number> = { "[": -1, p: -1, "]": 1, n: 1 };
const ZOOMS: Record<string, number> = { "+": 1.15, "=": 1.15, "-": 1 / 1.15 };
const EVENT_STEPS: Record<string, string> = { "<": "previous_event", ">": "next_event" };
const ORBIT_NUDGE = 0.04;
const SHIFT_FACTOR = 5;

/** The "delete" key of a Mac is Backspace. */
const keyOf = ({ key }: KeyboardEvent) => (key === "Backspace" ? "Delete" : key);

function actionFor(client: Client, event: KeyboardEvent): Action | undefined {
  const modifiers = !(event.ctrlKey || event.metaKey)
    ? ""
    : event.shiftKey
      ? "ctrl+shift+"
      : "ctrl+";
  const pressed = modifiers + keyOf(event).toLowerCase();
  return client.channels.actions?.find(([, , key]) => key.toLowerCase() === pressed);
}

/** Delete means nothing to a button, so it still goes to the scene after a click on one. */
export function listenToDelete(client: Client, lab: HTMLElement): void {
  lab.addEventListener("keydown", (event) => {
    const { target } = event;
    const onButton = target instanceof HTMLButtonElement && !target.closest("dialog");
    const action = onButton && keyOf(event) === "Delete" && actionFor(client, event);
    if (!action) return;
    event.preventDefault();
    client.post({ type: "act", action: action[0] });
  });
}

export function listenToKeys(client: Client, stage: Stage, say: (words: string) => void): void {
  const { canvas } = stage;
  const burst = bursts();
  let holding = false;
  let usingKeys = false;

  function selected(): Handle | undefined {
    const { handles = [], status } = client.channels;
    return handles.find(([id]) => id === (status?.held ?? status?.selected)) ?? handles[0];
  }

  function letGo(): void {
    holding = false;
    client.ask({ type: "release" });
  }

  function grabOrRelease(): void {
    const { tr } = client.language;
    const handle = selected();
    if (client.channels.status?.held) {
      letGo();
      say((handle && readingOf(client, handle[0])) || tr("Released."));
    } else if (handle) {
      holding = true;
      client.ask({ type: "grab", handle: handle[0] });
      say(tr("Holding {thing}. Arrows move it; Space lets go.", { thing: handle[1] }));
    }
  }

  function nudge(right: number, up: number, gesture: string): boolean {
    const { held, camera } = client.channels.status ?? {};
    if (held) {
      if (instrumentOf(held)) client.ask({ type: "measure.nudge", handle: held, right, up });
      else client.ask({ type: "nudge", right, up });
      say(readingOf(client, held) || (client.channels.description ?? ""));
    } else if (camera) {
      client.ask({ type: "orbit", right: right * ORBIT_NUDGE, up: up * ORBIT_NUDGE, gesture });
    }
    return Boolean(held || camera);
  }

  function chooseHandle(by: number): void {
    if (holding) letGo();
    const { handles = [] } = client.channels;
    const current = selected();
    const next = current && handles.at((handles.indexOf(current) + by) % handles.length);
    if (!next) return;
    client.ask({ type: "select", handle: next[0] });
    const reading = readingOf(client, next[0]);
    say(reading ? `${next[1]}. ${reading}` : next[1]);
  }

  /** Whether the key meant something here. */
  function press(event: KeyboardEvent): boolean {
    const { status, measuring } = client.channels;
    const action = actionFor(client, event);
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const [arrow, next, zoom] = [ARROWS[key], NEXT_HANDLE[key], ZOOMS[key]];
    const gesture = burst(event);
    const [stride, by] = event.shiftKey ? [SHIFT_FACTOR, -1] : [1, 1];
    const [handle = ""] = selected() ?? [];
    if (key === "Escape" && status?.held) grabOrRelease();
    else if (action) client.ask({ type: "act", action: action[0] });
    else if (event.ctrlKey || event.metaKey || event.altKey) return false;
    else if (arrow) return nudge(arrow[0] * stride, arrow[1] * stride, gesture);
    else if (next) chooseHandle(next);
    else if (zoom && status?.camera) client.ask({ type: "orbit", zoom, gesture });
    else if (EVENT_STEPS[key]) client.ask({ type: "act", action: EVENT_STEPS[key] });
    else if (key === "j" && instrumentOf(handle))
      say(operate(client, { type: "measure.jump", handle, by }));
    else if (key === "s" && measuring?.stopwatch) say(operate(client, { type: "measure.press" }));
    else if (key === "k") client.ask({ type: status?.playing ? "pause" : "play" });
    else if (key === ".") client.ask({ type: "step" });
    else if (key !== " " && key !== "Enter") return false;
    else if (!event.repeat) grabOrRelease();
    return true;
  }

  const showRing = () => stage.showFocusRing(usingKeys ? selected()?.[0] : undefined);
  const setUsingKeys = (using: boolean) => {
    usingKeys = using;
    canvas.parentElement?.classList.toggle("keyed", using);
    showRing();
  };
  client.onFrame(showRing);
  canvas.addEventListener("keydown", (event) => {
    if (!client.started || !press(event)) return;
    event.preventDefault();
    setUsingKeys(true);
  });
  canvas.addEventListener("focus", () => setUsingKeys(canvas.matches(":focus-visible")));
  canvas.addEventListener("pointerdown", () => {
    holding = false;
    setUsingKeys(false);
  });
  canvas.addEventListener("blur", () => {
    setUsingKeys(false);
    if (holding) letGo();
  });
}

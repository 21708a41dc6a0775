// The public interfaces: `window.lab` for scripts, and messages for the page that embeds the lab.

import type { Lab } from "./lab";
import type { Command, Result } from "./protocol";

/** The only commands that a script or a message can send. None of them runs code. */
const PUBLIC_COMMANDS = ["set", "scene", "pause", "play", "step", "restart"];
const LONGEST_COMMAND = 100_000;
/** A list of points. Much deeper nesting would overflow the stack under Python's JSON reader. */
const LIST_DEPTH = 2;

interface Point {
  x: number;
  y: number;
}

/** A value that is safe to write as JSON, or a TypeError. */
function plain(value: unknown, depth: number): unknown {
  // JSON would turn NaN into null, which some parameters accept.
  if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
  if (value == null || typeof value === "string" || typeof value === "boolean") return value;
  const items = value as ArrayLike<unknown>;
  const isList = Array.isArray(value) || ArrayBuffer.isView(value);
  if (!depth || !isList || items.length > LONGEST_COMMAND) throw new TypeError();
  return Array.from(items, (item) => plain(item, depth - 1));
}

function sendPublic(lab: Lab, input: unknown): Result {
  const { type, name, value, scene } = (input ?? {}) as Command;
  if (!PUBLIC_COMMANDS.includes(type)) {
    return { error: `type must be one of ${PUBLIC_COMMANDS.join(", ")}` };
  }
  let command: Command;
  try {
    command = {
      type,
      name: plain(name, 0),
      value: plain(value, LIST_DEPTH),
      scene: plain(scene, 0),
    };
    if (JSON.stringify(command).length > LONGEST_COMMAND) {
      return { error: `a command can be at most ${LONGEST_COMMAND} characters of JSON` };
    }
  } catch {
    return { error: "a command can hold only numbers, text, true, false, and lists two deep" };
  }
  if (lab.started) return lab.call(command);
  lab.post(command);
  return { value: null };
}

function answer<Value>(lab: Lab, command: Command): Value {
  const result = lab.call<Value>(command);
  if ("error" in result) throw new Error(result.error);
  return result.value;
}

export function exposeLab(lab: Lab, toClient: (x: number, y: number) => Point): void {
  const api = {
    ready: lab.ready,
    state: () => answer(lab, { type: "state" }),
    send(command: unknown): { ok: boolean; error?: string } {
      const result = sendPublic(lab, command);
      if ("value" in result) return { ok: true };
      lab.report(result);
      return { ok: false, error: result.error };
    },
    toScreen: (x: number, y: number) =>
      toClient(...answer<[number, number]>(lab, { type: "project", x, y })),
  };
  Object.assign(window, { lab: api });
  // For this project's own benchmarks; it is no part of the public interface.
  Object.defineProperty(api, "internals", { value: lab });
}

export function listenToParent(lab: Lab): void {
  if (window.parent === window) return;
  // The parent may be a file or a sandbox, with no origin to name; it alone gets the message.
  const tell = (message: object) => parent.postMessage({ source: "contact-lab", ...message }, "*");
  let subscribed = false;

  const reply = (message: Command) => {
    const { type, id } = message;
    if (type === "events") subscribed = message.on !== false;
    const sent = type === "state" || type === "events" ? { value: null } : sendPublic(lab, message);
    const result = "error" in sent ? sent : lab.call({ type: "state" });
    if ("error" in result) tell({ type: "error", id, message: result.error });
    else tell({ type: "state", id, state: result.value });
  };

  addEventListener("message", ({ source, data }) => {
    if (source !== parent || typeof data?.type !== "string") return;
    // Host pages post all sorts of things to their frames. Only a numbered request is told off.
    const known = [...PUBLIC_COMMANDS, "state", "events"].includes(data.type);
    if (!known && data.id === undefined) return;
    lab.ready.then(
      () => reply(data),
      (reason) => tell({ type: "error", id: data.id, message: (reason as Error).message }),
    );
  });
  lab.on("happened", (happened) => {
    if (!subscribed) return;
    const scene = lab.channels.scene?.name;
    for (const { event } of happened) tell({ type: "event", scene, event });
  });
  lab.ready.then(
    () => tell({ type: "ready" }),
    (reason) => tell({ type: "error", message: (reason as Error).message }),
  );
}

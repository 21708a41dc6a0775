// The public interface of a lab, which docs/embedding.md describes.

import type { Stage } from "../draw/stage";
import type { Theme } from "../ui/theme";
import { type AnswerTo, type Client, type Named, refusal } from "./client";
import type { Command, Commands, Result } from "./protocol";

/** The only commands that a script or a message can send, with their fields. None runs code. */
const FIELDS = new Map<unknown, string[]>(
  Object.entries({
    set: ["name", "value", "values"],
    scene: ["scene"],
    pause: [],
    play: [],
    step: [],
    restart: [],
    undo: [],
    redo: [],
    preset: ["preset"],
    seek: ["time"],
    speed: ["scale"],
    theme: ["theme"],
  }),
);
const THEMES: unknown[] = ["light", "dark", "auto"];
const LONGEST_COMMAND = 100_000;
/** A list of points. Much deeper nesting would overflow the stack under Python's JSON reader. */
const LIST_DEPTH = 2;

export type Lab = ReturnType<typeof publicLab>;

interface Target {
  client: Client;
  theme: Theme;
}

export function isPublicCommand(type: unknown): boolean {
  return FIELDS.has(type);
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

function plainField(name: string, value: unknown): unknown {
  if (name !== "values" || value === undefined)
    return plain(value, name === "value" ? LIST_DEPTH : 0);
  const pairs = Object.entries(value as object);
  return Object.fromEntries(pairs.map(([key, each]) => [key, plain(each, LIST_DEPTH)]));
}

function mustBeOneOf(field: string, known: unknown[]): Result {
  return refusal(({ tr }) =>
    tr("{field} must be one of {known}", { field, known: known.join(", ") }),
  );
}

export function sendPublic({ client, theme }: Target, input: unknown): Result {
  const given = (input ?? {}) as Record<string, unknown>;
  const { type, values } = given;
  const fields = FIELDS.get(type);
  if (!fields) return mustBeOneOf("type", [...FIELDS.keys()]);
  if (type === "theme") {
    if (!THEMES.includes(given.theme)) return mustBeOneOf("theme", THEMES);
    theme.choose(given.theme as string);
    return { value: null };
  }
  const isRecord = Object.prototype.toString.call(values) === "[object Object]";
  if (type === "set" && values !== undefined && !isRecord) {
    const slots = { field: "values", example: "{gravity: 1.62, restitution: 0.9}" };
    return refusal(({ tr }) => tr("{field} must be an object, such as {example}", slots));
  }
  let command: Command;
  try {
    const entries = fields.map((name) => [name, plainField(name, given[name])]);
    command = { type, ...Object.fromEntries(entries) };
    if (JSON.stringify(command).length > LONGEST_COMMAND) {
      return refusal(({ tr }) =>
        tr("a command can be at most {limit} characters of JSON", { limit: LONGEST_COMMAND }),
      );
    }
  } catch {
    return refusal(({ tr }) =>
      tr("a command can hold only numbers, text, true, false, and lists two deep"),
    );
  }
  if (command.type === "seek") command.ahead = true;
  if (client.started) return client.call(command);
  client.post(command);
  return { value: null };
}

function answer<Name extends keyof Commands>(client: Client, command: Named<Name>): AnswerTo<Name> {
  const result = client.call(command);
  if ("error" in result) throw new Error(result.error);
  return result.value;
}

export function publicLab(target: Target, toClient: Stage["toClient"]) {
  const { client } = target;
  return {
    ready: client.ready,
    state: () => answer(client, { type: "state" }),
    send(command: unknown): { ok: boolean; error?: string } {
      const result = sendPublic(target, command);
      if ("value" in result) return { ok: true };
      client.report(result);
      return { ok: false, error: result.error };
    },
    toScreen: (x: number, y: number) => toClient(...answer(client, { type: "project", x, y })),
  };
}

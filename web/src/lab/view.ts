// A part of the page as a function of state. lit-html changes only the nodes that differ, so focus,
// scrolling and half-typed text outlast each drawing. Its bindings are text, never markup.

import { render } from "lit-html";
import type { Language } from "../language/language";
import type { Client } from "./client";
import type { Channels } from "./protocol";

/**
 * Draws `template` into `host` now, and whenever the language or one of `channels` has changed.
 * Gives the function that draws it again, for a part with state of its own.
 */
export function view(
  client: Client,
  host: HTMLElement,
  channels: (keyof Channels)[],
  template: (language: Language, channels: Partial<Channels>) => unknown,
  signal?: AbortSignal,
): () => void {
  const sources = () => [client.language, ...channels.map((name) => client.channels[name])];
  let drawn: unknown[] = [];
  const draw = () => {
    drawn = sources();
    render(template(client.language, client.channels), host);
  };
  client.onFrame(() => sources().some((each, index) => each !== drawn[index]) && draw(), signal);
  draw();
  return draw;
}

/** As `view`, for a part with no state of its own. Gives `host`. */
export function part(...[client, host, ...rest]: Parameters<typeof view>): HTMLElement {
  view(client, host, ...rest);
  return host;
}

/** A part's own state. Setting one of its fields calls `draw`. */
export function observed<State extends object>(state: State, draw: () => void): State {
  function set(_: State, name: string, value: unknown): boolean {
    Reflect.set(state, name, value);
    draw();
    return true;
  }
  return new Proxy(state, { set });
}

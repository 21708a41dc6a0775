// The handles of the tape, the stopwatch and the probe. Moving one never touches the run.

import type { Client } from "../lab/client";
import type { Command } from "../lab/protocol";

/** The instrument that a handle belongs to: "measure.tape-end" is the tape's. */
export const instrumentOf = (handle?: string | null) => handle?.match(/^measure\.([a-z]+)/)?.[1];

/** What that instrument reads now, for a screen reader. */
export const readingOf = (client: Client, handle: string) =>
  client.channels.measuring?.[instrumentOf(handle) ?? ""] ?? "";

/** Carries out a command to an instrument, and gives what that then reads. */
export function operate(client: Client, command: Command): string {
  client.ask(command);
  return readingOf(client, "handle" in command ? command.handle : "measure.stopwatch");
}

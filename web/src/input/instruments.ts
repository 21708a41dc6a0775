// The handles of the tape, the stopwatch and the probe. Moving one never touches the run.

import type { Client } from "../lab/client";
import type { Command, InstrumentReadings } from "../lab/protocol";

type Name = keyof InstrumentReadings;

/** The instrument that a handle belongs to: "measure.tape-end" is the tape's. */
export function instrumentOf(handle: string | null | undefined): Name | undefined {
  return handle?.match(/^measure\.([a-z]+)/)?.[1] as Name | undefined;
}

/** What that instrument reads now, for a screen reader. */
export function readingOf(client: Client, handle: string): string {
  const name = instrumentOf(handle);
  return (name && client.channels.measuring?.[name]?.words) ?? "";
}

/** Carries out a command to an instrument, and gives what that then reads. */
export function operate(client: Client, command: Command): string {
  client.ask(command);
  return readingOf(client, "handle" in command ? command.handle : "measure.stopwatch");
}

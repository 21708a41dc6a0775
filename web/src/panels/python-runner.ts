// Runs a script a slice at a time, with the page drawing and listening in between.

import type { Failure } from "../lab/protocol";
import { painted } from "../runtime/painted";
import type { Workbench } from "./panel";

/** A script that takes breaks ends itself at its limit. The interrupt is for one that does not. */
const GRACE_SECONDS = 0.25;
/** For the `finally` blocks of a script that was stopped. */
const STOPPING_SECONDS = 2;

/** Gives a failure only if the script could not be run to its end; its own errors are a channel. */
export async function runScript(
  { client, signal }: Workbench,
  source: string,
  limit: number,
  stopped: AbortSignal,
): Promise<Failure | undefined> {
  const next = () => ({ type: "python.resume", stop: stopped.aborted }) as const;
  // If the lab has been removed, its script has no time left.
  const spent = () => (signal.aborted ? limit : (client.channels.scriptSeconds ?? 0));
  const left = () =>
    stopped.aborted ? STOPPING_SECONDS : Math.max(limit - spent(), 0) + GRACE_SECONDS;
  for (let first = true; ; first = false) {
    await painted();
    const command = first ? ({ type: "python.run", source, limit } as const) : next();
    // A script that is suspended inside a function only takes note of the commands in its breaks.
    const result = await client.callWithBreaks(command, left, () => client.call(next()));
    if ("error" in result) return result;
    if (!result.value) return undefined;
  }
}

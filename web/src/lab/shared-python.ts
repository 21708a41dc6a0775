// The one Python of a page. It starts when a lab first needs it.

import { type Python, startPython } from "../runtime/python";

/** Once it has started. */
export let runningPython: Python | undefined;
let starting: Promise<Python> | undefined;
const listeners: (() => void)[] = [];

export async function sharedPython(onLoaded: () => void): Promise<Python> {
  if (!runningPython) listeners.push(onLoaded);
  starting ??= startPython(() => listeners.splice(0).map((listener) => listener()));
  runningPython = await starting;
  listeners.length = 0;
  return runningPython;
}

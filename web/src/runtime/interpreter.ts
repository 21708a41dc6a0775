// Calls into a Python that has started. Its other half is boot.py.

import type { PyodideAPI } from "pyodide";
import type { PyCallable, PyProxy, PythonError } from "pyodide/ffi";
import { once } from "../ui/once";
import { Deadline } from "./deadline";
import { painted } from "./painted";
import { readPayload } from "./payloads";
import { damagedFile } from "./sources";

/** One `physics.bridge.Bridge`: a lab of its own, inside the Python that all labs share. */
export type Bridge = ReturnType<Python["newBridge"]>;

export interface Internals {
  _module: { HEAP8: Int8Array; jspiSupported: boolean };
  _api: { on_fatal?: () => void };
}

export class Python {
  /** After a fatal error nothing works, in any lab, until the page is reloaded. */
  crashed = false;
  private readonly host: PyProxy;
  /** Of the call that has the thread. One that is suspended has not. */
  private deadline: Deadline | undefined;
  private breakable: { limit: () => number; onBreak: () => void } | undefined;
  private readonly load = once(async (name) => {
    const archive = await readPayload(name);
    await painted();
    try {
      this.host.unpack(archive);
    } catch (error) {
      throw (error as PythonError).type?.endsWith("ZstdError") ? damagedFile(error) : error;
    }
  });

  constructor(private readonly pyodide: PyodideAPI & Internals) {
    pyodide._api.on_fatal = () => {
      this.crashed = true;
    };
    this.host = pyodide.pyimport("boot").Host(
      () => this.beginBreak(),
      () => this.beginSlice(),
    );
    // A real interrupt buffer is written by another thread, which a page opened from a file cannot
    // have. Python polls index 0 as it runs, so this one reads the clock instead.
    const poll = { get: () => this.deadline?.poll() ?? 0, set: () => {} };
    pyodide.setInterruptBuffer(Object.defineProperty({}, 0, poll) as Int32Array);
  }

  newBridge() {
    const bridge: PyProxy = this.host.new_bridge();
    const frame: PyCallable = bridge.frame.copy();
    return {
      frame: this.frame.bind(this, frame),
      frameWithBreaks: this.frameWithBreaks.bind(this, frame),
      /** Frees the lab's memory. */
      destroy: () => {
        if (this.crashed) return;
        frame.destroy();
        bridge.destroy();
      },
    };
  }

  /** Loads numpy, the tools and the rest of the standard library. A call cannot wait for them. */
  async loadNumpy(): Promise<void> {
    await Promise.all([this.load("library"), this.loadTools()]);
    this.pyodide.pyimport("numpy").destroy();
  }

  loadTools(): Promise<void> {
    return this.load("tools");
  }

  heapBytes(): number {
    return this.pyodide._module.HEAP8.length;
  }

  /**
   * Calls `Bridge.frame`. After `seconds` Python gets a KeyboardInterrupt, and
   * another every half second. An exception that the bridge lets through is thrown.
   */
  private frame(frame: PyCallable, request: string, seconds: number, buffers: Uint8Array[] = []) {
    if (this.crashed) throw new Error("Python has had a fatal error");
    const views: PyProxy[] = buffers.map((buffer) => this.pyodide.toPy(buffer));
    this.deadline = new Deadline(seconds);
    try {
      return frame(request, ...views) as string;
    } finally {
      for (const view of views) view.destroy();
      this.endCall();
    }
  }

  /**
   * As `frame`, but where the browser can suspend WebAssembly (JSPI), a script that holds the page
   * is suspended while the page draws. Any bridge, this one too, may be called meanwhile.
   * `limit` gives the seconds that are left, at first and after each break.
   */
  private async frameWithBreaks(
    frame: PyCallable,
    request: string,
    limit: () => number,
    onBreak: () => void,
  ): Promise<string> {
    // Pyodide would move one suspended stack aside for another, where its collector cannot follow.
    if (!this.pyodide._module.jspiSupported || this.breakable || this.crashed) {
      return this.frame(frame, request, limit());
    }
    this.breakable = { limit, onBreak };
    try {
      return await this.host.call_with_breaks.callPromising(frame, request);
    } finally {
      this.breakable = undefined;
      this.endCall();
    }
  }

  /** Python says when it has the thread, as other calls can come before it starts or goes on. */
  private beginSlice(): void {
    this.deadline = new Deadline(this.breakable?.limit() ?? 0, true);
  }

  private async beginBreak(): Promise<void> {
    this.deadline = undefined;
    await painted();
    this.breakable?.onBreak();
  }

  private endCall(): void {
    const interrupted = this.deadline?.passed;
    this.deadline = undefined;
    if (interrupted && !this.crashed) this.host.stand_down();
  }
}

// Calls Python once a frame while something moves, and otherwise as seldom as it can.

import type { Lab } from "./lab";

/** At rest only the clock runs. This stays under the 0.1 s that one frame may take in. */
const RESTING_MS = 80;

export class Loop {
  private frameRequest = 0;
  private restTimer = 0;
  private lastTime: number | undefined;
  private inView = true;

  constructor(private readonly lab: Lab) {
    lab.wake = () => this.schedule();
    document.addEventListener("visibilitychange", () => this.visibilityChanged());
  }

  setInView(inView: boolean): void {
    if (inView === this.inView) return;
    this.inView = inView;
    this.visibilityChanged();
  }

  private visibilityChanged(): void {
    this.lastTime = undefined;
    if (this.lab.started) this.lab.post({ type: "hidden" }, { merge: "hidden" });
  }

  private schedule(): void {
    if (this.frameRequest || !this.lab.started) return;
    const pulse = this.lab.channels.status?.pulse;
    if (document.hidden || !this.inView || (pulse === "stopped" && !this.lab.hasWaiting)) {
      this.lastTime = undefined;
    } else if (pulse === "resting" && !this.lab.hasWaiting) {
      this.restTimer ||= window.setTimeout(() => this.frame(performance.now()), RESTING_MS);
      return;
    } else {
      // The wait at rest is not time that the next motion should jump over.
      if (this.restTimer && this.lastTime !== undefined) this.lastTime = performance.now();
      this.frameRequest = requestAnimationFrame((now) => this.frame(now));
    }
    clearTimeout(this.restTimer);
    this.restTimer = 0;
  }

  private frame(now: number): void {
    this.frameRequest = this.restTimer = 0;
    const elapsed = Math.max(now - (this.lastTime ?? now), 0) / 1000;
    this.lastTime = now;
    this.lab.exchange(elapsed);
    this.schedule();
  }
}

const SIGINT = 2;
/** Time enough for the lab to report one interrupt before the next arrives. */
const REPEAT_MS = 500;

/**
 * Stands in for Pyodide's interrupt buffer. A real one is written by another thread, which a page
 * opened from a file cannot have. Python polls index 0 as it runs, so that reads the clock instead.
 */
export class Deadline {
  private due = Number.POSITIVE_INFINITY;
  private passed = false;

  start(seconds: number): void {
    this.due = Date.now() + 1000 * seconds;
    this.passed = false;
  }

  /** Returns whether Python was interrupted since `start`. */
  stop(): boolean {
    this.due = Number.POSITIVE_INFINITY;
    return this.passed;
  }

  get 0(): number {
    const now = Date.now();
    if (now < this.due) return 0;
    this.due = now + REPEAT_MS;
    this.passed = true;
    return SIGINT;
  }

  set 0(_cleared: number) {}
}

const SIGINT = 2;
const SIGALRM = 14;
/** Time enough for the lab to report one interrupt before the next arrives. */
const REPEAT_MS = 500;
/** A little longer than the slice after which a script's outermost loops take a break themselves. */
const BREAK_AFTER_MS = 45;
/** Python declines a break where it would be unsafe, so it is asked again and again. */
const BREAK_AGAIN_MS = 1;
/** Python that declines for this long is stuck where Stop cannot be heard, as in a user's force. */
const LONGEST_DECLINE_MS = 6000;
/** A longer silence is one operation, such as numpy's, in which Python could not be asked. */
const LONGEST_SILENCE_MS = 200;

/** The signals that one call into Python gets as time passes. */
export class Deadline {
  /** Whether Python has been interrupted. */
  passed = false;
  private interruptAt: number;
  private breakAt: number;
  private declinedMs = 0;

  constructor(seconds: number, withBreaks = false) {
    const now = Date.now();
    this.interruptAt = now + 1000 * seconds;
    this.breakAt = withBreaks ? now + BREAK_AFTER_MS : Number.POSITIVE_INFINITY;
  }

  /** The signal that is due, or 0. */
  poll(): number {
    const now = Date.now();
    if (now >= this.interruptAt) {
      this.interruptAt = now + REPEAT_MS;
      this.passed = true;
      return SIGINT;
    }
    if (now < this.breakAt || this.passed) return 0;
    this.declinedMs += Math.min(now - this.breakAt + BREAK_AGAIN_MS, LONGEST_SILENCE_MS);
    if (this.declinedMs > LONGEST_DECLINE_MS) this.interruptAt = now;
    this.breakAt = now + BREAK_AGAIN_MS;
    return SIGALRM;
  }
}

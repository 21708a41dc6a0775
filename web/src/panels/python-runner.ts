// Runs a script a slice at a time, with the page drawing and listening in between.

import type { Client } from "../lab/client";
import type { Result, ScriptProgress } from "../lab/protocol";
import { reasonIn, WordedError, type Words } from "../language/reasons";
import { painted } from "../runtime/painted";
import { sentence } from "../ui/format";

/** A script that takes breaks ends itself at its limit. The interrupt is for one that does not. */
const GRACE_SECONDS = 0.25;
/** For the `finally` blocks of a script that was stopped. */
const STOPPING_SECONDS = 2;

function progressOf(result: Result<ScriptProgress>): ScriptProgress {
  if ("value" in result) return result.value;
  throw new WordedError((language) => {
    const { tr } = language;
    const reason = reasonIn(language, result);
    return result.kind === "input"
      ? reason
      : tr("{reason}. Save the script, and reload", { reason });
  });
}

export class ScriptRunner {
  running = false;
  seconds = 0;
  status: Words | undefined;
  private stopped = false;
  private endedAt = 0;

  constructor(
    private readonly client: Client,
    private readonly onChange: () => void,
  ) {}

  /** Input made while a script held the page is delivered only after that script has ended. */
  accepts(asked: Event): boolean {
    return !this.running && asked.timeStamp >= this.endedAt;
  }

  stop(): void {
    this.stopped = true;
  }

  /** "Finished" no longer holds when a function that the script left in the scene fails. */
  clearStatus(): void {
    if (this.running || !this.status) return;
    this.status = undefined;
    this.onChange();
  }

  async run(source: string, limit: number): Promise<void> {
    [this.running, this.stopped, this.seconds] = [true, false, 0];
    this.status = ({ tr }) => tr("Running…");
    this.onChange();
    try {
      const { failed } = await this.runSlices(source, limit);
      this.status = ({ tr, decimals }) => {
        const seconds = decimals(this.seconds, 2);
        return failed
          ? tr("Stopped after {seconds} s.", { seconds })
          : tr("Finished in {seconds} s.", { seconds });
      };
    } catch (error) {
      this.status = ({ tr }) =>
        sentence(tr("Not finished: {reason}", { reason: reasonIn(this.client.language, error) }));
    }
    [this.running, this.endedAt] = [false, performance.now()];
    this.onChange();
  }

  private async runSlices(source: string, limit: number): Promise<ScriptProgress> {
    const next = () => ({ type: this.stopped ? "python.stop" : "python.resume" }) as const;
    const secondsLeft = () =>
      this.stopped ? STOPPING_SECONDS : Math.max(limit - this.seconds, 0) + GRACE_SECONDS;
    // A script that is suspended inside a function only takes note of these commands.
    const onBreak = () => {
      const result = this.client.call(next());
      // If the lab has been removed, its script has no time left.
      this.seconds = "value" in result ? result.value.seconds : limit;
      this.onChange();
    };
    for (let first = true; ; first = false) {
      await painted();
      const command = first ? ({ type: "python.run", source, limit } as const) : next();
      const progress = progressOf(await this.client.callWithBreaks(command, secondsLeft, onBreak));
      this.seconds = progress.seconds;
      if (!progress.running) return progress;
      this.onChange();
    }
  }
}

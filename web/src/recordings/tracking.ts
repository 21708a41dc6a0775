// Feeding a video to Python's tracker, with progress and Cancel.

import { html, nothing } from "lit-html";
import type { Client } from "../lab/client";
import type { Command } from "../lab/protocol";
import { nextTask } from "../runtime/painted";
import { button } from "../ui/widgets";
import { askOrThrow } from "./asking";
import { type Film, framesFrom } from "./film";
import { reducer } from "./reduce";
import type { Pixel } from "./video-picture";

/** The percentages of the whole wait at which the survey, and then the frames, are done. */
const SURVEYED = 15;
const EXAMINED = 97;

export class Tracking {
  private percent: number | undefined;
  private cancelled = false;
  private busy = false;

  constructor(
    private readonly client: Client,
    private readonly draw: () => void,
  ) {}

  progress() {
    const { tr } = this.client.language;
    if (this.percent === undefined) return nothing;
    return html`<div class="row recording-progress">
      <label class="labelled">${tr("Finding the ball")}<progress max="100" value=${this.percent}></progress></label>
      ${button(tr("Cancel"), () => this.cancel())}
    </div>`;
  }

  cancel(): void {
    this.cancelled = true;
  }

  /** Adds a video to the book. Rejects if it is cancelled, and then nothing has changed. */
  find(hash: string, film: Film): Promise<void> {
    return this.alone({ type: "video.find" }, () => this.examine(hash, film));
  }

  /** Finds the ball of the video that is shown again, from its place in one frame. */
  follow(film: Film, frame: number, place: Pixel): Promise<void> {
    const { hash = "", canFollow } = this.client.channels.video ?? {};
    return this.alone(
      { type: "video.follow", frame, place },
      () => canFollow || this.examine(hash, film),
    );
  }

  private async examine(hash: string, film: Film): Promise<void> {
    const { name, width, height, times } = film;
    const plan = askOrThrow(this.client, { type: "video.begin", hash, name, width, height, times });
    const pixelsOf = reducer(plan.width, plan.height);
    const send = async (
      type: "video.survey" | "video.examine",
      numbers: number[],
      from: number,
      to: number,
    ) => {
      for await (const [frame, sample] of film.frames(numbers)) {
        askOrThrow(this.client, { type, frame, pixels: await pixelsOf(sample) });
        this.show(Math.round(from + ((to - from) * frame) / times.length));
        await this.pause();
      }
    };
    this.show(0);
    await send("video.survey", plan.surveyed, 0, SURVEYED);
    await this.repeat({ type: "video.prepare" });
    await send("video.examine", framesFrom(film, 0), SURVEYED, EXAMINED);
  }

  /** In whole percent, since drawing the bar for every frame would slow the tracking. */
  private show(percent: number | undefined): void {
    if (percent === this.percent) return;
    this.percent = percent;
    this.draw();
  }

  private async alone(last: Command, first: () => unknown): Promise<void> {
    const { tr } = this.client.language;
    if (this.busy) throw new Error(tr("The ball is still being sought. Wait, or cancel that."));
    this.busy = true;
    this.cancelled = false;
    try {
      await first();
      await this.repeat(last);
    } finally {
      this.client.call({ type: "video.cancel" });
      this.busy = false;
      this.show(undefined);
    }
  }

  private async repeat(command: Command): Promise<void> {
    while (!askOrThrow(this.client, command)) await this.pause();
  }

  private async pause(): Promise<void> {
    await nextTask();
    const { tr } = this.client.language;
    if (this.cancelled) throw new Error(tr("The tracking was cancelled."));
  }
}

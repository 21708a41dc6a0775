// Shows any frame of a video, and plays it. Stepping forwards decodes only the frames in between.

import { el } from "../ui/dom";
import { type Film, type Frame, framesFrom } from "./film";

const LARGEST_SIDE = 1920;
/** Frames. Further ahead than this, it is quicker to start again from a key frame. */
const LONGEST_SKIP = 30;

export class FilmPlayer {
  readonly screen: HTMLCanvasElement;
  /** The frame that was last asked for, and the one that is on the screen. */
  wanted = 0;
  shown = -1;
  private reel: AsyncGenerator<Frame, void> | undefined;
  private winding: Promise<void> | undefined;
  private run: object | undefined;

  constructor(
    private readonly clip: Pick<Film, "width" | "height" | "times">,
    /** Without it, the screen stays blank. */
    readonly film: Film | undefined,
    private readonly onChange: () => void,
  ) {
    const share = Math.min(LARGEST_SIDE / Math.max(clip.width, clip.height), 2);
    const [width, height] = [clip.width, clip.height].map((side) => Math.round(side * share));
    this.screen = el("canvas", { width, height });
  }

  get playing(): boolean {
    return this.run !== undefined;
  }

  /** While a frame is being decoded, only the last of those asked for meanwhile is shown. */
  show(frame: number): Promise<void> {
    this.wanted = frame;
    this.winding ??= this.wind().finally(() => {
      this.winding = undefined;
    });
    return this.winding;
  }

  /** At the video's own pace, or slower if the frames cannot be decoded so fast. */
  async play(first: number, last: number): Promise<void> {
    const { times } = this.clip;
    const run = {};
    this.run = run;
    try {
      await this.show(this.wanted >= first && this.wanted < last ? this.wanted : first);
      const began = performance.now() / 1000 - (times[this.wanted] ?? 0);
      while (this.run === run && this.wanted < last) {
        const now = (await new Promise(requestAnimationFrame)) / 1000 - began;
        const due = times.findLastIndex((time) => time <= now);
        if (this.run === run && due > this.wanted) {
          await this.show(Math.min(due, this.wanted + LONGEST_SKIP / 3, last));
        }
      }
    } finally {
      if (this.run === run) this.pause();
    }
  }

  pause(): void {
    this.run = undefined;
    this.onChange();
  }

  async close(): Promise<void> {
    this.run = undefined;
    await Promise.allSettled([this.winding]);
    await this.reel?.return();
    this.reel = undefined;
  }

  private async wind(): Promise<void> {
    const context = this.screen.getContext("2d", { alpha: false });
    while (context && this.shown !== this.wanted) {
      const target = this.wanted;
      if (!this.reel || target < this.shown || target > this.shown + LONGEST_SKIP) {
        await this.reel?.return();
        this.reel = this.film?.frames(framesFrom(this.film, target));
      }
      let next = await this.reel?.next();
      while (next?.value && next.value[0] < target) next = await this.reel?.next();
      next?.value?.[1].draw(context, 0, 0, this.screen.width, this.screen.height);
      this.shown = target;
      this.onChange();
    }
  }
}

// Interlaced video, whose even and odd rows are two pictures (fields) taken at different times.

import { type InputVideoTrack, VideoSample, VideoSampleSink } from "mediabunny";
import type { Client } from "../lab/client";
import { askOrThrow } from "./asking";

const PAIRS = 16;
const COLUMNS = 240;
/** Interlaced video has at most 1080 rows, and 30 frames a second. */
const MOST_ROWS = 1088;
const LEAST_STEP = 1 / 32;

/** 0 if the even rows come first, 1 if the odd ones do, and null if it is not interlaced. */
export async function findFirstField(client: Client, track: InputVideoTrack, times: number[]) {
  const [width, height, step] = [COLUMNS, await track.getCodedHeight(), meanStep(times)];
  if (height > MOST_ROWS || !(step > LEAST_STEP)) return null;
  const stride = Math.ceil(times.length / PAIRS) + 1;
  const paired = times.flatMap((time, n) => (n % stride === 1 ? [times[n - 1] ?? 0, time] : []));
  const pixels = new Uint8Array(width * height * paired.length);
  let filled = 0;
  const sink = new VideoSampleSink(track);
  for await (const sample of sink.samplesAtTimestamps(paired.map((time) => time + step / 4))) {
    const bytes = new Uint8Array(sample?.allocationSize() ?? 0);
    const pitch = ((await sample?.copyTo(bytes))?.[0]?.stride ?? 0) / width;
    sample?.close();
    // The first plane is the brightness. If it is RGBA, the second of every four bytes is green.
    for (let n = 0; n < width * height; n++) pixels[filled++] = bytes[((n * pitch) & ~3) + 1] ?? 0;
  }
  return askOrThrow(client, { type: "recording.first_field", width, height, pixels });
}

export function fieldTimes(times: number[]): number[] {
  return times.flatMap((time) => [time, time + meanStep(times) / 2]);
}

/** Closes `whole`. The rows of the other parity become the mean of their neighbours. */
export async function fieldOf(whole: VideoSample, parity: number): Promise<VideoSample> {
  const bytes = new Uint8Array(whole.allocationSize());
  const layout = await whole.copyTo(bytes);
  for (const [n, { offset, stride }] of layout.entries()) {
    const plane = bytes.subarray(offset, layout[n + 1]?.offset);
    for (let row = (1 - parity) * stride; row < plane.length; row += 2 * stride) {
      for (let at = row; at < row + stride; at++) {
        const above = plane[at - stride] ?? plane[at + stride] ?? 0;
        plane[at] = (above + (plane[at + stride] ?? above)) >> 1;
      }
    }
  }
  const { format, visibleRect, displayWidth, displayHeight, rotation, flip, timestamp } = whole;
  const size = { codedWidth: visibleRect.width, codedHeight: visibleRect.height };
  const view = { displayWidth, displayHeight, rotation, flip };
  const colours = { format: format ?? "RGBA", colorSpace: whole.colorSpace.toJSON() };
  whole.close();
  return new VideoSample(bytes, { timestamp, layout, ...colours, ...size, ...view });
}

function meanStep(times: number[]): number {
  return ((times.at(-1) ?? 0) - (times[0] ?? 0)) / (times.length - 1);
}

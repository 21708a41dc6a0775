// A frame made small for the tracker.

import type { VideoSample } from "mediabunny";
import { WordedError } from "../language/reasons";
import { el } from "../ui/dom";

/** Where `count` equal parts of `length` begin, and where the last ends. */
function edges(length: number, count: number): Int32Array {
  return Int32Array.from({ length: count + 1 }, (_, part) => Math.round((part * length) / count));
}

/** Gives each frame as RGBA, which is upright and of this size after a `turn`. */
export function reducer(width: number, height: number) {
  const options: CanvasRenderingContext2DSettings = { willReadFrequently: true, alpha: false };
  const context = el("canvas", { width, height }).getContext("2d", options);
  if (!context)
    throw new WordedError(({ tr }) => tr("The browser has no memory left for the video."));
  context.imageSmoothingQuality = "medium"; // a mean of the pixels, and not a pick among them
  let planes = new Uint8Array();

  return async (sample: VideoSample) => {
    const { format, flip, rotation: turn, pixelAspectRatio: aspect } = sample;
    // Anything but eight bits in 4:2:0, with square pixels and not mirrored, is rare.
    if (!(format === "I420" || format === "NV12") || aspect.num !== aspect.den || flip) {
      sample.draw(context, 0, 0, width, height);
      return { pixels: new Uint8Array(context.getImageData(0, 0, width, height).data.buffer) };
    }
    if (planes.length !== sample.allocationSize()) planes = new Uint8Array(sample.allocationSize());
    const [columns, rows] = turn % 180 ? [height, width] : [width, height];
    return { pixels: fromPlanes(planes, await sample.copyTo(planes), sample, columns, rows), turn };
  };
}

/** A canvas would first turn every pixel into RGB, which takes several times as long. */
function fromPlanes(
  planes: Uint8Array,
  layout: PlaneLayout[],
  { visibleRect, colorSpace }: VideoSample,
  columns: number,
  rows: number,
): Uint8Array {
  const [luma, blue, red] = layout as [PlaneLayout, PlaneLayout, PlaneLayout?];
  const [black, gain] = colorSpace.fullRange ? [0, 1] : [16, 255 / 219];
  // NV12 holds the two colour differences in turn, in one plane.
  const [pitch, toRed] = red ? [1, red.offset - blue.offset] : [2, 1];
  const lefts = edges(visibleRect.width, columns);
  const tops = edges(visibleRect.height, rows);
  const pixels = new Uint8ClampedArray(4 * columns * rows);
  for (let row = 0; row < rows; row++) {
    const top = tops[row] as number;
    const bottom = tops[row + 1] as number;
    const upper = blue.offset + (top >> 1) * blue.stride;
    const lower = blue.offset + ((bottom - 1) >> 1) * blue.stride;
    for (let column = 0; column < columns; column++) {
      const left = lefts[column] as number;
      const right = lefts[column + 1] as number;
      let sum = 0;
      for (let line = top; line < bottom; line++) {
        const start = luma.offset + line * luma.stride;
        for (let at = start + left; at < start + right; at++) sum += planes[at] as number;
      }
      // ITU-R BT.709. The tracker needs colours that are steady, not true.
      const y = gain * (sum / ((bottom - top) * (right - left)) - black);
      const first = upper + (left >> 1) * pitch;
      const second = lower + ((right - 1) >> 1) * pitch;
      const u = ((planes[first] as number) + (planes[second] as number)) / 2 - 128;
      const v = ((planes[first + toRed] as number) + (planes[second + toRed] as number)) / 2 - 128;
      const at = 4 * (row * columns + column);
      pixels[at] = y + gain * 1.57 * v;
      pixels[at + 1] = y - gain * (0.19 * u + 0.47 * v);
      pixels[at + 2] = y + gain * 1.86 * u;
    }
  }
  return new Uint8Array(pixels.buffer);
}

// A video as frames, upright and with their true times. The browser decodes them.

import {
  EncodedPacketSink,
  type InputVideoTrack,
  type VideoSample,
  VideoSampleSink,
} from "mediabunny";
import type { Client } from "../lab/client";
import { WordedError, type Words } from "../language/reasons";
import { askOrThrow } from "./asking";
import { openContainer, secondsOf, trimmedEnd } from "./container";
import { fieldOf, fieldTimes, findFirstField } from "./fields";
import { isVideo } from "./kinds";

/** It lasts until the next one is asked for. */
export type Frame = [number: number, sample: VideoSample];

export interface Film {
  hash: string;
  name: string;
  width: number;
  height: number;
  /** Of each frame, in seconds. */
  times: number[];
  /** Its file, if that has a sound too. */
  sound?: File;
  /** The frames with these rising numbers. One that cannot be decoded is left out. */
  frames(numbers: number[]): AsyncGenerator<Frame, void>;
}

const howToConvert: Words = ({ tr }) =>
  tr(
    "Save it as H.264 in .mp4 (on an iPhone, film with Settings > Camera > Formats > Most Compatible), open this page in another browser, or use the command contact-lab fit.",
  );
const noDecoder: Words = ({ tr }) =>
  tr(
    "A browser decodes video only if it is recent, and the page comes from https or from a file. Open the page in that way, or use the command contact-lab fit.",
  );
/** Seconds. It keeps a frame's own time from being rounded into the frame before. */
const NUDGE = 1e-5;
/** Frames. Further ahead than this, it is quicker to start again from a key frame. */
const LONGEST_SKIP = 30;

function unplayable(why: Words, cause?: unknown): WordedError {
  return new WordedError((language) => `${why(language)} ${howToConvert(language)}`, { cause });
}

function damaged(cause: unknown): never {
  throw unplayable(({ tr }) => tr("The video is damaged, or is not .mp4, .mov or .webm."), cause);
}

async function frameTimes(track: InputVideoTrack, end: number): Promise<number[]> {
  const times = new Set<number>();
  const packets = new EncodedPacketSink(track).packets(undefined, undefined, {
    metadataOnly: true,
  });
  // A phone trims a video by an edit list, which leaves the unwanted frames in the file.
  for await (const { timestamp, duration } of packets)
    if (timestamp >= 0 && timestamp + duration / 2 < end) times.add(timestamp);
  return [...times].sort((a, b) => a - b);
}

/** With a `firstField`, the numbers count the fields of an interlaced video. */
async function* decoded(
  track: InputVideoTrack,
  times: number[],
  numbers: number[],
  firstField: number | null,
): AsyncGenerator<Frame, void> {
  const wanted = numbers.map((number) => (times[number] ?? 0) + NUDGE);
  let index = 0;
  try {
    for await (const whole of new VideoSampleSink(track).samplesAtTimestamps(wanted)) {
      const number = numbers[index++] ?? 0;
      if (!whole) continue;
      using sample = firstField === null ? whole : await fieldOf(whole, (firstField + number) % 2);
      yield [number, sample];
    }
  } catch (error) {
    damaged(error);
  }
}

/** Undefined for a file that has no picture. */
export async function openFilm(client: Client, hash: string, file: File) {
  if (!isVideo(file)) return undefined;
  const check = (seconds: number) =>
    askOrThrow(client, { type: "recording.check", medium: "video", size: file.size, seconds });
  check(0);
  const input = openContainer(file);
  const track = await input.getPrimaryVideoTrack().catch(damaged);
  const sound = (await input.getPrimaryAudioTrack()) ? file : undefined;
  if (!track) return sound ? undefined : damaged(undefined);
  const end = trimmedEnd(track);
  check(Math.min(await secondsOf(input).catch(damaged), end));
  if (!globalThis.VideoDecoder) throw new WordedError(noDecoder);
  if (!(await track.canDecode())) {
    const codec = (await track.getCodec())?.toUpperCase() ?? "?";
    throw unplayable(({ tr }) =>
      tr("This browser cannot decode the video's codec ({codec}).", { codec }),
    );
  }
  const stored = await frameTimes(track, end).catch(damaged);
  const firstField = await findFirstField(client, track, stored).catch(damaged);
  const times = firstField === null ? stored : fieldTimes(stored);
  const [width, height] = [await track.getDisplayWidth(), await track.getDisplayHeight()];
  const frames = (numbers: number[]) => decoded(track, times, numbers, firstField);
  return { hash, name: file.name, width, height, times, sound, frames };
}

/** Gives any frame of any film, one at a time. Stepping forwards decodes only those in between. */
export function reel() {
  let open: { film: Film; frames: AsyncGenerator<Frame, void> } | undefined;
  let [number, sample]: [number, VideoSample?] = [0];
  return async (film: Film | undefined, target: number) => {
    if (film !== open?.film || target < number || target > number + LONGEST_SKIP) {
      await open?.frames.return();
      open = film && { film, frames: film.frames([...film.times.keys()].slice(target)) };
      [number, sample] = [target - 1, undefined];
    }
    while (number < target)
      [number, sample] = (await open?.frames.next())?.value ?? [target, undefined];
    return sample;
  };
}

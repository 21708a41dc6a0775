// Reading a file's tracks without decoding them, and without holding the file in memory.

import {
  ADTS,
  BlobSource,
  FLAC,
  Input,
  type InputVideoTrack,
  MATROSKA,
  MP3,
  MP4,
  OGG,
  QTFF,
  WAVE,
  WEBM,
} from "mediabunny";

const FORMATS = [MP4, QTFF, WEBM, MATROSKA, WAVE, OGG, FLAC, MP3, ADTS];

export function openContainer(file: File): Input {
  return new Input({ source: new BlobSource(file), formats: FORMATS });
}

/** Its length. A file's times need not start at zero. */
export async function secondsOf(input: Input): Promise<number> {
  const end = (await input.getDurationFromMetadata()) ?? (await input.computeDuration());
  return end - (await input.getFirstTimestamp());
}

/** Where an edit list ends the track, in seconds. Mediabunny reads that, but has no getter for it. */
export function trimmedEnd(track: InputVideoTrack): number {
  const { durationInMovieTimescale: length, demuxer } = Reflect.get(
    track,
    "_backing",
  ).internalTrack;
  return (!demuxer.isFragmented && length / demuxer.movieTimescale) || Infinity;
}

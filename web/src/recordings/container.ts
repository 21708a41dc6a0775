// Reading a file's tracks without decoding them, and without holding the file in memory.

import * as media from "mediabunny";

const VIDEO = [media.MP4, media.QTFF, media.WEBM, media.MATROSKA];
const SOUND = [media.WAVE, media.OGG, media.FLAC, media.MP3, media.ADTS];

export function openContainer(file: File): media.Input {
  return new media.Input({ source: new media.BlobSource(file), formats: [...VIDEO, ...SOUND] });
}

/** Its length. A file's times need not start at zero. */
export async function secondsOf(input: media.Input): Promise<number> {
  const end = (await input.getDurationFromMetadata()) ?? (await input.computeDuration());
  return end - (await input.getFirstTimestamp());
}

/** Where an edit list ends the track, in seconds. Mediabunny reads that, but has no getter for it. */
export function trimmedEnd(track: media.InputVideoTrack): number {
  const { internalTrack } = Reflect.get(track, "_backing");
  const { durationInMovieTimescale: length, demuxer } = internalTrack;
  return (!demuxer.isFragmented && length / demuxer.movieTimescale) || Infinity;
}

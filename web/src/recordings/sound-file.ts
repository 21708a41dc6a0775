// A file's sound, as the samples of its loudest channel. The browser decodes it.

import type { Client } from "../lab/client";
import { WordedError, type Words } from "../language/reasons";
import { askOrThrow } from "./asking";
import { openContainer, secondsOf } from "./container";

/** Hz. The browser resamples to it, which keeps all that a click is found by. */
const RATE = 32_000;

const energy = (samples: Float32Array) => samples.reduce((sum, each) => sum + each * each, 0);
const undecodable: Words = ({ tr }) =>
  tr(
    "This browser cannot decode its sound. Save it as 16-bit .wav, or open this page in another browser.",
  );

export async function openSound(client: Client, hash: string, file: File): Promise<void> {
  // The browser may decode what the demuxer does not know. Python then checks its length after.
  const seconds = await secondsOf(openContainer(file)).catch(() => 0);
  askOrThrow(client, { type: "recording.check", medium: "sound", size: file.size, seconds });
  const sound = await new OfflineAudioContext(1, 1, RATE)
    .decodeAudioData(await file.arrayBuffer())
    .catch((cause) => Promise.reject(new WordedError(undecodable, { cause })));
  const channels = [...Array(sound.numberOfChannels).keys()].map((n) => sound.getChannelData(n));
  const loudest = channels.reduce((best, each) => (energy(each) > energy(best) ? each : best));
  const samples = new Uint8Array(loudest.buffer, loudest.byteOffset, loudest.byteLength);
  askOrThrow(client, { type: "recording.sound", hash, name: file.name, rate: RATE, samples });
}

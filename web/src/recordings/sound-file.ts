// A file's sound, as the samples of its loudest channel. The browser decodes it.

import type { Client } from "../lab/client";
import { askOrThrow } from "./asking";
import { openContainer, secondsOf } from "./container";

/** Hz. The browser resamples to it, which keeps all that a click is found by. */
const RATE = 32_000;

function energy(samples: Float32Array): number {
  return samples.reduce((sum, sample) => sum + sample * sample, 0);
}

export async function openSound(client: Client, hash: string, file: File): Promise<void> {
  // The browser may decode what the demuxer does not know. Python then checks its length after.
  const seconds = await secondsOf(openContainer(file)).catch(() => 0);
  askOrThrow(client, { type: "recording.check", medium: "sound", size: file.size, seconds });
  const sound = await new OfflineAudioContext(1, 1, RATE)
    .decodeAudioData(await file.arrayBuffer())
    .catch((cause) => {
      const { tr } = client.language;
      throw new Error(
        tr(
          "This browser cannot decode its sound. Save it as 16-bit .wav, or open this page in another browser.",
        ),
        { cause },
      );
    });
  const channels = Array.from({ length: sound.numberOfChannels }, (_, n) =>
    sound.getChannelData(n),
  );
  const loudest = channels.reduce((best, each) => (energy(each) > energy(best) ? each : best));
  const samples = new Uint8Array(loudest.buffer, loudest.byteOffset, loudest.byteLength);
  askOrThrow(client, { type: "recording.sound", hash, name: file.name, rate: RATE, samples });
}

// A click for each impact, as loud as its impulse. It is off until it is asked for.

import { view } from "../lab/view";
import type { Workbench } from "../panels/panel";
import { el } from "../ui/dom";
import { iconButton } from "../ui/widgets";

const QUIETEST = 0.003;
const CLICK_SECONDS = 0.06;
/** Hertz, and the share of the loudness: partials out of tune with each other make a knock. */
const PARTIALS = [
  [620, 0.3],
  [1730, 0.2],
  [3100, 0.1],
] as const;

function click(audio: AudioContext, loudness: number): void {
  const now = audio.currentTime;
  for (const [frequency, share] of PARTIALS) {
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(loudness * share, now);
    volume.gain.exponentialRampToValueAtTime(1e-5, now + CLICK_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(now);
    tone.stop(now + CLICK_SECONDS);
  }
}

export function buildSoundButton({ client, signal }: Workbench): HTMLElement {
  const host = el("div", { class: "contents" });
  let audio: AudioContext | undefined;
  client.on("happened", (happened) => {
    const loudest = Math.max(...happened.map(({ loudness }) => loudness));
    if (audio && loudest > QUIETEST) click(audio, loudest);
  });
  signal.addEventListener("abort", () => void audio?.close());
  const toggle = () => {
    void audio?.close();
    audio = audio ? undefined : new AudioContext();
    draw();
  };
  const draw = view(client, host, [], ({ tr }) =>
    iconButton(audio ? "sound" : "silent", tr("Impact sound"), toggle, { pressed: Boolean(audio) }),
  );
  return host;
}

// Play, step, restart, the timeline and the speed.

import type { Lab } from "../lab/lab";
import { button, byId, el, select, setText } from "./dom";
import { iconButton, setIcon } from "./icons";

const SLOWDOWNS = [1, 2, 4, 10, 100, 1000, 10_000];
const TICK = 1 / 120;
const KEY_STRIDE: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
};
/** Seconds that an arrow key moves the timeline; with Shift it is one tick. */
const KEY_SECONDS = 0.1;

function speedLabel(scale: number): string {
  return scale === 1 ? "1×" : `1/${Number((1 / scale).toPrecision(3)).toLocaleString("en")}×`;
}

export function buildTransport(lab: Lab, ...extras: HTMLElement[]): void {
  const play = iconButton("pause", "Pause", () => {
    const { status } = lab.channels;
    lab.post({ type: status?.playing ? "pause" : "play" });
    if (status && !lab.started)
      lab.show({ results: [], status: { ...status, playing: !status.playing } });
  });
  play.classList.add("primary");
  const step = iconButton("step", "Step", () => lab.post({ type: "step" }));
  const restart = iconButton("restart", "Restart", () => lab.post({ type: "restart" }));
  const endReplay = button("End replay", () => lab.post({ type: "end_replay" }), { hidden: true });
  const clock = el("span", { class: "clock" });
  const speed = select(
    SLOWDOWNS.map((times) => [String(1 / times), speedLabel(1 / times)]),
    (scale) => lab.post({ type: "speed", scale }),
    { "aria-label": "Speed", title: "Speed" },
  );
  const otherSpeed = speed.appendChild(el("option", { hidden: true, value: "other" }));
  const timeline = el("input", { type: "range", step: "any", "aria-label": "Timeline" });

  const seek = (time: number) => lab.post({ type: "seek", time }, { merge: "seek" });
  const toTick = (time: number) => Math.round(time / TICK) * TICK;
  timeline.addEventListener("input", () => seek(toTick(Number(timeline.value))));
  timeline.addEventListener("keydown", (event) => {
    const direction = KEY_STRIDE[event.key];
    if (!direction || !lab.started) return;
    event.preventDefault();
    if (lab.hasWaiting) lab.exchange(undefined); // a scrub just before this has yet to move the time
    const stride = direction * (event.shiftKey ? TICK : KEY_SECONDS);
    lab.ask({ type: "seek", time: toTick((lab.channels.timeline?.time ?? 0) + stride) });
  });

  const parts = [play, step, restart, timeline, endReplay, clock, speed, ...extras];
  byId("transport").append(...parts);

  let playing = true;
  lab.on("status", (status) => {
    if (status.playing !== playing) {
      playing = status.playing;
      setIcon(play, playing ? "pause" : "play", playing ? "Pause" : "Play");
    }
    if (!status.replaying && endReplay === document.activeElement) play.focus();
    endReplay.hidden = !status.replaying;
    otherSpeed.textContent = speedLabel(status.scale);
    speed.value = String(status.scale);
    if (!speed.value) speed.value = otherSpeed.value;
  });
  lab.on("timeline", ({ time, start, end }) => {
    const { scale = 1, playing = true, pulse } = lab.channels.status ?? {};
    const usual = !playing ? 3 : pulse === "running" ? 2 : 1;
    const decimals = Math.min(usual + Math.ceil(-Math.log10(scale)), 6);
    setText(clock, `${time.toFixed(decimals)} s`);
    [timeline.min, timeline.max] = [String(start), String(Math.max(end, start + TICK))];
    timeline.value = String(time);
    // A screen reader would read out every change of a focused slider.
    if (!playing || timeline !== document.activeElement) {
      timeline.setAttribute("aria-valuetext", `${time.toFixed(2)} seconds`);
    }
  });
}

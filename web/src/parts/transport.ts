// Play, step, restart, the timeline and the speed.

import { html, nothing } from "lit-html";
import type { Client } from "../lab/client";
import type { Status } from "../lab/protocol";
import { part } from "../lab/view";
import type { Language } from "../language/language";
import { el, hasFocus } from "../ui/dom";
import { button, iconButton, type Option, select } from "../ui/widgets";
import { buildTimeline } from "./timeline";

const SCALES = [1, 2, 4, 10, 100, 1000, 10_000].map((times) => 1 / times);

/** Only the unchanging words are read out. */
function slowdownWords([pace, cause]: NonNullable<Status["slowdown"]>, { tr }: Language) {
  const causes = {
    setup: tr("Clock slowed: this set-up is heavy"),
    computer: tr("Clock slowed: the computer is busy"),
  };
  return html`${causes[cause]}<span aria-hidden="true"> (${Math.round(pace * 100) || "<1"}%)</span>`;
}

function buildClock(client: Client): HTMLElement {
  return part(client, el("span", { class: "clock" }), ["timeline", "status"], () => {
    const { playing = true, scale = 1 } = client.channels.status ?? {};
    const usual = !playing ? 3 : client.running ? 2 : 1;
    const places = Math.min(usual + Math.ceil(-Math.log10(scale)), 6);
    return `${client.language.decimals(client.channels.timeline?.time ?? 0, places)} s`;
  });
}

/** An embed has no masthead, so its `extras` end the bar. */
export function buildTransport(client: Client, extras: () => unknown): HTMLElement {
  const host = el("div", { id: "transport", class: "row" });
  const [timeline, clock] = [buildTimeline(client), buildClock(client)];
  const post = (type: "step" | "restart" | "end_replay") => () => client.post({ type });
  const playOrPause = () => {
    const { status } = client.channels;
    client.post({ type: status?.playing ? "pause" : "play" });
    if (status && !client.started)
      client.show({ results: [], status: { ...status, playing: !status.playing } });
  };

  return part(client, host, ["status"], ({ tr, trc, grouped }) => {
    const { playing = true, scale = 1, replaying, slowdown } = client.channels.status ?? {};
    const speeds = [...new Set([...SCALES, scale])].map((each): Option => {
      return [String(each), each === 1 ? "1×" : `1/${grouped(Number((1 / each).toPrecision(3)))}×`];
    });
    const setSpeed = (scale: string) => client.post({ type: "speed", scale });
    const endReplay = host.querySelector(".end-replay");
    if (!replaying && endReplay && hasFocus(endReplay)) host.querySelector("button")?.focus();
    return html`
      ${iconButton(playing ? "pause" : "play", playing ? tr("Pause") : tr("Play"), playOrPause, { look: "primary" })}
      ${iconButton("step", tr("Step"), post("step"))}
      ${iconButton("restart", tr("Restart"), post("restart"))}
      <div class="scrubber">
        ${timeline}
        <p id="pace" role="status">${slowdown ? slowdownWords(slowdown, client.language) : nothing}</p>
      </div>
      ${replaying ? button(tr("End replay"), post("end_replay"), "end-replay") : nothing}
      ${clock}
      ${select(speeds, String(scale), setSpeed, trc("of playback", "Speed"))}
      ${extras()}`;
  });
}

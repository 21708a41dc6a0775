// A tracked video: stepping through it, correcting its marks, trimming it and giving it a scale.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import type { VideoView } from "../lab/protocol";
import type { Workbench } from "../panels/panel";
import type { Drawing } from "../ui/canvas";
import { clamp } from "../ui/clamp";
import { download } from "../ui/files";
import { button, iconButton, select, valueFrom } from "../ui/widgets";
import { askOrThrow, corrections } from "./asking";
import type { Film } from "./film";
import { FilmPlayer } from "./film-player";
import { type Shares, surface } from "./surface";
import type { Tracking } from "./tracking";
import { drawVideo, INKS, type Pixel } from "./video-picture";

const HEADLINE_FINDINGS = 2;

/** Gives the template for whichever video is shown. Without its film, it has only the marks. */
export function videoView(
  bench: Workbench,
  tracking: Tracking,
  films: Map<string, Film>,
  draw: () => void,
) {
  const { client } = bench;
  const last = corrections(client, draw);
  // These two are set before the canvas is in the page.
  let view: VideoView;
  let player: FilmPlayer;
  let pointing = "mark";
  /** Where a pointer or the arrow keys point, until it lifts or Enter is pressed. */
  let aim: Pixel | undefined;

  function aimAt(place?: Pixel): void {
    aim = place;
    picture.draw();
  }
  const aimByPointer = ([across, down]: Shares) => aimAt([across * view.width, down * view.height]);
  const aimByKey = (right: number, down: number) => (stride: number) => {
    const { width, height } = view;
    const [x, y] = aim ?? view.marks[player.shown] ?? [width / 2, height / 2];
    const step = (stride * width) / picture.canvas.clientWidth / 2;
    aimAt([clamp(x + right * step, 0, width), clamp(y + down * step, 0, height)]);
  };
  function takeAim(): void {
    if (aim) point(aim);
    aimAt();
  }

  const drawing: Drawing = (...canvas) =>
    drawVideo(...canvas, { screen: player.screen, frame: player.shown, view, aim });
  const stepBy = (frames: number) => () => goTo(player.wanted + frames);
  const picture = surface(bench, drawing, {
    press: aimByPointer,
    drag: aimByPointer,
    lift: takeAim,
    cancel: () => aimAt(),
    keys: {
      ArrowLeft: aimByKey(-1, 0),
      ArrowRight: aimByKey(1, 0),
      ArrowUp: aimByKey(0, -1),
      ArrowDown: aimByKey(0, 1),
      Enter: takeAim,
      Escape: () => aimAt(),
      ",": stepBy(-1),
      ".": stepBy(1),
      PageUp: stepBy(-1),
      PageDown: stepBy(1),
      Delete: () => mark(null),
      Backspace: () => mark(null),
    },
  });
  picture.canvas.addEventListener("blur", () => aimAt());

  /** Takes up another video, or the film of this one, or lets go of either. */
  function follow(next: VideoView | null | undefined): void {
    const film = films.get(next?.hash ?? "");
    const isSame = next?.hash === view?.hash;
    if (!next || !isSame || film !== player.film) void player?.close();
    if (!next) return;
    view = next;
    if (isSame && film === player.film) return;
    const marked = next.marks.findIndex((place, frame) => place && frame >= next.first);
    const frame = isSame ? player.wanted : Math.max(marked, 0);
    player = new FilmPlayer(next, film, draw);
    pointing = next.problem && film ? "follow" : "mark";
    last.refusal = "";
    queueMicrotask(() => goTo(frame));
  }

  function goTo(frame: number): void {
    void last.attempt(() => player.show(clamp(frame, 0, view.times.length - 1)));
    player.pause();
  }

  function playOrPause(): void {
    if (player.playing) player.pause();
    else void last.attempt(() => player.play(view.first, view.last));
  }

  function mark(place: Pixel | null): void {
    player.pause();
    last.send({ type: "video.mark", frame: player.shown, place });
  }

  function point(place: Pixel): void {
    const { film, shown } = player;
    if (pointing === "ruler") {
      const ends = view.ruler?.length === 1 ? [...view.ruler, place] : [place];
      setScale(view.ruler ? length() : "", ends);
      if (view.ruler?.length === 2 && !length())
        picture.canvas.parentElement?.querySelector<HTMLElement>("[type=text]")?.focus();
    } else if (pointing === "follow" && film) {
      player.pause();
      void last.attempt(async () => {
        await tracking.follow(film, shown, place);
        pointing = "mark";
      });
    } else {
      mark(place);
    }
  }

  const length = () => (view.centimetres ? client.language.plain(view.centimetres) : "");

  function setScale(typed: string, ends: Pixel[] | null): void {
    const centimetres = String(client.language.parseNumber(typed) ?? typed);
    last.send({ type: "video.scale", centimetres, ends });
  }

  function exportTrack(): void {
    const decimalComma = client.language.csvSeparator === ";";
    const text = askOrThrow(client, { type: "video.csv", decimalComma });
    const name = `${view.file.replace(/\.\w+$/, "") || view.hash}-track.csv`;
    download(bench, name, new Blob([text], { type: "text/csv" }));
  }

  function steppingRow() {
    const { tr, trc, decimals } = client.language;
    const { times, marks } = view;
    const { wanted: frame, playing } = player;
    const seconds = decimals((times[frame] ?? 0) - (times[0] ?? 0), 3);
    const words = marks[frame]
      ? tr("Frame {frame}, {seconds} s", { frame, seconds })
      : tr("Frame {frame}, {seconds} s, no mark", { frame, seconds });
    return html`<div class="row">
      ${iconButton(playing ? "pause" : "play", playing ? tr("Pause the video") : tr("Play the video"), playOrPause)}
      ${iconButton("step", tr("Previous frame"), stepBy(-1), { look: "mirrored" })}
      ${iconButton("step", tr("Next frame"), stepBy(1))}
      <input type="range" min="0" max=${times.length - 1} .value=${live(String(frame))}
        aria-label=${trc("of a video", "Frame")} aria-valuetext=${words}
        @input=${(event: Event) => goTo(Number(valueFrom(event)))}>
      <span class="muted video-moment">${words}</span>
    </div>`;
  }

  function markingRow() {
    const { tr, trc } = client.language;
    const ways = [
      ["mark", trc("A press…", "sets this frame's mark")],
      ["follow", trc("A press…", "finds the ball from there")],
      ["ruler", trc("A press…", "marks an end of a known length")],
    ] as const;
    const offered = ways.filter(([way]) => player.film || way !== "follow");
    return html`<div class="row">
      <label>${trc("on the video; a menu follows", "A press")} ${select(offered, pointing, (way) => (pointing = way))}</label>
      ${button(tr("Drop the mark"), () => mark(null))}
    </div>`;
  }

  function trimmingRow() {
    const { tr } = client.language;
    const [frame, final] = [player.wanted, view.times.length - 1];
    const trim = (first: number, end: number) => () =>
      last.send({ type: "video.trim", first, last: end });
    return html`<div class="row">
      ${button(tr("Start here"), trim(frame, frame < view.last ? view.last : final))}
      ${button(tr("End here"), trim(frame > view.first ? view.first : 0, frame))}
      ${button(tr("Keep all"), trim(0, final))}
      <span class="muted">${tr("Frames {first} to {last}", { first: view.first, last: view.last })}</span>
    </div>`;
  }

  function scaleRow() {
    const { tr, trc, significant } = client.language;
    const { scale, ruler } = view;
    const ways = [
      ["diameter", trc("Scale by…", "the ball's diameter")],
      ["ruler", trc("Scale by…", "a marked length")],
    ] as const;
    const scaleBy = (way: string) => {
      pointing = way === "ruler" ? "ruler" : "mark";
      setScale("", way === "ruler" ? [] : null);
    };
    const lacking =
      ruler && ruler.length < 2
        ? tr("Press on its two ends.")
        : tr("Gravity and speeds need a scale.");
    return html`<div class="row">
      <label>${trc("a menu follows", "Scale by")} ${select(ways, ruler ? "ruler" : "diameter", scaleBy)}</label>
      <label><input type="text" inputmode="decimal" size="5" value=${length()} .value=${length()}
        @change=${(event: Event) => setScale(valueFrom(event), view.ruler)}> cm</label>
      <span class="muted" role="status">${scale ? tr("1 pixel is {length} mm", { length: significant(1000 * scale, 3) }) : lacking}</span>
    </div>`;
  }

  return (moreButtons: unknown) => {
    const { video, data } = client.channels;
    follow(video);
    if (!video) return nothing;
    const { tr } = client.language;
    const keys = tr(
      "Keys on the picture: arrows aim, Enter presses, comma and full stop step, Delete drops.",
    );
    const key = (ink: string, words: string) =>
      html`<span class="swatch" .style=${`--swatch: ${ink}`}>${words}</span>`;
    // The fit's whole report is further down the panel.
    const estimates = data?.findings
      .slice(0, HEADLINE_FINDINGS)
      .filter(([, text]) => text.includes("±"));
    return html`<div class="video-view row" .style=${`--shape: ${video.width / video.height}`}>
      ${picture.show(tr("The video, with the ball's marks. {keys}", { keys }))}
      <div class="video-controls column">
        <p class="data-problem" role="alert">${last.refusal || video.problem || nothing}</p>
        <strong class="video-headline">${estimates?.map((finding) => finding.join(" ")).join("; ") || nothing}</strong>
        ${steppingRow()}${markingRow()}${trimmingRow()}${scaleRow()}
        <div class="row">
          ${button(tr("Track as CSV"), () => void last.attempt(exportTrack))}${moreButtons}
          ${key(INKS.mark, tr("marks"))}${key(INKS.model, tr("fitted model"))}
        </div>
        <p class="muted">${keys}</p>
      </div>
    </div>`;
  };
}

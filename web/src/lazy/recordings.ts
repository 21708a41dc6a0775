// Sounds and videos in the Data panel. This bundle, with its demuxer, loads at the first of them.
// The book keeps their marks and clicks under a file's hash; the files last only as long as the page.

import { html, nothing } from "lit-html";
import type { Client } from "../lab/client";
import { observed, view } from "../lab/view";
import type { Workbench } from "../panels/panel";
import { askOrThrow, type Queue } from "../recordings/asking";
import { editor } from "../recordings/editor";
import { EXAMPLE, exampleFilm } from "../recordings/example-film";
import { type Film, openFilm } from "../recordings/film";
import { reducer } from "../recordings/reduce";
import { openSound } from "../recordings/sound-file";
import { nextTask } from "../runtime/painted";
import { el } from "../ui/dom";
import { chooseFile, download } from "../ui/files";
import { button } from "../ui/widgets";

const [PIECES, PIECE_BYTES] = [64, 16_384];

export type Recorder = ReturnType<typeof recorder>;

/** Of its size and of pieces from all through it, since a video may have gigabytes. */
async function hashOf(client: Client, file: File): Promise<string> {
  const starts = Array.from({ length: PIECES }, (_, n) => Math.floor((n * file.size) / PIECES));
  const pieces = starts.map((start) => file.slice(start, start + PIECE_BYTES));
  const bytes = new Uint8Array(await new Blob([String(file.size), ...pieces]).arrayBuffer());
  return askOrThrow(client, { type: "data.hash", bytes });
}

export function recorder(bench: Workbench, work: Queue) {
  const { client } = bench;
  const { channels } = client;
  const element = el("div", { class: "recording column" });
  const films = new Map<string, Film>();
  const tracking = observed({ isOn: false, percent: 0 }, () => draw());
  const cancel = () => Object.assign(tracking, { isOn: false });
  const shownHash = () => channels.data?.shownName.split("-")[1] ?? "";
  const showEditor = editor(bench, work, () => films.get(shownHash()), track);

  /** Feeds Python's tracker. Rejects if it is cancelled, and then nothing has changed. */
  async function track(film?: Film): Promise<void> {
    if (!film) return;
    const { hash } = film;
    const next = () => askOrThrow(client, { type: "recording.track", hash });
    async function pause(): Promise<void> {
      await nextTask();
      if (!tracking.isOn) throw new Error(client.language.tr("The tracking was cancelled."));
    }
    Object.assign(tracking, { percent: 0, isOn: true });
    try {
      for (let wanted = next(); wanted; await pause(), wanted = next()) {
        const pixelsOf = reducer(wanted[0], wanted[1]);
        for await (const [frame, sample] of film.frames(wanted[2])) {
          const picture = await pixelsOf(sample);
          const percent = askOrThrow(client, { type: "recording.see", hash, frame, ...picture });
          if (percent !== tracking.percent) tracking.percent = percent;
          await pause();
        }
      }
    } finally {
      cancel();
    }
  }

  function openVideo(film: Film): Promise<void> {
    const { hash, name, width, height, times } = film;
    films.set(hash, film);
    askOrThrow(client, { type: "recording.video", hash, name, width, height, times });
    return track(film);
  }

  async function open(file: File): Promise<void> {
    const hash = await hashOf(client, file);
    const film = await openFilm(client, hash, file);
    if (film && channels.data?.shownName !== `sound-${hash}`) return openVideo(film);
    if (film) films.set(hash, film);
    await openSound(client, hash, file);
  }

  function example(isVideo: boolean): unknown {
    if (isVideo) return openVideo(exampleFilm(client));
    return askOrThrow(client, { type: "recording.example_sound" });
  }

  function saveTrack(): void {
    const decimalComma = client.language.csvSeparator === ";";
    const text = askOrThrow(client, { type: "recording.csv", decimalComma });
    const stem = channels.recording?.file.replace(/\.\w+$/, "") || EXAMPLE;
    download(bench, `${stem}-track.csv`, new Blob([text], { type: "text/csv" }));
  }

  const draw = view(client, element, ["recording", "data"], ({ tr }, { recording }) => {
    const bar = html`<div class="row recording-progress">
      <label class="labelled">${tr("Finding the ball")}<progress max="100" value=${tracking.percent}></progress></label>
      ${button(tr("Cancel"), cancel)}
    </div>`;
    const progress = tracking.isOn ? bar : nothing;
    if (!recording) return progress;
    const [hash, name, isVideo] = [shownHash(), recording.file, Boolean(recording.film)];
    const job = (label: string, run: () => unknown) => button(label, () => work(run, name));
    const choose = () => chooseFile("", (file) => work(() => open(file), file.name));
    const missing = html`<div class="row" ?hidden=${recording.hasSource}>
      <span>${tr("The lab book keeps the marks and the results, but not the recording.")}</span>
      ${hash === EXAMPLE ? job(tr("Show the example again"), () => example(isVideo)) : button(tr("Open {name} again…", { name }), choose)}
    </div>`;
    const film = films.get(hash);
    const sound = film?.sound;
    const buttons = isVideo
      ? [
          button(tr("Track as CSV"), () => work(saveTrack)),
          sound && job(tr("Use the video's sound"), () => openSound(client, hash, sound)),
        ]
      : sound && job(tr("Use the video's picture"), () => openVideo(film));
    return [progress, missing, showEditor(recording, buttons)];
  });
  return { element, open, example, cancel };
}

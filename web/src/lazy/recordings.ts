// Sounds and videos in the Data panel. This bundle, with its demuxer, loads at the first of them.
// The book keeps their marks and clicks under a file's hash; the files last only as long as the page.

import { html, nothing } from "lit-html";
import type { Client } from "../lab/client";
import { view } from "../lab/view";
import type { Workbench } from "../panels/panel";
import { askOrThrow } from "../recordings/asking";
import { exampleFilm } from "../recordings/example-film";
import { type Film, openFilm } from "../recordings/film";
import { decodeSound } from "../recordings/sound-file";
import { soundView } from "../recordings/sound-view";
import { Tracking } from "../recordings/tracking";
import { videoView } from "../recordings/video-view";
import { el } from "../ui/dom";
import { chooseFile } from "../ui/files";
import { button } from "../ui/widgets";

const EXAMPLE = "example"; // in place of a hash
const PIECES = 64;
const PIECE_BYTES = 16_384;

export type Recorder = ReturnType<typeof recorder>;

/** Of its size and of pieces from all through it, since a video may have gigabytes. */
async function hashOf(client: Client, file: File): Promise<string> {
  const starts = Array.from({ length: PIECES }, (_, n) => Math.floor((n * file.size) / PIECES));
  const pieces = starts.map((start) => file.slice(start, start + PIECE_BYTES));
  const bytes = new Uint8Array(await new Blob([String(file.size), ...pieces]).arrayBuffer());
  return askOrThrow(client, { type: "data.hash", bytes });
}

/** `work` is the Data panel's queue. */
export function recorder(bench: Workbench, work: (job: () => unknown, name?: string) => void) {
  const { client } = bench;
  const { channels } = client;
  const element = el("div", { class: "recording column" });
  const files = new Map<string, File>();
  const films = new Map<string, Film>();
  const tracking = new Tracking(client, () => draw());
  const sound = soundView(bench, () => draw());
  const video = videoView(bench, tracking, films, () => draw());

  async function loadSound(hash: string, file: File): Promise<void> {
    askOrThrow(client, { type: "sound.load", hash, ...(await decodeSound(client, file)) });
  }

  async function openSound(hash: string, file: File): Promise<void> {
    await loadSound(hash, file);
    askOrThrow(client, { type: "sound.open", name: file.name });
  }

  async function openVideo(hash: string, film: Film): Promise<void> {
    films.set(hash, film);
    if (!askOrThrow(client, { type: "video.reopen", hash })) await tracking.find(hash, film);
    draw();
  }

  async function open(file: File): Promise<void> {
    const hash = await hashOf(client, file);
    const film = await openFilm(client, file);
    files.set(hash, file);
    if (film) films.set(hash, film);
    await (film && channels.sound?.hash !== hash ? openVideo(hash, film) : openSound(hash, file));
  }

  async function example(medium: "video" | "sound"): Promise<void> {
    if (medium === "sound") return void askOrThrow(client, { type: "sound.example" });
    const script = askOrThrow(client, { type: "video.example" });
    await openVideo(EXAMPLE, exampleFilm(script, client.language.tr("Simulated")));
  }

  function missing(medium: "video" | "sound", hash: string, name: string) {
    const { tr } = client.language;
    const choose = () => chooseFile("", (file) => work(() => open(file), file.name));
    return html`<div class="row recording-missing">
      <span>${tr("The lab book keeps the marks and the results, but not the recording.")}</span>
      ${hash === EXAMPLE ? button(tr("Show the example again"), () => work(() => example(medium))) : button(tr("Open {name} again…", { name }), choose)}
    </div>`;
  }

  const draw = view(client, element, ["sound", "video", "data"], ({ tr }) => {
    const { sound: heard, video: seen } = channels;
    const { hash = "", file: name = "" } = seen ?? heard ?? {};
    const [file, film] = [files.get(hash), films.get(hash)];
    const isMissing = seen ? !film : heard && !heard.isLoaded && !file;
    const other = !(file && film?.hasSound)
      ? nothing
      : seen
        ? button(tr("Use the video's sound"), () => work(() => openSound(hash, file), name))
        : button(tr("Use the video's picture"), () => work(() => openVideo(hash, film), name));
    return [
      tracking.progress(),
      isMissing ? missing(seen ? "video" : "sound", hash, name) : nothing,
      sound(other),
      video(other),
    ];
  });

  // Python holds the samples of one sound at a time.
  client.on("sound", (heard) => {
    const file = heard && !heard.isLoaded && files.get(heard.hash);
    if (file) work(() => channels.sound === heard && loadSound(heard.hash, file), file.name);
  });
  return { element, open, example, cancel: () => tracking.cancel() };
}

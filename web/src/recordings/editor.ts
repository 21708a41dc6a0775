// The editor of a recording's marks. Python describes it; the page adds a video's picture.

import { html, nothing } from "lit-html";
import type { VideoSample } from "mediabunny";
import { Painter } from "../draw/paint";
import { Viewport } from "../draw/viewport";
import type { Commands, EditorView } from "../lab/protocol";
import { control } from "../panels/data-control";
import type { Workbench } from "../panels/panel";
import { drawAfresh, keepDrawn } from "../ui/canvas";
import { clamp } from "../ui/clamp";
import { el } from "../ui/dom";
import type { Queue } from "./asking";
import { type Film, reel } from "./film";

const [LOUPE, LOUPE_POWER] = [96, 3]; // pixels across, and how much it enlarges
const HEADLINE_FINDINGS = 2;

type Input = Omit<Parameters<Commands["recording.input"]>[0], "type">;

/** Gives the template. `film` is that of the file that is shown. */
export function editor(
  { client, theme }: Workbench,
  work: Queue,
  film: () => Film | undefined,
  track: (film?: Film) => Promise<void>,
) {
  const { channels } = client;
  const canvas = el("canvas", { tabindex: 0, role: "application" });
  const sampleOf = reel();

  async function send(input: Input): Promise<void> {
    const merge = ["pointermove", "frame"].includes(input.name) ? input.name : undefined;
    const result = await new Promise<object>((done) =>
      client.post({ type: "recording.input", ...input }, { done, merge }),
    );
    const [sequel, shown] = ["value" in result && result.value, film()];
    if (sequel === "track") work(() => track(shown));
    if (sequel === "type") canvas.parentElement?.querySelector<HTMLElement>("[type=text]")?.focus();
  }

  function point(event: PointerEvent): void {
    if (event.type === "pointerdown" && !event.button) canvas.setPointerCapture(event.pointerId);
    if (!canvas.hasPointerCapture(event.pointerId)) return;
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const [x, y] = [clamp(event.clientX - left, 0, width), clamp(event.clientY - top, 0, height)];
    void send({ name: event.type, at: [x, y], isCoarse: event.pointerType === "touch" });
  }
  canvas.onpointerdown = canvas.onpointermove = canvas.onpointerup = canvas.onpointercancel = point;
  canvas.onkeyup = canvas.onblur = ({ type }: Event) => void send({ name: type });
  canvas.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (!channels.recording?.keys.includes(event.key)) return;
    event.preventDefault();
    void send({ name: event.key, isCoarse: event.shiftKey });
  };

  function paint({ shapes, film: size, aim }: EditorView, sample?: VideoSample): void {
    drawAfresh(canvas, (context, width, height) => {
      const box = new Viewport([0, -height, width, 0], width, height);
      const painter = new Painter(context, box, theme);
      sample?.draw(context, 0, 0, width, height);
      // A dark edge lets the marks stand out from any picture.
      if (size) Object.assign(context, { shadowColor: "#000", shadowBlur: 2 * devicePixelRatio });
      painter.paint(shapes);
      if (!size || !aim) return;
      const [x, y, zoom] = [...aim, width / size[0]];
      const side = LOUPE / LOUPE_POWER / zoom;
      const left = x * zoom < width / 2 ? width - LOUPE : 0; // in the corner away from the finger
      sample?.draw(context, x - side / 2, y - side / 2, side, side, left, 0, LOUPE, LOUPE);
      const points = [x * zoom, -y * zoom, left + LOUPE / 2, -LOUPE / 2];
      painter.paint([{ kind: "marks", role: "detail", symbol: "cross", radius_px: 7, points }]);
    });
  }

  /** Each painting waits for the one before, and is passed over if a later one waits too. */
  let [painting, latest] = [Promise.resolve(), 0];
  function repaint(): void {
    const number = ++latest;
    async function decodeAndPaint(): Promise<void> {
      if (number !== latest) return;
      const view = channels.recording;
      const [, , frame = 0, isPlaying] = view?.film ?? [];
      const sample = await sampleOf(view?.film && view.hasSource ? film() : undefined, frame);
      if (view) paint(view, sample);
      if (isPlaying) await send({ name: "tick" }).then(repaint);
    }
    painting = painting.then(decodeAndPaint).catch((error) => work(() => Promise.reject(error)));
  }
  client.on("recording", repaint);
  keepDrawn(canvas, theme, () => {
    const { clientWidth: width, clientHeight: height } = canvas;
    if (width) client.post({ type: "recording.resize", width, height });
    repaint();
  });

  return ({ label, hint, problem, rows, film: size }: EditorView, moreButtons: unknown) => {
    const use = (name: string, typed: string) =>
      void send({ name, value: String(client.language.parseNumber(typed) ?? typed) });
    const row = (controls: EditorView["rows"][number], index: number) =>
      html`<div class="row">${controls.map((each) => control(each, use))}${index === rows.length - 1 ? moreButtons : nothing}</div>`;
    // The fit's whole report is further down the panel.
    const findings = (size && channels.data?.findings.slice(0, HEADLINE_FINDINGS)) || [];
    const estimates = findings.map((each) => each.join(" ")).filter((each) => each.includes("±"));
    canvas.ariaLabel = label;
    return html`<div class=${size ? "video-view row" : "sound-view column"} .style=${size ? `--shape: ${size[0] / size[1]}` : ""}>
      ${canvas}
      <div class="recording-controls column">
        <p class="data-problem" role="alert">${problem || nothing}</p>
        <strong ?hidden=${!estimates.length}>${estimates.join("; ")}</strong>
        ${rows.map(row)}
        <p class="muted">${hint}</p>
      </div>
    </div>`;
  };
}

// One frame of a video, with the marks, the fitted model and the ruler over it.

import type { VideoView } from "../lab/protocol";

export type Pixel = [x: number, y: number];

export interface VideoPicture {
  screen: HTMLCanvasElement;
  frame: number;
  view: VideoView;
  /** Where a pointer or the keys aim. It is shown enlarged. */
  aim: Pixel | undefined;
}

/** They lie on the video and not on the page, so they do not follow the theme. */
export const INKS = { mark: "#2ee6ff", model: "#ffe14d", ruler: "#ff7ad9", edge: "#000000b0" };
/** Pixels on the page. */
const USUAL_RADIUS = 7;
const LOUPE = 96;
const LOUPE_POWER = 3;

export function drawVideo(
  context: CanvasRenderingContext2D,
  width: number,
  height: number,
  { screen, frame, view, aim }: VideoPicture,
): void {
  const zoom = width / view.width;
  const ruler = view.ruler ?? [];
  const onPage = ([x, y]: Pixel): Pixel => [x * zoom, y * zoom];
  const stroke = (ink: string, thickness: number, trace: () => void) => {
    context.beginPath();
    trace();
    for (const [style, extra] of [
      [INKS.edge, 1.5],
      [ink, 0],
    ] as const) {
      context.strokeStyle = style;
      context.lineWidth = thickness + extra;
      context.stroke();
    }
  };
  const circle = (place: Pixel | null | undefined, radius: number) => {
    if (!place) return;
    const [x, y] = onPage(place);
    context.moveTo(x + radius, y);
    context.arc(x, y, radius, 0, 2 * Math.PI);
  };
  const line = (places: (Pixel | null)[]) => {
    for (const place of places) if (place) context.lineTo(...onPage(place));
  };

  context.lineJoin = "round";
  context.drawImage(screen, 0, 0, width, height);
  const radius = view.radius ? view.radius * zoom : USUAL_RADIUS;
  context.globalAlpha = 0.55;
  stroke(INKS.model, 0.75, () => line(view.model));
  stroke(INKS.mark, 1.5, () => {
    for (const mark of view.marks.slice(view.first, view.last + 1)) circle(mark, 0.6);
  });
  context.globalAlpha = frame < view.first || frame > view.last ? 0.4 : 1;
  stroke(INKS.mark, 1.5, () => circle(view.marks[frame], radius));
  context.globalAlpha = 1;
  context.setLineDash([5, 4]);
  stroke(INKS.model, 2, () => circle(view.model[frame], radius + 5));
  context.setLineDash([]);
  stroke(INKS.ruler, 2, () => {
    line(ruler);
    for (const end of ruler) circle(end, 3);
  });
  if (!aim) return;

  const cross = (x: number, y: number, arm: number) => {
    context.moveTo(x - arm, y);
    context.lineTo(x + arm, y);
    context.moveTo(x, y - arm);
    context.lineTo(x, y + arm);
  };
  const [x, y] = onPage(aim);
  // In the corner away from the finger.
  const left = x < width / 2 ? width - LOUPE : 0;
  const side = (LOUPE / LOUPE_POWER) * (screen.width / width);
  const [fromX, fromY] = aim.map((each) => (each * screen.width) / view.width - side / 2) as Pixel;
  context.drawImage(screen, fromX, fromY, side, side, left, 0, LOUPE, LOUPE);
  stroke("#ffffff", 1, () => {
    cross(x, y, 8);
    cross(left + LOUPE / 2, LOUPE / 2, 12);
    context.rect(left, 0, LOUPE, LOUPE);
  });
}

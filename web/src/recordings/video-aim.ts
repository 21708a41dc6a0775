// Pointing at a place in the video, with a pointer or with the arrow keys.

import { clamp } from "../ui/clamp";
import { ARROWS } from "../ui/keys";
import type { surface } from "./surface";
import type { Pixel } from "./video-picture";

const SHIFT_FACTOR = 15;

/** `from` is where the keys start. `onChoose` gets the place where a pointer lifts, or on Enter. */
export function aiming(
  { canvas, draw, shares }: ReturnType<typeof surface>,
  size: () => Pixel,
  from: () => Pixel | null | undefined,
  onChoose: (place: Pixel) => void,
) {
  const aim: { place: Pixel | undefined } = { place: undefined };
  let pressed = false;

  function move(place: Pixel | undefined): void {
    aim.place = place;
    draw();
  }

  function follow(event: PointerEvent): void {
    const [across, down] = shares(event);
    const [width, height] = size();
    if (pressed) move([across * width, down * height]);
  }

  function finish(chosen: boolean): void {
    const { place } = aim;
    pressed = false;
    move(undefined);
    if (chosen && place) onChoose(place);
  }

  canvas.addEventListener("pointerdown", (event) => {
    pressed = event.button === 0;
    canvas.setPointerCapture(event.pointerId);
    follow(event);
  });
  canvas.addEventListener("pointermove", follow);
  canvas.addEventListener("pointerup", () => finish(pressed));
  canvas.addEventListener("pointercancel", () => finish(false));
  canvas.addEventListener("blur", () => finish(false));
  canvas.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (arrow) {
      const [width, height] = size();
      const [x, y] = aim.place ?? from() ?? [width / 2, height / 2];
      const step = (width / canvas.clientWidth / 2) * (event.shiftKey ? SHIFT_FACTOR : 1);
      move([clamp(x + arrow[0] * step, 0, width), clamp(y - arrow[1] * step, 0, height)]);
    } else if (event.key === "Enter" || event.key === "Escape") {
      finish(event.key === "Enter");
    } else {
      return;
    }
    event.preventDefault();
  });
  return aim;
}

// Projector mode: the full screen, with large type and thick lines. See styles/projector.css.

import type { Workbench } from "../panels/panel";

const page = document.documentElement;

export const isProjecting = (): boolean => page.classList.contains("projector");

/** Gives the function that turns it on or off. The theme's listeners hear of each change. */
export function projectorSwitch({ theme, signal }: Workbench): () => void {
  const show = (on: boolean) => {
    page.classList.toggle("projector", on);
    theme.refresh();
  };
  const onFullscreen = () => document.fullscreenElement || show(false);
  document.addEventListener("fullscreenchange", onFullscreen, { signal });
  return () => {
    show(!isProjecting());
    // Where the full screen is refused, as in many frames, the large type is still of use.
    if (isProjecting()) page.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) void document.exitFullscreen();
  };
}

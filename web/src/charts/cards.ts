// What the cards of the Charts panel share.

import type { RunHistories } from "./history";
import type { PlotHost } from "./plot";
import type { Range } from "./ranges";

export interface Card {
  element: HTMLElement;
  /** Redraw for a stretch of simulated time. */
  update(window: Range): void;
  /** Numbers follow the picture frame by frame. Plots cost more, and are redrawn less often. */
  everyFrame?: boolean;
  resetZoom?(): void;
  destroy(): void;
}

export interface Sources extends PlotHost {
  histories: RunHistories;
  /** Zoom every time chart at once, or with undefined follow the run again. */
  zoom(window: Range | undefined): void;
}

// What the cards of the Charts panel share.

import type { RunHistories } from "./history";
import type { PlotHost } from "./plot";
import type { Range } from "./ranges";

export interface Card {
  element: HTMLElement;
  /** Redraw for a stretch of simulated time. Without it, the card follows a channel by itself. */
  update?(window: Range): void;
  resetZoom?(): void;
}

/** A card lasts until `signal` aborts. */
export interface Sources extends PlotHost {
  histories: RunHistories;
  /** Zoom every time chart at once, or with undefined follow the run again. */
  zoom(window: Range | undefined): void;
}

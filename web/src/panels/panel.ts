import type { Recordings } from "../charts/history";
import type { Stage } from "../draw/stage";
import type { Lab } from "../lab/lab";

/** What a panel is built from. */
export interface Workbench {
  lab: Lab;
  stage: Stage;
  recordings: Recordings;
}

/** A panel is built when it is first opened, and then kept. */
export interface Panel {
  element: HTMLElement;
  /** Shown beside the tabs, which leaves the panel its whole height. */
  toolbar?: HTMLElement;
  setOpen?(open: boolean): void;
  /** A file dropped on the page, or text pasted into it, that is not a set-up. */
  receive?(content: File | string): void;
}

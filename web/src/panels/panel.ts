import type { RunHistories } from "../charts/history";
import type { Stage } from "../draw/stage";
import type { Client } from "../lab/client";
import type { Languages } from "../lab/languages";
import type { Notices } from "../parts/notices";
import type { Theme } from "../ui/theme";

/** What the parts and panels of one lab are built from. */
export interface Workbench {
  /** Holds the whole lab. */
  app: HTMLElement;
  client: Client;
  stage: Stage;
  histories: RunHistories;
  theme: Theme;
  notices: Notices;
  languages: Languages;
  /** Where the full lab is, without a fragment. */
  pageAddress: string;
  /** Aborts when the lab is removed. Any listener outside `app` takes it. */
  signal: AbortSignal;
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

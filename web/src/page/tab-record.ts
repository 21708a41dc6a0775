// What a tab keeps for its next load. Session storage is the tab's own, so none overwrites another.

import { TextStore } from "../ui/storage";

const KEY = "tab";

export interface TabRecord {
  /** Python's undo history. */
  history: string;
  /** The fragment that was in the address bar, which lags behind edits. */
  fragment: string;
  /** The fragment that it was about to become. */
  latestFragment: string;
}

export function readTabRecord(): TabRecord | undefined {
  try {
    const { history, fragment, latestFragment } = JSON.parse(
      new TextStore("sessionStorage").get(KEY) ?? "",
    );
    const record = { history, fragment, latestFragment };
    return Object.values(record).every((text) => typeof text === "string") ? record : undefined;
  } catch {
    return undefined; // there is none, or it is damaged
  }
}

/** Gives whether the browser took it. */
export function writeTabRecord(record: TabRecord): boolean {
  return new TextStore("sessionStorage").set(KEY, JSON.stringify(record));
}

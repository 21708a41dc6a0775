// What a tab keeps for its next load. Session storage is the tab's own, so none overwrites another.

import { TextStore } from "../ui/storage";

const [KEY, storage] = ["tab", new TextStore("sessionStorage")];

export interface TabRecord {
  /** Python's undo history. */
  history: string;
  /** The last two fragments in the address bar. It lags behind edits, and a reload behind it. */
  fragments?: string[];
  /** The fragment that it was about to become. */
  latestFragment: string;
}

export function readTabRecord(): TabRecord | undefined {
  try {
    const record = JSON.parse(storage.get(KEY) ?? "");
    return typeof record.history === "string" ? record : undefined;
  } catch {
    return undefined; // there is none, or it is damaged
  }
}

/** Gives whether the browser took it. */
export const writeTabRecord = (record: TabRecord) => storage.set(KEY, JSON.stringify(record));

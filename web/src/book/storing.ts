// Carries the lab book's entries between Python and the browser's storage. Python has the rules.

import type { Client } from "../lab/client";
import { TextStore } from "../ui/storage";

const TAB_KEY = "book";
/** Edits in between are stored together. A storage that refuses them is asked less often. */
const [USUAL_WAIT_MS, REFUSED_WAIT_MS] = [150, 1500];

/** `returning` is whether the page was reloaded, or gone back to, rather than visited anew. */
export function storeBook(client: Client, returning: boolean): void {
  const [browser, tab] = [new TextStore("localStorage"), new TextStore("sessionStorage")];
  let wait = USUAL_WAIT_MS;
  let timer = 0;
  let askedToPersist = false;

  /** What other tabs have changed, until the next frame takes it to Python. */
  let news: Record<string, string | null> = {};
  const sendNews = () =>
    client.post({ type: "book.sync", entries: news, whole: false }, { done: () => (news = {}) });
  const reread = () => client.call({ type: "book.sync", entries: browser.entries(), whole: true });

  function save(): void {
    clearTimeout(timer);
    timer = 0;
    const result = client.call({ type: "book.changes" });
    if ("error" in result) return;
    const [removals, writes] = result.value;
    for (const key of removals) browser.remove(key);
    const refused: string[] = [];
    for (const [key, text, obsolete] of writes) {
      if (browser.set(key, text)) for (const each of obsolete) browser.remove(each);
      else refused.push(key);
    }
    const record = client.ask({ type: "book.stored", refused }) ?? "";
    if (!tab.set(TAB_KEY, record)) tab.remove(TAB_KEY); // the last one may be another owner's
    wait = refused.length ? REFUSED_WAIT_MS : USUAL_WAIT_MS;
    if (writes.length && !askedToPersist) {
      askedToPersist = true;
      // Or the browser may clear a site that is seldom visited. A sandbox refuses to be asked.
      navigator.storage?.persist?.().catch(() => {});
    }
  }

  // Read when Python is about to start, so that no other tab's change falls in between.
  client.post({
    type: "book.start",
    get entries() {
      return browser.entries();
    },
    tab: tab.get(TAB_KEY) ?? "",
    returning,
  });
  client.saveNow = save;
  client.on("bookEdits", () => {
    timer ||= window.setTimeout(save, wait);
  });
  browser.onChangeElsewhere((key, text) => {
    if (!client.started) return;
    if (key === undefined) return void reread();
    if (!Object.keys(news).length) sendNews();
    news[key] = text;
  });
  addEventListener("pageshow", ({ persisted }) => persisted && reread());
  addEventListener("pagehide", save);
  // A phone may discard a hidden tab without another word.
  document.addEventListener("visibilitychange", () => document.hidden && save());
  addEventListener("beforeunload", (event) => {
    save();
    if (client.channels.book?.isAtRisk) event.preventDefault();
  });
}

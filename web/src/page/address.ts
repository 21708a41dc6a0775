// Follows the address bar, and keeps it and the tab's record up to date, so that a reload loses
// nothing.

import { refusal } from "../lab/client";
import { layoutOf, sameLayout } from "../lab/layout";
import { isLesson, type Link, readLink, writeLink } from "../lab/link";
import { openLink, speedKey } from "../lab/opening";
import type { Failure, Result, SetupLink } from "../lab/protocol";
import type { WordedError, Words } from "../language/reasons";
import type { Mounted } from "../mount";
import { TextStore } from "../ui/storage";

/** What a tab keeps for its next load. Session storage is its own, so none overwrites another. */
interface TabRecord {
  /** Python's undo history. */
  history: string;
  /** The last two fragments in the address bar. It lags behind edits, and a reload behind it. */
  fragments?: string[];
  /** The fragment that it was about to become. */
  latestFragment: string;
}
const [RECORD, storage] = ["tab", new TextStore("sessionStorage")];

const SETTLE_MS = 600;
const UNSTORED: Words = ({ tr }) =>
  tr(
    "This browser stores nothing here, so Undo reaches back only until the page closes. The address still holds the present set-up.",
  );

/** The link in the address bar, or why it cannot be read. */
export function addressLink(): Link | Failure {
  try {
    return readLink(location.hash);
  } catch (error) {
    return refusal((error as WordedError).words);
  }
}

function keepsRecord(link: Link | Failure): boolean {
  return window.parent === window && !("page" in link && layoutOf(link.page).embedded);
}

/** Whether the page was reloaded or gone back to. The same link, followed anew, is a new visit. */
export function isReturning(): boolean {
  const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return load?.type !== "navigate";
}

/** Gives this tab's undo history. After a reload, the address first catches up with it. */
export function resumeTab(): string | undefined {
  try {
    const record: TabRecord = JSON.parse(storage.get(RECORD) ?? "");
    if (!keepsRecord(addressLink()) || typeof record.history !== "string") return undefined;
    if (isReturning() && record.fragments?.includes(location.hash))
      setFragment(record.latestFragment);
    return record.history;
  } catch {
    return undefined; // there is none, or it is damaged
  }
}

function setFragment(fragment: string): void {
  if (fragment !== location.hash) history.replaceState(null, "", fragment);
}

export function followAddress({ client, languages, notices, theme }: Mounted, first: Link): void {
  let { page, values } = first;
  /** What the address stands for. It is left as it was typed while that holds. */
  let addressed = "";
  let timer = 0;
  let warned = false;
  let replaced = location.hash;

  const standingFor = (setup: Result) => JSON.stringify([setup, speedKey(client)]);
  const noteAddressed = (setup: Result) => {
    const isSealed = "value" in setup && "sealed" in (setup.value as SetupLink).values;
    const showsHidden = isSealed && !("sealed" in values);
    addressed = showsHidden ? "" : standingFor(setup);
    if (showsHidden && window.parent === window) setTimeout(() => save(false));
  };
  const remember = () => client.post({ type: "link" }, { done: noteAddressed });
  remember();

  /** The name then leaves the address, which may be passed on, or reloaded by the next student. */
  function openStudentBook(): void {
    const { student, ...others } = page;
    if (student === undefined || layoutOf(page).embedded) return;
    page = others;
    client.post({ type: "book.student", name: student });
    const pairs = () => location.hash.slice(1).split("&");
    const isOther = (pair: string) => readLink(pair).page.student === undefined;
    client.whenReady(() => setFragment(`#${pairs().filter(isOther).join("&")}`));
  }
  openStudentBook();

  const reopen = () => {
    const link = addressLink();
    if ("error" in link) return client.report(link);
    clearTimeout(timer); // a refused link stays in the address bar, to be mended
    const onOpened = () => {
      notices.clear();
      if (link.page.theme !== page.theme) theme.choose(link.page.theme);
      const relaid = !sameLayout(link.page, page);
      ({ page, values } = link);
      remember();
      if (relaid) return location.reload();
      openStudentBook();
      queueMicrotask(() => languages.follow(page.lang)); // once this reply has been shown
    };
    openLink(client, link, { onOpened });
  };
  addEventListener("hashchange", () => client.ready.then(reopen, () => {}));
  languages.onChoose = () => {
    if (!page.lang) return;
    page = { ...page, lang: languages.asked };
    setFragment(location.hash.replace(/([#&;]lang=)[^&]*/gi, `$1${page.lang}`));
  };
  if (window.parent !== window) return;

  /** Any waiting commands are carried out first. A page that is leaving keeps its address. */
  function save(leaving: boolean): void {
    const setup = client.call({ type: "link" });
    if ("error" in setup) return;
    const present = standingFor(setup);
    const { time_scale: _speed, t: _start, ...kept } = page;
    if (isLesson(values) || isLesson(setup.value.values)) delete kept.controls;
    const latestFragment =
      present === addressed
        ? location.hash
        : writeLink({ ...setup.value, page: { ...kept, ...speedKey(client) } });
    if (!leaving) {
      addressed = present;
      if (latestFragment !== location.hash) replaced = location.hash;
      setFragment(latestFragment);
    }
    const history = keepsRecord(first) && client.ask({ type: "store" });
    if (!history) return;
    const record: TabRecord = { history, fragments: [replaced, location.hash], latestFragment };
    if (storage.set(RECORD, JSON.stringify(record))) return;
    if (warned || !client.channels.settings?.canUndo) return;
    warned = true;
    notices.show(UNSTORED(client.language));
  }

  let seen = "";
  const saveSoon = () => {
    const present = JSON.stringify([client.channels.settings?.revision, speedKey(client)]);
    if (!client.started || present === seen) return;
    seen = present;
    clearTimeout(timer);
    timer = window.setTimeout(() => save(false), SETTLE_MS);
  };
  client.on("settings", saveSoon);
  client.on("status", saveSoon);
  addEventListener("pagehide", () => save(true));
  addEventListener("pageshow", ({ persisted }) => persisted && save(false));
  // A phone may discard a hidden tab without another word.
  document.addEventListener("visibilitychange", () => document.hidden && save(true));
}

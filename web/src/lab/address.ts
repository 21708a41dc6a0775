// Opens the set-up in the address, and keeps the address up to date so that a reload loses nothing.

import { clearNotice } from "../ui/notices";
import type { Lab } from "./lab";
import { isOn, type Link, type PageKeys, pageProblem, readLink, writeLink } from "./link";
import type { Result } from "./protocol";

const SETTLE_MS = 600;

type Setup = Pick<Link, "scene" | "values">;

/** The link in the address bar; or undefined, after saying why. */
export function addressLink(lab: Lab): Link | undefined {
  try {
    return readLink(location.hash);
  } catch (error) {
    lab.report({ error: `This link is too long: ${(error as Error).message}` });
    return undefined;
  }
}

/** The address of the present set-up. */
export function currentLink(lab: Lab, page: PageKeys = {}): string | undefined {
  const setup = lab.ask<Setup>({ type: "link" });
  return setup && writeLink({ ...setup, page });
}

/** The playback speed as a key of a link, unless it is the usual one. */
export function speedKey(lab: Lab): PageKeys {
  const { scale = 1, replaying = false } = lab.channels.status ?? {};
  return scale === 1 || replaying ? {} : { time_scale: String(scale) };
}

/** The keys that decide the layout, which is made once. */
function layout({ embed, controls, charts, theme }: PageKeys): string {
  return JSON.stringify([isOn(embed), controls, charts, theme]);
}

export function followAddress(lab: Lab, first: Link): void {
  let page = first.page;
  /** The set-up that the address stands for. The address is left alone while that holds. */
  let addressed = "";
  let timer = 0;

  const refuse = (result: Result) => {
    if ("error" in result && !result.trace) lab.report({ error: `In the link, ${result.error}` });
  };
  const remember = (result: Result) => {
    addressed = JSON.stringify(result);
  };
  const setPlayback = (paused: boolean) => {
    lab.post({ type: "speed", scale: page.time_scale ?? 1 }, { done: refuse });
    if (paused) lab.post({ type: "pause" });
    else if (page.paused !== undefined) lab.post({ type: "play" });
    lab.post({ type: "link" }, { done: remember });
  };

  const problem = pageProblem(page);
  if (problem) refuse({ error: problem });
  lab.post({ type: "open_link", scene: first.scene, values: first.values }, { done: refuse });
  setPlayback(isOn(page.paused) || matchMedia("(prefers-reduced-motion: reduce)").matches);

  const reopen = () => {
    const link = addressLink(lab);
    if (!link) return;
    const error = pageProblem(link.page);
    const { scene, values } = link;
    const result = error ? { error } : lab.call({ type: "open_link", scene, values });
    clearTimeout(timer);
    if ("error" in result) return refuse(result);
    if (layout(link.page) !== layout(page)) return location.reload();
    clearNotice();
    page = link.page;
    setPlayback(isOn(page.paused));
  };
  addEventListener("hashchange", () => lab.ready.then(reopen, () => {}));

  if (window.parent !== window) return;
  const rewrite = () => {
    const setup = lab.call<Setup>({ type: "link" });
    if ("error" in setup || JSON.stringify(setup) === addressed) return;
    remember(setup);
    const { time_scale: _asOpened, ...kept } = page;
    history.replaceState(
      null,
      "",
      writeLink({ ...setup.value, page: { ...kept, ...speedKey(lab) } }),
    );
  };
  lab.on("settings", () => {
    clearTimeout(timer);
    if (lab.started) timer = window.setTimeout(rewrite, SETTLE_MS);
  });
}

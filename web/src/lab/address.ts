// Opens the set-up in the address, and keeps the address up to date so that a reload loses nothing.

import type { Lab } from "./lab";
import { isOn, type Link, type PageKeys, pageProblem, readLink, writeLink } from "./link";
import type { Result } from "./protocol";

const SETTLE_MS = 600;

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
  const setup = lab.ask<Pick<Link, "scene" | "values">>({ type: "link" });
  return setup && writeLink({ ...setup, page });
}

export function followAddress(lab: Lab, first: Link): void {
  let page = first.page;
  let timer = 0;

  const refuse = (result: Result) => {
    if ("error" in result && !result.trace) lab.report({ error: `In the link, ${result.error}` });
  };
  const open = ({ scene, values, page: keys }: Link, paused: boolean) => {
    const problem = pageProblem(keys);
    if (problem) refuse({ error: problem });
    const done = (result: Result) => {
      refuse(result);
      // The address is left as it was given until the set-up is edited.
      clearTimeout(timer);
    };
    lab.post({ type: "open_link", scene, values }, { done });
    if (keys.time_scale) lab.post({ type: "speed", scale: keys.time_scale }, { done: refuse });
    if (paused) lab.post({ type: "pause" });
  };

  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  open(first, calm || isOn(first.page.paused));
  addEventListener("hashchange", () => {
    clearTimeout(timer);
    const link = addressLink(lab);
    if (!link) return;
    // The layout is chosen at the start.
    const layout = (keys: PageKeys) => [isOn(keys.embed), keys.controls, keys.charts, keys.theme];
    if (String(layout(link.page)) !== String(layout(page))) location.reload();
    page = link.page;
    open(link, isOn(page.paused));
    if (page.paused === "0") lab.post({ type: "play" });
  });

  if (window.parent !== window) return;
  lab.on("settings", () => {
    if (!lab.started) return;
    clearTimeout(timer);
    timer = window.setTimeout(() => {
      const address = currentLink(lab, page);
      if (address) history.replaceState(null, "", address);
    }, SETTLE_MS);
  });
}

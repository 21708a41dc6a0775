// How an element fits into its host: the rules of its shadow root, and the host's colours.

import { site } from "../runtime/site";
import { el } from "../ui/dom";
import { toHex } from "../ui/theme";

const sheets = new WeakMap<Document, CSSStyleSheet>();

/** A sheet serves only the document that it was made for. */
export function newSheet(owner: Document, rules: string): CSSStyleSheet {
  const sheet = new (owner.defaultView ?? window).CSSStyleSheet();
  sheet.replaceSync(rules);
  return sheet;
}

/** In a shadow root, a rem is still the host page's, and that can be of any size. */
export function shadowSheet(owner: Document): CSSStyleSheet {
  const rules = () => site.style.replace(/(-?[\d.]+)rem\b/g, "calc($1 * var(--rem))");
  const sheet = sheets.get(owner) ?? newSheet(owner, rules());
  sheets.set(owner, sheet);
  return sheet;
}

/** Sites switch to dark in many ways, but all of them make the text light. */
export function hasLightText(element: Element): boolean {
  const hex = toHex(getComputedStyle(element).color);
  const level = (at: number) => Number.parseInt(hex.slice(at, at + 2), 16) / 255;
  return 0.299 * level(1) + 0.587 * level(3) + 0.114 * level(5) > 0.5; // luma, ITU-R BT.601
}

/**
 * No event tells of a change in inherited style. This unseen element uses the host's text colour
 * and each of the lab's variables in a transition, whose end is an event.
 */
export function colourProbe(onChange: () => void): HTMLElement {
  const probe = el("span", { class: "probe" });
  const names = new Set(site.style.match(/--contact-lab-[\w-]+(?=,\s*#)/g));
  probe.style.boxShadow = [...names].map((name) => `0 0 var(${name}, #0000)`).join();
  probe.addEventListener("transitionend", onChange);
  return probe;
}

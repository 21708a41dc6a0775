// Messages: refused input, faults in Python, and the failure to start at all.

import type { Lab } from "../lab/lab";
import type { Failure } from "../lab/protocol";
import { button, byId, el, scroller } from "./dom";
import { iconButton } from "./icons";

const EARLIER_REFUSALS = 2;

export function clearNotice(): void {
  byId("notice").replaceChildren();
}

export function showNotice(...content: (Node | string)[]): void {
  const close = iconButton("close", "Dismiss the message", clearNotice);
  byId("notice").replaceChildren(el("div", {}, ...content), close);
}

export function sentence(message: string): string {
  return /[.?!]$/.test(message) ? message : `${message}.`;
}

export function reportFailure(lab: Lab, { error, trace }: Failure): void {
  if (!trace) {
    // A link can have several faults, which come to light one after another.
    const earlier = [...byId("notice").querySelectorAll(".refusal")].filter(
      (each) => each.textContent !== sentence(error),
    );
    showNotice(...earlier.slice(-EARLIER_REFUSALS), el("p", { class: "refusal" }, sentence(error)));
    return;
  }
  const recover = (type: string) => () => {
    clearNotice();
    lab.post({ type });
    lab.post({ type: "play" });
  };
  showNotice(
    el("p", {}, el("strong", {}, "Python met an error. "), error),
    el("details", {}, el("summary", {}, "Details"), scroller("Traceback", el("pre", {}, trace))),
    el(
      "div",
      { class: "row" },
      button("Restart the scene", recover("restart")),
      button("Reset to the defaults", recover("reset")),
    ),
  );
}

export function showProgress(fraction: number, label: string): void {
  byId<HTMLProgressElement>("loading-bar").value = fraction;
  byId("loading-label").textContent = label;
}

export function showStartFailure(reason: unknown): void {
  const message = reason instanceof Error ? reason.message : String(reason);
  const failure = byId("failure");
  failure.hidden = false;
  failure.replaceChildren(el("h2", {}, "Contact Lab could not start"), el("p", {}, message));
}

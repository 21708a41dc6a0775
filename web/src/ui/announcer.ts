// Words for a screen reader, no faster than it can speak them.

import type { Lab } from "../lab/lab";
import { byId } from "./dom";

const EVENT_PAUSE_MS = 2500;

/** Announces events, and gives the function that says something at once. */
export function startAnnouncer(lab: Lab): (words: string) => void {
  let latest = "";
  let passedOver = 0;
  let timer = 0;

  const say = (words: string) => {
    byId("announcer").textContent = words;
  };
  const speak = () => {
    timer = 0;
    if (!latest) return;
    say(passedOver ? `After ${passedOver} more: ${latest}` : latest);
    [latest, passedOver] = ["", 0];
    timer = window.setTimeout(speak, EVENT_PAUSE_MS);
  };

  lab.on("happened", (happened) => {
    for (const { words } of happened) {
      if (words && latest) passedOver += 1;
      latest = words || latest;
    }
    if (!timer) speak();
  });
  lab.on("scene", () => {
    say("");
    [latest, passedOver] = ["", 0];
  });
  return say;
}

// Words for a screen reader, no faster than it can speak them.

import type { Client } from "../lab/client";
import type { Language } from "../language/language";
import { el } from "../ui/dom";

const EVENT_PAUSE_MS = 2500;

/** Announces events. `say` says something at once. */
export function buildAnnouncer(client: Client): { element: HTMLElement; say(words: string): void } {
  const element = el("p", {
    id: "announcer",
    class: "unseen",
    "aria-live": "polite",
    "aria-atomic": "true",
  });
  let latest = "";
  let passedOver = 0;
  let timer = 0;

  const say = (words: string) => {
    element.textContent = words;
  };
  const afterOthers = ({ trn }: Language) =>
    // Translators: {count} events were passed over; {event} is the sentence for the latest one.
    trn("After {count} more: {event}", "After {count} more: {event}", passedOver, {
      event: latest,
    });
  const speak = () => {
    timer = 0;
    if (!latest) return;
    say(passedOver ? afterOthers(client.language) : latest);
    [latest, passedOver] = ["", 0];
    timer = window.setTimeout(speak, EVENT_PAUSE_MS);
  };

  client.on("happened", (happened) => {
    for (const { words } of happened) {
      if (words && latest) passedOver += 1;
      latest = words || latest;
    }
    if (!timer) speak();
  });
  client.on("scene", () => {
    say("");
    [latest, passedOver] = ["", 0];
  });
  return { element, say };
}

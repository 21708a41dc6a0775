// Words for a screen reader, no faster than it can speak them.

import type { Client } from "../lab/client";
import { el } from "../ui/dom";

const EVENT_PAUSE_MS = 2500;

/** Announces events. `say` says something at once. */
export function buildAnnouncer(client: Client): { element: HTMLElement; say(words: string): void } {
  const element = el("p", { id: "announcer", class: "unseen", "aria-live": "polite" });
  element.setAttribute("aria-atomic", "true");
  const say = (words: string) => (element.textContent = words);
  /** What has happened since the last announcement. */
  let unsaid: string[] = [];
  let timer = 0;

  const speak = () => {
    const { trn } = client.language;
    const [event, count] = [unsaid.pop(), unsaid.splice(0).length];
    timer = 0;
    if (!event) return;
    // Translators: {count} events were passed over; {event} is the sentence for the latest one.
    const late = trn("After {count} more: {event}", "After {count} more: {event}", count, {
      event,
    });
    say(count ? late : event);
    timer = window.setTimeout(speak, EVENT_PAUSE_MS);
  };

  client.on("happened", (happened) => {
    unsaid.push(...happened.flatMap(({ words }) => words || []));
    if (!timer) speak();
  });
  client.on("scene", () => {
    say("");
    unsaid = [];
  });
  return { element, say };
}

// Opens a link in a lab, and writes the link of what a lab holds.

import { reasonByKeyIn } from "../language/reasons";
import { type Client, refusal } from "./client";
import { type Link, type PageKeys, writeLink } from "./link";
import type { Result } from "./protocol";

/** Reports a refusal as the link's, and gives whether there was none. */
function wasOpened(client: Client, result: Result): boolean {
  if ("error" in result && result.kind !== "fault") {
    client.report(
      refusal((language) => {
        const { tr } = language;
        return tr("In the link, {problem}", { problem: reasonByKeyIn(language, result) });
      }),
    );
  }
  return "value" in result;
}

/** A lab that is just opening uses the good parts of a bad link. */
export function openFirstLink(client: Client, link: Link): void {
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const page = reducedMotion ? { ...link.page, paused: "1" } : link.page;
  const done = (result: Result) => wasOpened(client, result);
  client.post({ type: "open_link", ...link, page, opening: true }, { done });
}

/**
 * A bad link changes nothing, and is reported. On top of a `figure`, which is the link that its
 * author wrote, what the link leaves out stays as it is, rather than going back to its default.
 */
export function openLink(
  client: Client,
  link: Link,
  { figure, onOpened }: { figure?: Link; onOpened(): void },
): void {
  const done = (result: Result) => wasOpened(client, result) && onOpened();
  client.post({ type: "open_link", ...link, onTop: Boolean(figure), figure }, { done });
  client.exchange();
}

/** The fragment, with its "#", that opens the present set-up. */
export function currentFragment(client: Client, page: PageKeys = {}): string {
  const setup = client.ask({ type: "link" });
  return setup ? writeLink({ ...setup, page }) : "";
}

/** The playback speed as a key of a link, unless it is the usual one. */
export function speedKey(client: Client): PageKeys {
  const { scale = 1, replaying = false } = client.channels.status ?? {};
  return scale === 1 || replaying ? {} : { time_scale: String(scale) };
}

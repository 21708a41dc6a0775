// Opens a link in a lab, and writes the link of what a lab holds.

import { reasonByKeyIn, type Words } from "../language/reasons";
import { type Client, refusal } from "./client";
import { isOn, type Link, type PageKeys, pageProblem, writeLink } from "./link";
import type { Command } from "./protocol";

type OpenLinkCommand = Extract<Command, { type: "open_link" }>;

const inTheLink = (problem: Words) =>
  refusal((language) => {
    const { tr } = language;
    return tr("In the link, {problem}", { problem: problem(language) });
  });

function command({ scene, values, page }: Link): OpenLinkCommand {
  const paused = page.paused === undefined ? undefined : isOn(page.paused);
  return { type: "open_link", scene, values, paused, speed: page.time_scale, start: page.t };
}

function send(client: Client, sent: OpenLinkCommand, onOpened = () => {}): void {
  client.post(sent, {
    done(result) {
      if ("value" in result) onOpened();
      else if (result.kind !== "fault")
        client.report(inTheLink((language) => reasonByKeyIn(language, result)));
    },
  });
}

/** A lab that is just opening uses the good parts of a bad link. */
export function openFirstLink(client: Client, link: Link): void {
  const problem = pageProblem(link.page);
  if (problem) client.report(inTheLink(problem));
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const paused = isOn(link.page.paused) || reducedMotion;
  send(client, { ...command(link), paused, opening: true });
}

/**
 * A bad link changes nothing, and is reported. With `onTop`, what the link leaves out stays as it
 * is, rather than going back to its default.
 */
export function openLink(
  client: Client,
  link: Link,
  { onTop = false, onOpened }: { onTop?: boolean; onOpened(): void },
): void {
  const problem = pageProblem(link.page);
  if (problem) client.report(inTheLink(problem));
  else send(client, { ...command(link), onTop }, onOpened);
  if (client.hasWaiting) client.exchange(undefined);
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

// The URL fragment: `#scene=NAME&PARAMETER=VALUE&…`, plus a few keys for the page itself.

import { WordedError } from "../language/reasons";
import { LESSON_KEYS, PAGE_KEYS } from "./protocol";

export type PageKeys = Partial<Record<Exclude<(typeof PAGE_KEYS)[number], "scene">, string>>;

const LONGEST_LINK = 100_000;

export interface Link {
  scene: string;
  values: Record<string, string>;
  page: PageKeys;
}

/** A form encoder writes a space as "+", and gives itself away by escaping these signs. */
const FORM_ENCODED = /%(2B|3D|2F|28|29|2A)/i;

const WORDS = /^(question|student)$/i;

/** In `words`, which seldom have those signs, it is enough that no space is written otherwise. */
function decode(text: string, words = false): string {
  const formEncoded = words ? !/%20| /.test(text) : FORM_ENCODED.test(text);
  try {
    return decodeURIComponent(formEncoded ? text.replaceAll("+", " ") : text);
  } catch {
    return text; // a stray "%": the parameter's own check says what it accepts
  }
}

/** Throws a WordedError for a fragment past the limit. */
export function readLink(fragment: string): Link {
  if (fragment.length > LONGEST_LINK) {
    throw new WordedError(({ tr, grouped }) =>
      tr("This link is too long: the limit is {limit} characters", {
        limit: grouped(LONGEST_LINK),
      }),
    );
  }
  const pairs = fragment
    .replace(/^#/, "")
    .split(/&(?:amp;)?/)
    .filter(Boolean);
  return linkOf(
    pairs.map((pair) => {
      const [key = "", ...rest] = pair.split("=");
      return [decode(key), rest.length ? decode(rest.join("="), WORDS.test(key)) : "1"];
    }),
  );
}

export function linkOf(pairs: [key: string, value: string][]): Link {
  const link: Link = { scene: "", values: Object.create(null), page: {} };
  for (const [key, value] of pairs) {
    const name = key.trim().toLowerCase();
    const pageKey = PAGE_KEYS.find((each) => each === name);
    if (pageKey === "scene") link.scene = value.trim().toLowerCase();
    else if (pageKey === "student") link.page.student = value;
    else if (pageKey) link.page[pageKey] = value.trim().toLowerCase();
    else link.values[name] = value;
  }
  const { controls } = link.page;
  if (controls !== undefined && isLesson(link.values)) {
    link.values.controls = controls;
    if (controls === "usual") delete link.page.controls;
  }
  return link;
}

/** In a lesson, `controls` is part of the set-up. Otherwise it is only the layout of an embed. */
export function isLesson(values: Link["values"]): boolean {
  return LESSON_KEYS.some((key) => key in values);
}

export function writeLink({ scene, values, page }: Link): string {
  const encode = (text: string) => encodeURIComponent(text).replaceAll("%2C", ",");
  const pairs = Object.entries({ scene, ...values, ...page });
  return `#${pairs.map(([name, value]) => `${name}=${encode(value)}`).join("&")}`;
}

export function isOn(flag: string | undefined): boolean {
  return flag !== undefined && ["1", "true", "yes", "on"].includes(flag);
}

/** The names in `controls=a,b` or `charts=none`; undefined if the key is absent. */
export function namesIn(list: string | undefined): string[] | undefined {
  return list?.split(/[\s,;]+/).filter((name) => name && name !== "none");
}

// The two payloads of each language but English. web/tooling/language_packs.py makes them.

import type { Reply } from "../lab/protocol";
import { inflatePayload } from "../runtime/payloads";
import { site } from "../runtime/site";
import { once } from "../ui/once";
import { type Catalogue, ENGLISH, type Language, makeLanguage } from "./language";

export interface Pack {
  language: Language;
  /** Each scene's first frame. */
  previews: Record<string, Reply>;
  /** The .mo file that Python translates its own texts by. */
  catalogue?: Uint8Array;
}

/** Each language's own name for itself, by its code. */
export const LANGUAGE_NAMES: Record<string, string> = { en: "English", ...site.languages };
export const ENGLISH_PACK: Pack = { language: ENGLISH, previews: site.previews };

/** An object in `changes` names the keys, or the places in a list, that differ. */
function patch(original: unknown, changes: unknown): unknown {
  const isPatch = changes instanceof Object && !Array.isArray(changes);
  if (!isPatch || !(original instanceof Object)) return changes;
  const copy = Object.assign(Array.isArray(original) ? [] : {}, original);
  const changed = Object.entries(changes).map(([key, each]) => [
    key,
    patch(Reflect.get(original, key), each),
  ]);
  return Object.assign(copy, Object.fromEntries(changed));
}

const load = once((code) =>
  Promise.all([inflatePayload(`language-${code}`), inflatePayload(`catalogue-${code}`)]),
);

/** With a `decimalSign` other than the catalogue's, the numbers in its texts take that too. */
export async function loadPack(code: string, decimalSign?: string): Promise<Pack> {
  const [forShell, catalogue] = await load(code);
  const text = new TextDecoder().decode(forShell);
  let stored: Catalogue & { previews: unknown } = JSON.parse(text);
  if (decimalSign && decimalSign !== stored.decimalSign) {
    const usual = new RegExp(`(\\d)[${stored.decimalSign}](?=\\d)`, "g");
    const resign = (_key: string, value: unknown) =>
      typeof value === "string" ? value.replace(usual, `$1${decimalSign}`) : value;
    stored = { ...JSON.parse(text, resign), decimalSign };
  }
  const previews = patch(site.previews, stored.previews) as Pack["previews"];
  return { language: makeLanguage(stored), previews, catalogue };
}

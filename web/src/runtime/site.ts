// Where this script runs: in the lab's own page, or as contact-lab.js in someone else's.

import type { Reply } from "../lab/protocol";

/** What physics/export.py hands to contact-lab.js. The single file has it in its elements. */
interface Site {
  /** Each payload's file, without its extension. The single file has none. */
  files?: Record<string, string>;
  /** The shell's rules, for a shadow root. */
  style: string;
  /** Each scene's first frame. */
  previews: Record<string, Reply>;
  /** The name of each language that has payloads, by its code. */
  languages: Record<string, string>;
}
declare const CONTACT_LAB_SITE: Site | undefined;

const inPage = (id: string) => document.getElementById(id)?.textContent ?? "";
const jsonInPage = (id: string) => JSON.parse(inPage(id));
export const site: Site =
  typeof CONTACT_LAB_SITE === "undefined"
    ? {
        style: inPage("style"),
        previews: jsonInPage("previews"),
        languages: jsonInPage("languages"),
      }
    : CONTACT_LAB_SITE;

// A module has no `currentScript`.
const script = document.currentScript ?? document.querySelector('script[src*="contact-lab.js"]');

export const isOwnPage = script?.id === "contact-lab-page";

/** The address of a file beside contact-lab.js. */
export function siteAddress(file: string): URL {
  return new URL(file, (script as HTMLScriptElement | null)?.src || document.baseURI);
}

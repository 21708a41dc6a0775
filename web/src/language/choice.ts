// Which of the lab's languages suits a reader.

/** The code that serves a BCP 47 tag: "de" for "de-AT", or failing that "pt-BR" for "pt". */
export function matchLanguage(tag: string | undefined, codes: string[]): string | undefined {
  const subtags = tag?.trim().toLowerCase().split(/[-_]/) ?? [];
  for (let count = subtags.length; count > 0; count--) {
    const wanted = subtags.slice(0, count).join("-");
    const found = codes.find((code) => code.toLowerCase() === wanted);
    if (found) return found;
  }
  return codes.find((code) => code.toLowerCase().startsWith(`${subtags[0]}-`));
}

/** The `lang` of the nearest element around this one that has one, through any shadow roots. */
export function languageAround(element: Element): string | undefined {
  const { host } = element.getRootNode() as Partial<ShadowRoot>;
  const marked = element.parentElement?.closest("[lang]")?.getAttribute("lang");
  return marked ?? host?.getAttribute?.("lang") ?? (host?.tagName && languageAround(host));
}

/** That of this page's iframe. Another site's cannot be read. */
export function languageOfFrame(): string | undefined {
  const frame = window.frameElement;
  return frame ? (frame.getAttribute("lang") ?? languageAround(frame)) : undefined;
}

/**
 * The decimal sign of the first of `tags` that gives the language `code` a region: a point for
 * "es-MX" or "de-CH". Undefined if none does.
 */
export function regionalDecimalSign(
  code: string,
  tags: (string | undefined)[],
): string | undefined {
  const pattern = new RegExp(`^${code}[-_]([a-z]{2}|\\d{3})\\b`, "i");
  const region = tags.map((tag) => tag?.trim().match(pattern)?.[1]).find(Boolean);
  if (!region || code.includes("-")) return undefined;
  return (1.5).toLocaleString(`${code}-${region}`).includes(",") ? "," : ".";
}

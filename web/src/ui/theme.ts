// Light or dark. Every colour is a variable in styles/theme.css, which canvases read from here.

const systemDark = matchMedia("(prefers-color-scheme: dark)");
const listeners = new Set<() => void>();
const colours = new Map<string, string>();
let chosen: string | undefined;

export function isDark(): boolean {
  return document.documentElement.dataset.theme === "dark";
}

/** Use "light" or "dark"; anything else follows the system. */
export function setTheme(theme: string | undefined): void {
  chosen = theme === "light" || theme === "dark" ? theme : undefined;
  document.documentElement.dataset.theme = chosen ?? (systemDark.matches ? "dark" : "light");
  colours.clear();
  for (const listener of listeners) listener();
}

systemDark.addEventListener("change", () => setTheme(chosen));

/** Gives the function that ends the listening. */
export function onTheme(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function colour(name: string): string {
  let value = colours.get(name);
  if (value === undefined) {
    value = getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
    colours.set(name, value);
  }
  return value;
}

export const FONT = 'system-ui, -apple-system, "Segoe UI", Inter, Roboto, sans-serif';

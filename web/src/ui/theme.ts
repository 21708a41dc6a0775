// Light or dark. Every colour is a variable from physics/pictures/looks.py, read here for canvases.

/** Any CSS colour as #rrggbb. */
export function toHex(colour: string): string {
  if (/^#[\da-f]{6}$/.test(colour)) return colour;
  const context = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
  context.fillStyle = colour;
  const written = context.fillStyle as string;
  if (written.startsWith("#")) return written;
  context.fillRect(0, 0, 1, 1); // for colours that are translucent, or not given in sRGB
  const channels = [...context.getImageData(0, 0, 1, 1).data.subarray(0, 3)];
  return `#${channels.map((level) => level.toString(16).padStart(2, "0")).join("")}`;
}

export class Theme {
  private readonly listeners = new Set<() => void>();
  private readonly colours = new Map<string, string>();
  private readonly isAmongDark: () => boolean;
  private family: string | undefined;
  private magnification: number | undefined;
  private chosen: string | undefined;
  private printing = false;

  /** `element` holds the whole of one lab. Without `isAmongDark`, it follows the system. */
  constructor(
    private readonly element: HTMLElement,
    signal: AbortSignal,
    isAmongDark?: () => boolean,
  ) {
    const systemDark = matchMedia("(prefers-color-scheme: dark)");
    systemDark.addEventListener("change", () => this.refresh(), { signal });
    this.isAmongDark = isAmongDark ?? (() => systemDark.matches);
  }

  get isDark(): boolean {
    return this.element.dataset.theme === "dark";
  }

  get fontFamily(): string {
    this.family ||= getComputedStyle(this.element).fontFamily;
    return this.family;
  }

  /** How many times larger than usual a canvas draws its lines and words. */
  get emphasis(): number {
    this.magnification ||= Number(getComputedStyle(this.element).getPropertyValue("--emphasis"));
    return this.magnification || 1;
  }

  /** Use "light" or "dark"; anything else follows the surroundings. */
  choose(theme: string | undefined): void {
    this.chosen = theme === "light" || theme === "dark" ? theme : undefined;
    this.refresh();
  }

  setPrinting(printing: boolean): void {
    this.printing = printing;
    this.refresh();
  }

  /** Look at the surroundings again. */
  refresh(): void {
    const onScreen = this.chosen ?? (this.isAmongDark() ? "dark" : "light");
    this.element.dataset.theme = this.printing ? "light" : onScreen;
    this.colours.clear();
    this.family = this.magnification = undefined;
    for (const listener of this.listeners) listener();
  }

  /** Gives the function that ends the listening. */
  onChange(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** As #rrggbb. */
  colour(name: string): string {
    let value = this.colours.get(name);
    if (value === undefined) {
      value = toHex(getComputedStyle(this.element).getPropertyValue(`--${name}`).trim());
      this.colours.set(name, value);
    }
    return value;
  }
}

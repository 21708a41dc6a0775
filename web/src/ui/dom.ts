// Elements that no template makes: a part's host, or a canvas.

type Attributes = Record<string, string | number | boolean | undefined>;

export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  return element;
}

/** For SVG that this program wrote. An <img> would still be loading when a page is printed. */
export function parseSvg(text: string): Element {
  return new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
}

export function newId(): string {
  return `part-${Math.random().toString(36).slice(2)}`;
}

/** Unlike `document.activeElement`, this sees into a shadow root. */
export function hasFocus(element: Element): boolean {
  return (element.getRootNode() as Document | ShadowRoot).activeElement === element;
}

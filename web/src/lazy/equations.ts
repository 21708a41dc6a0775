import temml from "temml";

/** Typeset TeX as MathML inside `element`. */
export function typeset(tex: string, element: HTMLElement): void {
  temml.render(tex, element, { displayMode: true, throwOnError: true });
}

// On paper a lab is light, and its picture is the SVG of the instant drawn.

import type { Workbench } from "../panels/panel";
import { parseSvg } from "../ui/dom";

/** `prepare` may start the lab, if that can be done at once. */
export function watchPrinting({ client, stage, theme, signal }: Workbench, prepare: () => void) {
  let vector: Element | undefined;

  function setPrinting(printing: boolean): void {
    vector?.remove();
    theme.setPrinting(printing);
    if (!printing) return;
    prepare();
    const { width, height } = stage.canvas.getBoundingClientRect();
    const size: [number, number] = [width, height];
    const result = client.call({ type: "picture", theme: "light", size, energy: true });
    if ("error" in result) return; // the poster or the canvas is printed instead
    vector = parseSvg(result.value);
    vector.classList.add("vector");
    stage.canvas.before(vector);
  }

  addEventListener("beforeprint", () => setPrinting(true), { signal });
  addEventListener("afterprint", () => setPrinting(false), { signal });
}

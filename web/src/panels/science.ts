// "The science": what is simulated, its equations and derivations, what is left out, and
// things to try.

import { html, nothing } from "lit-html";
import { showDiagram } from "../draw/diagram";
import type { Derivation, Diagram, Equation } from "../lab/protocol";
import { part } from "../lab/view";
import { el } from "../ui/dom";
import { formula } from "../ui/formula";
import { scroller } from "../ui/widgets";
import type { Panel, Workbench } from "./panel";

export function sciencePanel({ client, theme }: Workbench): Panel {
  function picture(diagram: Diagram): HTMLElement {
    const [left, bottom, right, top] = diagram.view;
    const canvas = el("canvas", { class: "diagram", role: "img" });
    canvas.setAttribute("aria-label", diagram.description);
    canvas.style.aspectRatio = String((right - left) / (top - bottom));
    showDiagram(canvas, diagram, theme);
    return canvas;
  }

  const items = (texts: string[]) => texts.map((text) => html`<li>${text}</li>`);
  const equation = ({ tex, meaning }: Equation) =>
    html`<div class="equation">${scroller(meaning, formula(tex))}<p class="muted">${meaning}</p></div>`;
  const step = ({ tex, meaning }: Equation) =>
    html`<li class="equation">${meaning}${scroller(meaning, formula(tex))}</li>`;
  const derivation = ({ title, diagram, steps }: Derivation) => html`
    <div>
      <h2>${title}</h2>
      ${picture(diagram)}
      <ol>${steps.map(step)}</ol>
    </div>`;

  const element = part(client, el("div", { class: "prose" }), ["scene"], ({ tr }) => {
    const science = client.channels.scene?.science;
    if (!science) return nothing;
    return html`
      <div>
        <h2>${tr("What is simulated")}</h2>
        ${science.simulated.map((text) => html`<p>${text}</p>`)}
        <h2>${tr("What is left out")}</h2>
        <ul>${items(science.leftOut)}</ul>
        <h2>${tr("Three things to try")}</h2>
        <ol>${items(science.toTry)}</ol>
      </div>
      <div><h2>${tr("The equations")}</h2>${science.equations.map(equation)}</div>
      ${science.derivations.map(derivation)}`;
  });
  return { element };
}

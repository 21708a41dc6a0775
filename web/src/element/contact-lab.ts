// The <contact-lab> element. docs/embedding.md describes it.

import type { Lab } from "../lab/public";
import { LiveFigure } from "./figure";
import { FOLLOW } from "./prose";

const ABSENT = "This <contact-lab> is not in the page";

/** One object for the element's whole life, though the lab inside may be made anew. */
function lastingLab(figure: LiveFigure): Lab {
  const lab = () => {
    const found = figure.present?.lab;
    if (!found) throw new Error(ABSENT);
    return found;
  };
  return {
    get ready() {
      return figure.ready;
    },
    state: () => lab().state(),
    send: (command) => figure.present?.lab.send(command) ?? { ok: false, error: ABSENT },
    toScreen: (x, y) => lab().toScreen(x, y),
  };
}

export function defineElement(tag: string): void {
  class ContactLab extends HTMLElement {
    readonly #figure = new LiveFigure(this);
    readonly lab = lastingLab(this.#figure);

    constructor() {
      super();
      // `observedAttributes` would need the name of every parameter.
      new MutationObserver(() => this.#figure.update()).observe(this, { attributes: true });
      this.addEventListener(FOLLOW, (event) => this.#figure.follow((event as CustomEvent).detail));
    }

    connectedCallback(): void {
      this.#figure.update();
    }

    /** An element that is only being moved is back by the next microtask, and keeps its run. */
    disconnectedCallback(): void {
      queueMicrotask(() => this.#figure.update());
    }
  }
  customElements.define(tag, ContactLab);
}

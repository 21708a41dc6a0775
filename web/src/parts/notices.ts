// Messages about refused input and faults in Python.

import { html, nothing, render } from "lit-html";
import type { Client } from "../lab/client";
import type { Failure } from "../lab/protocol";
import { reasonIn } from "../language/reasons";
import { el } from "../ui/dom";
import { sentence } from "../ui/format";
import { button, iconButton, scroller } from "../ui/widgets";

const EARLIER_REFUSALS = 2;

export class Notices {
  readonly element = el("div", { id: "notice", role: "alert" });
  private refusals: string[] = [];

  constructor(private readonly client: Client) {
    client.report = (failure) => this.report(failure);
  }

  clear(): void {
    this.refusals = [];
    render(nothing, this.element);
  }

  /** From now on: once an edit has worked, the message about what did not is out of date. */
  clearOnEdit(): void {
    let before = this.client.channels.settings;
    this.client.onChange("settings", (settings) => {
      if (settings.revision !== before?.revision || settings.opening !== before.opening)
        this.clear();
      before = settings;
    });
  }

  /** `content` is text, elements or templates. */
  show(...content: unknown[]): void {
    const { tr } = this.client.language;
    const close = iconButton("close", tr("Dismiss the message"), () => this.clear());
    this.clear(); // so that a screen reader hears the same words again
    render(html`<div>${content}</div>${close}`, this.element);
  }

  private report(failure: Failure): void {
    const { tr } = this.client.language;
    const error = reasonIn(this.client.language, failure);
    if (this.client.python?.crashed) {
      this.show(html`
        <p><strong>${tr("Python has crashed.")}</strong>
          ${tr("A reload starts it again, and keeps what this browser has stored of your work.")}</p>
        ${button(tr("Reload the page"), () => location.reload())}`);
    } else if (failure.kind === "fault") this.showFault(error, failure.trace);
    else if (!this.showInDialog(sentence(error))) this.showRefusal(sentence(error));
  }

  /** An open dialog would cover the notice. */
  private showInDialog(text: string): boolean {
    const slots = this.element.closest("#app")?.querySelectorAll("dialog[open] .refusal") ?? [];
    const slot = [...slots].at(-1);
    slot?.replaceChildren(text);
    slot?.scrollIntoView({ block: "nearest" });
    return Boolean(slot);
  }

  private showRefusal(text: string): void {
    // A link can have several faults, which come to light one after another.
    const earlier = this.refusals.filter((each) => each !== text).slice(-EARLIER_REFUSALS);
    const refusals = [...earlier, text];
    this.show(refusals.map((each) => html`<p class="refusal">${each}</p>`));
    this.refusals = refusals;
  }

  private showFault(error: string, trace?: string): void {
    const { tr } = this.client.language;
    const recover = (type: "restart" | "reset") => () => {
      this.clear();
      this.client.post({ type });
      this.client.post({ type: "play" });
    };
    this.show(html`
      <p><strong>${tr("Python met an error.")}</strong> ${error}</p>
      <details>
        <summary>${tr("Details")}</summary>
        ${scroller(tr("Traceback"), html`<pre>${trace}</pre>`)}
      </details>
      <div class="row">
        ${button(tr("Restart the scene"), recover("restart"))}
        ${button(tr("Reset to the defaults"), recover("reset"))}
      </div>`);
  }
}

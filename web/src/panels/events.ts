// The event table. Choosing a row goes to that moment.

import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { repeat } from "lit-html/directives/repeat.js";
import type { EventRow } from "../lab/protocol";
import { observed, view } from "../lab/view";
import type { Language } from "../language/language";
import { exportButtons } from "../parts/exports";
import { el } from "../ui/dom";
import { scroller } from "../ui/widgets";
import type { Panel, Workbench } from "./panel";

const PAGE = 50;

function tabulated(value: number | string, { exponential, significant }: Language): string {
  if (typeof value === "string") return value;
  return Math.abs(value) < 0.001 ? exponential(value, 4) : significant(value, 6);
}

export function eventsPanel(bench: Workbench): Panel {
  const { client, histories } = bench;
  const element = el("div");
  const exports = exportButtons(bench);
  /** `anchor` is the first event of the page that is shown; without one, the latest page is. */
  const state = observed<{ anchor?: EventRow; chosen?: EventRow }>({}, () => draw());
  let events: EventRow[] = [];
  let first = 0;

  function row(event: EventRow) {
    const { tr, decimals } = client.language;
    const time = decimals(event.time, 6);
    const go = () => {
      [state.anchor, state.chosen] = [events[first], event];
      client.post({ type: "seek", time: event.time });
    };
    return html`
      <tr aria-current=${event === state.chosen || nothing} @click=${go}>
        <th scope="row">
          <button type="button" aria-label=${tr("Go to {time} seconds", { time })}>${time}</button>
        </th>
        ${[event.kind, ...event.cells].map((cell) => html`<td>${tabulated(cell, client.language)}</td>`)}
      </tr>`;
  }

  function turner(label: string, pages: number, isAtEnd: boolean) {
    const turn = () => (state.anchor = events[Math.max(first + pages * PAGE, 0)]);
    return html`<button type="button" aria-disabled=${isAtEnd} @click=${turn}>${label}</button>`;
  }

  const draw = view(client, element, ["scene"], ({ tr }) => {
    events = histories.live.events;
    const lastPage = Math.max(Math.ceil(events.length / PAGE) - 1, 0) * PAGE;
    first = state.anchor && events.includes(state.anchor) ? events.indexOf(state.anchor) : lastPage;
    const shown = events.slice(first, first + PAGE);
    const range = { first: first + 1, last: first + shown.length, total: events.length };
    const count = events.length
      ? tr("{first}–{last} of {total}. Choose a row to go to that moment.", range)
      : tr("No events yet.");
    const header = [tr("Time (s)"), tr("Event"), ...(client.channels.scene?.eventHeadings ?? [])];
    const unchanged = (event: EventRow) => guard([event === state.chosen], () => row(event));
    const table = html`
      <table class="events pickable">
        <thead><tr>${header.map((text) => html`<th scope="col">${text}</th>`)}</tr></thead>
        <tbody>${repeat(shown, (event) => event, unchanged)}</tbody>
      </table>`;
    return html`
      <div class="row">
        ${turner(tr("Earlier"), -1, first === 0)}
        ${turner(tr("Later"), 1, first + PAGE >= events.length)}
        <span class="muted">${count}</span>
      </div>
      ${scroller(tr("Events"), table)}
      ${exports(client.language)}`;
  });
  client.onFrame(() => !element.hidden && events !== histories.live.events && draw());

  const panel: Panel = { element, setOpen: (isOpen) => histories.watch(panel, isOpen) };
  return panel;
}

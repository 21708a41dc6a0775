// The event table. Choosing a row goes to that moment.

import type { EventRow } from "../lab/protocol";
import type { Language } from "../language/language";
import { exportButtons } from "../parts/exports";
import { button, el, scroller, setText, table } from "../ui/dom";
import type { Panel, Workbench } from "./panel";

const PAGE = 50;

function tabulated(value: number, { exponential, significant }: Language): string {
  return Math.abs(value) < 0.001 ? exponential(value, 4) : significant(value, 6);
}

export function eventsPanel(bench: Workbench): Panel {
  const { client, histories } = bench;
  const { tr, decimals } = client.language;
  const holder = scroller(tr("Events"));
  const count = el("span", { class: "muted" });
  let body = el("tbody");
  let rows = new Map<EventRow, HTMLElement>();
  /** The first event of the page that is shown; until one is chosen, the latest page is. */
  let anchor: EventRow | undefined;
  let first = 0;
  let drawn: EventRow[] | undefined;
  let open = false;

  function row(event: EventRow): HTMLElement {
    const time = decimals(event.time, 6);
    const go = el(
      "button",
      { type: "button", "aria-label": tr("Go to {time} seconds", { time }) },
      time,
    );
    const cell = (value: number | string) =>
      el("td", {}, typeof value === "number" ? tabulated(value, client.language) : value);
    const made = el(
      "tr",
      {},
      el("th", { scope: "row" }, go),
      el("td", {}, event.kind),
      ...event.cells.map(cell),
    );
    made.addEventListener("click", () => {
      anchor = histories.live.events[first];
      for (const each of rows.values()) each.setAttribute("aria-current", String(each === made));
      client.post({ type: "seek", time: event.time });
    });
    return made;
  }

  function draw(): void {
    const { events } = histories.live;
    drawn = events;
    const lastPage = Math.max(Math.ceil(events.length / PAGE) - 1, 0) * PAGE;
    first = anchor && events.includes(anchor) ? events.indexOf(anchor) : lastPage;
    const shown = events.slice(first, first + PAGE);
    const kept = new Map(shown.map((event) => [event, rows.get(event) ?? row(event)]));
    for (const [event, element] of rows) if (!kept.has(event)) element.remove();
    for (const [index, element] of [...kept.values()].entries()) {
      if (body.children[index] !== element)
        body.insertBefore(element, body.children[index] ?? null);
    }
    rows = kept;
    earlier.setAttribute("aria-disabled", String(first === 0));
    later.setAttribute("aria-disabled", String(first + PAGE >= events.length));
    const range = { first: first + 1, last: first + shown.length, total: events.length };
    setText(
      count,
      events.length
        ? tr("{first}–{last} of {total}. Choose a row to go to that moment.", range)
        : tr("No events yet."),
    );
  }

  const turn = (pages: number) => () => {
    anchor = histories.live.events[Math.max(first + pages * PAGE, 0)];
    draw();
  };
  const [earlier, later] = [button(tr("Earlier"), turn(-1)), button(tr("Later"), turn(1))];

  client.on("scene", ({ eventHeadings }) => {
    const made = table([tr("Time (s)"), tr("Event"), ...eventHeadings], []);
    body = made.tBodies[0] as HTMLTableSectionElement;
    made.className = "events";
    holder.replaceChildren(made);
  });
  client.onFrame(() => open && drawn !== histories.live.events && draw());

  const toolbar = el("div", { class: "row" }, earlier, later, count);
  const panel: Panel = {
    element: el("div", {}, toolbar, holder, exportButtons(bench)),
    setOpen(isOpen) {
      open = isOpen;
      histories.watch(panel, isOpen);
    },
  };
  return panel;
}

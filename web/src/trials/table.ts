// The table of trials. Only the rows near those in sight exist, and blank space stands for the rest.

import { html, noChange, render } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { repeat } from "lit-html/directives/repeat.js";
import type { Client } from "../lab/client";
import type { ColumnView, Command } from "../lab/protocol";
import type { Language } from "../language/language";
import { clamp } from "../ui/clamp";
import { icon } from "../ui/icons";
import { ARROWS } from "../ui/keys";
import { valueFrom } from "../ui/widgets";

const DIGITS = 5;
const HEAD = -1;
/** Rows that exist on either side of those in sight. */
const MARGIN = 12;
const LEAST_ROW_HEIGHT = 26; // px
const EMPTY = "–";
const MOVES: typeof ARROWS = {
  ...ARROWS,
  Enter: [0, -1],
  PageUp: [0, 10],
  PageDown: [0, -10],
  Home: [0, Infinity],
  End: [0, -Infinity],
};

/** One number of decimals for a whole column, unless its values differ too much in size. */
export function cellTexts({ significant, decimals }: Language, cells: ColumnView["cells"]) {
  const values = cells.filter((cell) => typeof cell === "number");
  const needed = (value: number) => {
    const rounded = Number(value.toPrecision(DIGITS));
    const [mantissa = "", power = ""] = rounded.toExponential().split("e");
    return (mantissa.split(".")[1]?.length ?? 0) - Number(power);
  };
  const places = Math.max(0, ...values.map(needed));
  const fits = Math.max(0.01, ...values.map(Math.abs)) * 10 ** places < 10 ** (DIGITS + 1);
  const write = (value: number) => (fits ? decimals(value, places) : significant(value, DIGITS));
  return cells.map((cell) => (typeof cell === "number" ? write(cell) : (cell ?? EMPTY)));
}

/**
 * It is one Tab stop, and arrow keys move among its cells. Gives a function that starts typing in
 * the last row, and says whether there is a cell for that.
 */
export function showTable(
  client: Client,
  host: HTMLElement,
  onEmptied: () => void,
  submit: (command: Command) => boolean,
): () => boolean {
  let [row, column] = [0, 0]; // of the cell that Tab comes to
  let ids: string[] = [];
  let shown: ColumnView[] = [];
  let [first, inSight] = [0, 0]; // the first row that exists, and how many fit
  /** Sends what is being typed in that cell, and says whether it was taken. */
  let enter: (() => boolean) | undefined;

  function box(id: string, name: string, label: string, text: string, tabIndex: number) {
    const onInput = (event: Event) => {
      const typed = valueFrom(event);
      enter = () => {
        const value = client.language.parseNumber(typed) ?? typed;
        if (submit({ type: "trials.enter", id, column: name, value })) enter = undefined;
        return !enter;
      };
    };
    const value = enter && !tabIndex ? noChange : live(text === EMPTY ? "" : text);
    return html`<td><input type="text" autocomplete="off"
      enterkeyhint="next" tabindex=${tabIndex} aria-label=${label} .value=${value} @input=${onInput}></td>`;
  }

  function template() {
    const { tr } = client.language;
    const end = Math.min(first + inSight + 2 * MARGIN, ids.length);
    const texts = shown.map(({ cells }) => cellTexts(client.language, cells.slice(first, end)));
    const last = shown.length + 1;
    row = row === HEAD ? HEAD : clamp(row, first, Math.max(end - 1, 0));
    column = clamp(column, 0, last);
    const stop = (r: number, c: number) => (r === row && c === column ? 0 : -1);
    // Wide enough for about three lines, so that a long heading leaves room for the rows.
    const heading = (text: string, c: number) =>
      html`<th scope="col" tabindex=${stop(HEAD, c)} .style=${`min-width: ${text.length / 3 + 1}ch`}>${text}</th>`;
    const line = (id: string, n: number) => {
      const [r, number] = [first + n, first + n + 1];
      const open = ({ target }: Event) =>
        (target as Element).closest(".icon, td:has(input)") ??
        client.post({ type: "trials.open", id });
      const cell = ({ kind, name, heading }: ColumnView, c: number) => {
        const text = texts[c]?.[n] ?? "";
        return kind === "entered"
          ? box(id, name, `${heading}, ${numbers} ${number}`, text, stop(r, c + 1))
          : html`<td tabindex=${stop(r, c + 1)} title=${text}>${text}</td>`;
      };
      const removal = tr("Remove trial {number}", { number });
      return html`<tr aria-rowindex=${r + 2} @click=${open}>
        <th scope="row"><button type="button" tabindex=${stop(r, 0)}
          aria-label=${tr("Open the set-up of trial {number}", { number })}>${number}</button></th>
        ${shown.map(cell)}
        <td><button type="button" class="icon" tabindex=${stop(r, last)} title=${removal}
          aria-label=${removal} @click=${() => client.ask({ type: "trials.remove", id })}>${icon("close")}</button></td>
      </tr>`;
    };
    // Translators: the heading over the numbers of the rows, in a table of experiments.
    const numbers = tr("Trial");
    return html`<table class="pickable" role="grid" aria-label=${tr("Table of trials")} aria-rowcount=${ids.length + 1}
      .style=${`--above: ${first}; --below: ${ids.length - end}`}>
      <thead><tr aria-rowindex="1">
        ${[numbers, ...shown.map((each) => each.heading)].map(heading)}
        <td tabindex=${stop(HEAD, last)}></td>
      </tr></thead>
      <tbody>${repeat(ids.slice(first, end), (_, n) => first + n, line)}</tbody>
    </table>`;
  }

  const cell = () => host.querySelector<HTMLElement>("[tabindex='0']");

  /** `top` is the row to have in sight, if it is not yet scrolled to. */
  function draw(top?: number): void {
    const drawn = Number(host.querySelector("table")?.ariaRowCount ?? 0);
    inSight = Math.ceil(host.clientHeight / LEAST_ROW_HEIGHT);
    // In steps of five rows, so that most scrolling changes nothing.
    top ??= 5 * Math.round((drawn * host.scrollTop) / (host.scrollHeight || 1) / 5);
    first = Math.max(Math.min(top, ids.length - inSight - MARGIN) - MARGIN, 0);
    render(template(), host);
  }

  /** Drawing can take away the row that has the focus. */
  function follow(hadFocus = host.matches(":focus-within")): void {
    draw();
    if (hadFocus) ids.length ? cell()?.focus({ preventScroll: true }) : onEmptied();
  }

  // The first listener comes before the panel is drawn, which may hide the table; the second, after.
  let hadFocus: boolean | undefined;
  client.on("trials", () => {
    hadFocus = host.matches(":focus-within");
  });
  client.onFrame(() => {
    if (hadFocus === undefined) return;
    const { ids: present = [], columns = [] } = client.channels.trials ?? {};
    const hasGrown = present.at(-1) !== ids.at(-1) && present.length >= ids.length;
    [ids, shown] = [present, columns.filter((each) => each.shown)];
    follow(hadFocus);
    if (hasGrown && !hadFocus) host.scrollTop = host.scrollHeight;
    hadFocus = undefined;
  });
  host.addEventListener("scroll", () => follow());
  new ResizeObserver(() => requestAnimationFrame(() => follow())).observe(host);
  host.addEventListener("focusin", ({ target }) => {
    const focused = (target as Element).closest<HTMLTableCellElement>("th, td");
    if (!focused || (target as HTMLElement).tabIndex === 0) return;
    [row, column] = [Number(focused.parentElement?.ariaRowIndex) - 2, focused.cellIndex];
    render(template(), host);
  });
  host.addEventListener("focusout", () => {
    const last = enter;
    enter = undefined;
    if (last) queueMicrotask(() => last() && draw()); // a drawing may be what took the focus
  });
  host.addEventListener("keydown", (event) => {
    const move = MOVES[event.key];
    const isBox = event.target instanceof HTMLInputElement;
    if (event.key === "Escape" && enter) {
      enter = undefined;
      draw();
    }
    if (!move || event.altKey || (event.key === "Enter" && !isBox)) return;
    const [right, up] = move;
    if (enter && Math.abs(up) !== 1) return; // the key moves the caret
    event.preventDefault();
    if (enter && !enter()) return;
    const highest = Math.abs(up) > 1 ? 0 : HEAD; // only Up goes into the headings
    goTo(clamp(row - up, highest, ids.length - 1), column + right);
  });

  function goTo(toRow: number, toColumn: number): void {
    [row, column] = [toRow, toColumn];
    draw(row === HEAD ? undefined : row);
    cell()?.focus({ preventScroll: true });
    host.querySelector<HTMLInputElement>("input:focus")?.select();
    cell()?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  return () => {
    const typed = shown.findIndex((each) => each.kind === "entered");
    if (typed >= 0) goTo(ids.length - 1, typed + 1);
    return typed >= 0;
  };
}

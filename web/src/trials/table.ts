// The table of trials. Only the rows near those in sight exist, and blank space stands for the rest.

import { html, noChange, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { repeat } from "lit-html/directives/repeat.js";
import type { Client } from "../lab/client";
import type { Result, TrialHeading, TrialWindow } from "../lab/protocol";
import { view } from "../lab/view";
import type { Language } from "../language/language";
import { clamp } from "../ui/clamp";
import { icon } from "../ui/icons";
import { ARROWS } from "../ui/keys";
import { valueFrom } from "../ui/widgets";

const DIGITS = 5;
const HEAD = -1;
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
function formatOf({ significant, decimals }: Language, values: number[]) {
  const needed = (value: number) => {
    const [mantissa = "", power = ""] = Number(value.toPrecision(DIGITS))
      .toExponential()
      .split("e");
    return (mantissa.split(".")[1]?.length ?? 0) - Number(power);
  };
  const places = Math.max(0, ...values.map(needed));
  const fits = Math.max(0.01, ...values.map(Math.abs)) * 10 ** places < 10 ** (DIGITS + 1);
  return (value: number) => (fits ? decimals(value, places) : significant(value, DIGITS));
}

export function cellTexts(language: Language, rows: TrialWindow["rows"]): string[][] {
  const numbersIn = (n: number) => rows.map((row) => row[n]).filter((c) => typeof c === "number");
  const formats = rows[0]?.map((_, column) => formatOf(language, numbersIn(column)));
  return rows.map((cells) =>
    cells.map((cell, n) => (typeof cell === "number" ? formats?.[n]?.(cell) : cell) ?? EMPTY),
  );
}

/**
 * It is one Tab stop, and arrow keys move among its cells. Gives a function that starts typing in
 * the last row, and says whether there is a cell for that.
 */
export function showTable(
  client: Client,
  host: HTMLElement,
  onEmptied: () => void,
  report: (result: Result) => void,
): () => boolean {
  let [row, column] = [0, 0]; // of the cell that Tab comes to
  let [count, latest] = [0, ""];
  /** Sends what is being typed in that cell, and says whether it was taken. */
  let enter: (() => boolean) | undefined;

  function box(id: string, { name }: TrialHeading, label: string, text: string, tabIndex: number) {
    const onInput = (event: Event) => {
      const typed = valueFrom(event);
      enter = () => {
        const value = client.language.parseNumber(typed) ?? typed;
        const result = client.call({ type: "trials.enter", id, column: name, value });
        if ("value" in result) enter = undefined;
        report(result);
        return !enter;
      };
    };
    const shown = enter && !tabIndex ? noChange : live(text === EMPTY ? "" : text);
    return html`<td @click=${(event: Event) => event.stopPropagation()}><input type="text" autocomplete="off"
      enterkeyhint="next" tabindex=${tabIndex} aria-label=${label} .value=${shown} @input=${onInput}></td>`;
  }

  function template() {
    const { tr } = client.language;
    const { trials, trialWindow } = client.channels;
    if (!trials || !trialWindow) return nothing;
    const { first, ids, rows } = trialWindow;
    const shown = trials.columns.filter((each) => each.shown);
    const headings = shown.map((each) => each.heading);
    const last = headings.length + 1;
    row = row === HEAD ? HEAD : clamp(row, first, first + ids.length - 1);
    column = clamp(column, 0, last);
    const stop = (r: number, c: number) => (r === row && c === column ? 0 : -1);
    // Wide enough for about three lines, so that a long heading leaves room for the rows.
    const heading = (text: string, c: number) =>
      html`<th scope="col" tabindex=${stop(HEAD, c)} .style=${`min-width: ${text.length / 3 + 1}ch`}>${text}</th>`;
    const line = (texts: string[], n: number) => {
      const [id, r, number] = [ids[n] ?? "", first + n, first + n + 1];
      const remove = (event: Event) => {
        event.stopPropagation();
        client.ask({ type: "trials.remove", id });
      };
      const cell = (each: TrialHeading, c: number) =>
        each.editable
          ? box(id, each, `${each.heading}, ${numbers} ${number}`, texts[c] ?? "", stop(r, c + 1))
          : html`<td tabindex=${stop(r, c + 1)} title=${texts[c]}>${texts[c]}</td>`;
      const removal = tr("Remove trial {number}", { number });
      return html`<tr aria-rowindex=${r + 2} @click=${() => client.post({ type: "trials.open", id })}>
        <th scope="row"><button type="button" tabindex=${stop(r, 0)}
          aria-label=${tr("Open the set-up of trial {number}", { number })}>${number}</button></th>
        ${shown.map(cell)}
        <td><button type="button" class="icon" tabindex=${stop(r, last)} title=${removal}
          aria-label=${removal} @click=${remove}>${icon("close")}</button></td>
      </tr>`;
    };
    // Translators: the heading over the numbers of the rows, in a table of experiments.
    const numbers = tr("Trial");
    return html`<table class="pickable" role="grid" aria-label=${tr("Table of trials")} aria-rowcount=${trials.count + 1}>
      <thead><tr aria-rowindex="1">
        ${[numbers, ...headings].map(heading)}
        <td tabindex=${stop(HEAD, last)}></td>
      </tr></thead>
      <tbody .style=${`--above: ${first}; --below: ${trials.count - first - ids.length}`}>
        ${repeat(cellTexts(client.language, rows), (_, n) => first + n, line)}
      </tbody>
    </table>`;
  }

  const cell = () => host.querySelector<HTMLElement>("[tabindex='0']");

  function scrollCommand(top?: number) {
    const perPixel = count / (host.querySelector("tbody")?.offsetHeight || Infinity);
    // In steps of five rows, so that most scrolling draws nothing.
    top ??= 5 * Math.round((host.scrollTop * perPixel) / 5);
    return { type: "trials.scroll", top, rows: Math.ceil(host.clientHeight * perPixel) } as const;
  }

  function askForRowsInSight(): void {
    if (count && host.clientHeight) client.post(scrollCommand(), { merge: "trials.scroll" });
  }

  // Drawing can take away the row that has the focus. These two listeners stand on either side of it.
  let hadFocus = false;
  client.onChange("trialWindow", () => {
    hadFocus = host.matches(":focus-within");
  });
  const draw = view(client, host, ["trials", "trialWindow"], template);
  client.onFrame(() => {
    const { trials } = client.channels;
    if (hadFocus) trials?.count ? cell()?.focus({ preventScroll: true }) : onEmptied();
    if ((trials?.latest ?? "") !== latest || (trials?.count ?? 0) !== count) {
      const isNew = trials?.latest !== latest && (trials?.count ?? 0) >= count;
      [count, latest] = [trials?.count ?? 0, trials?.latest ?? ""];
      if (isNew && !hadFocus) host.scrollTop = host.scrollHeight;
      askForRowsInSight();
    }
    hadFocus = false;
  });
  host.addEventListener("scroll", askForRowsInSight);
  new ResizeObserver(askForRowsInSight).observe(host);
  host.addEventListener("focusin", ({ target }) => {
    const focused = (target as Element).closest<HTMLTableCellElement>("th, td");
    if (!focused || (target as HTMLElement).tabIndex === 0) return;
    [row, column] = [Number(focused.parentElement?.ariaRowIndex) - 2, focused.cellIndex];
    draw();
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
    goTo(clamp(row - up, highest, count - 1), column + right);
  });

  function goTo(toRow: number, toColumn: number): void {
    const isAnotherRow = toRow !== row;
    [row, column] = [toRow, toColumn];
    if (isAnotherRow && row !== HEAD) client.ask(scrollCommand(row));
    draw();
    cell()?.focus({ preventScroll: true });
    host.querySelector<HTMLInputElement>("input:focus")?.select();
    cell()?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  return () => {
    const shown = client.channels.trials?.columns.filter((each) => each.shown) ?? [];
    const typed = shown.findIndex((each) => each.editable);
    if (typed >= 0) goTo(count - 1, typed + 1);
    return typed >= 0;
  };
}

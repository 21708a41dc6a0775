// Values that each body has, as a table: a row for each body, and a column for each value.

import { html, nothing } from "lit-html";
import type { Control, EachInput } from "../lab/protocol";
import { ARROWS } from "../ui/keys";
import type { FieldInfo } from "./field";
import { slider } from "./number";

export type ListControl = Control & { input: EachInput };

export const isList = (control: Control): control is ListControl => control.input.kind === "each";

/** The control for one body's value, which is named NAME_K. */
export function bodyControl({ name, label, input, ...rest }: ListControl, number: number): Control {
  return { ...rest, name: `${name}_${number}`, label: `${label} ${number}`, input: input.item };
}

/** The arrow keys go from cell to cell, unless they are needed to move along a text. */
function moveFocus(event: KeyboardEvent): void {
  const [right, up] = ARROWS[event.key] ?? [];
  const box = event.target as HTMLInputElement;
  if (right === undefined || up === undefined || event.altKey || event.shiftKey) return;
  const end = right < 0 ? box.selectionStart : box.value.length - (box.selectionEnd ?? 0);
  if (right && box.type === "text" && end) return;
  event.preventDefault();
  const from = box.closest("td") as HTMLTableCellElement;
  const { rows } = from.closest("table") as HTMLTableElement;
  let [row, column] = [(from.parentElement as HTMLTableRowElement).rowIndex, from.cellIndex];
  for (let cell: Element | undefined = from; cell; ) {
    [row, column] = [row - up, column + right];
    cell = rows[row]?.cells[column];
    const next = cell?.querySelector<HTMLInputElement>(":is(input, select):enabled");
    if (!next) continue;
    next.focus();
    next.select?.();
    return;
  }
}

/** The table is one Tab stop, at the `chosen` cell, whose slider stands below it. */
export function bodyTable(
  columns: ListControl[],
  rows: FieldInfo[][],
  draw: (info: FieldInfo) => unknown,
  chosen: string | undefined,
  choose: (name: string) => void,
): unknown {
  const free = rows.flat().filter(({ lock }) => !lock);
  const current = free.find(({ name }) => name === chosen) ?? free[0];
  const heading = ({ label, unit, help }: Control) =>
    html`<th scope="col" title=${help}>${label} <span>${unit && `(${unit})`}</span></th>`;
  const cell = (each: FieldInfo) => html`<td @focusin=${() => choose(each.name)}>
    ${draw({ ...each, cell: { tabIndex: each === current ? 0 : -1 } })}</td>`;
  const below =
    current?.input.kind === "number" &&
    html`<label class="labelled muted">${current.label}${slider(current, current.input)}</label>`;
  return html`
    <div class="bodies">
      <div class="scroller" tabindex="-1">
        <table @keydown=${moveFocus}>
          <thead><tr><th scope="col">${columns[0]?.input.thing}</th>${columns.map(heading)}</tr></thead>
          <tbody>${rows.map((row, index) => html`<tr><th scope="row">${index + 1}</th>${row.map(cell)}</tr>`)}</tbody>
        </table>
      </div>
      ${rows.flat().map(({ field }) => field.alert(true))}
      ${below || nothing}
    </div>`;
}

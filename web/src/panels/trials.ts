// The Trials panel: record, sweep or type, and read the table and its graph.

import { html, nothing } from "lit-html";
import { cache } from "lit-html/directives/cache.js";
import { live } from "lit-html/directives/live.js";
import type { ColumnView, Command, Result } from "../lab/protocol";
import { view } from "../lab/view";
import { reasonIn } from "../language/reasons";
import { csvSaver } from "../parts/csv";
import { columnForm, sweepForm } from "../trials/forms";
import { buildGraph, graphMenus } from "../trials/graph";
import { showTable } from "../trials/table";
import { showDialog } from "../ui/dialog";
import { el } from "../ui/dom";
import { sentence } from "../ui/format";
import { onEnter } from "../ui/keys";
import { button, checklist, type Option, valueFrom } from "../ui/widgets";
import type { Panel, Workbench } from "./panel";

export function trialsPanel(bench: Workbench): Panel {
  const { client } = bench;
  const element = el("div", { class: "trials" });
  const toolbar = el("div", { class: "row trial-tools" });
  const focus = (selector: string) => element.querySelector<HTMLElement>(selector)?.focus();
  const focusSweep = () => toolbar.querySelector<HTMLElement>("[aria-expanded]")?.focus();
  const canRecord = () => client.channels.settings?.assignment?.sweep ?? true;
  const isOpen = { sweep: false, column: false };
  /** The parameter that the sweep's form is for, if the user has chosen one. */
  let swept = "";
  let refusal: unknown;
  /** A screen reader hears how a sweep ended, and not each of its rows. */
  let announced: number | undefined;

  function report(result: Result): boolean {
    refusal = "error" in result ? result : undefined;
    drawToolbar();
    draw();
    return !refusal;
  }
  const submit = (command: Command) => report(client.call(command));

  /** The tool takes a moment to load the first time, and commands keep their order meanwhile. */
  const send = (command: Command) =>
    client.loadTools().then(
      () => client.post(command, { done: report }),
      (error) => report({ kind: "fault", error: reasonIn(client.language, error) }),
    );

  function showForm(form: keyof typeof isOpen, open: boolean): void {
    isOpen[form] = open;
    drawToolbar();
    draw();
    if (form === "sweep") open ? focus(".trial-form select") : focusSweep();
    else focus(open ? "[name=formula]" : ".add-column");
  }

  function forms(hasRows: boolean) {
    const closing = (form: keyof typeof isOpen) => (command: Command) => {
      if (submit(command)) showForm(form, false);
      return !refusal;
    };
    const choose = (name: string) => {
      swept = name;
      draw();
    };
    return html`${cache(isOpen.column && hasRows ? columnForm(client, closing("column")) : nothing)}
      ${cache(isOpen.sweep ? sweepForm(client, swept, choose, closing("sweep")) : nothing)}`;
  }

  const drawToolbar = view(client, toolbar, ["prediction", "sweepOffers"], ({ tr }) => {
    const { prediction = "", sweepOffers } = client.channels;
    const predict = (event: Event) => send({ type: "trials.predict", text: valueFrom(event) });
    const record = () => canRecord() && send({ type: "trials.record" });
    // Translators: a verb: add the present set-up and its results to the table of trials.
    const recordLabel = tr("Record");
    // Translators: a sweep runs a series of trials over a range of one parameter.
    const sweepLabel = tr("Sweep…");
    return html`<input type="text" autocomplete="off" placeholder=${tr("Prediction")} aria-label=${tr("Prediction")}
        .value=${live(prediction.replace(/\n+/g, " "))} @input=${predict} @keydown=${onEnter(record)}>
      ${canRecord() ? button(recordLabel, record, "primary") : nothing}
      <button type="button" aria-expanded=${isOpen.sweep} ?hidden=${sweepOffers?.length === 0}
        @click=${() => showForm("sweep", !isOpen.sweep)}>${sweepLabel}</button>`;
  });

  function progress(done: number, total: number) {
    const { tr } = client.language;
    if (done === total) {
      if (element.querySelector(".trial-progress :focus")) focusSweep();
      return nothing;
    }
    return html`<div class="row trial-progress ${total > 1 ? "" : "single"}">
      <progress aria-label=${tr("Progress of the trials")} max=${total} value=${done}></progress>
      <span class="muted">${tr("Trial {number} of {total}", { number: done + 1, total })}</span>
      ${button(tr("Cancel"), () => client.post({ type: "trials.cancel" }))}
    </div>`;
  }

  function addRow(): void {
    if (submit({ type: "trials.add_row" }) && !typeInLastRow()) showForm("column", true);
  }

  function invitation() {
    const { tr } = client.language;
    const advice = canRecord()
      ? tr("No trials yet. Record adds a row for the present set-up, run from its release.")
      : tr(
          "No trials yet. Take a reading with an instrument from Measure, and press Add to table.",
        );
    return html`<div class="row">
      <p class="muted">${advice}</p>
      ${button(tr("Add a row"), addRow, "first-row")}
    </div>`;
  }

  /** It asks first, since the undo history keeps a long table only until a reload. */
  function clear(): void {
    const { tr } = client.language;
    const agree = () => {
      dialog.close();
      client.ask({ type: "trials.clear" });
      focus(".first-row");
    };
    const question =
      () => html`<div class="row">${button(tr("Remove every trial"), agree, "primary")}
      ${button(tr("Cancel"), () => dialog.close())}</div>`;
    const { dialog } = showDialog(bench, tr("Clear the table"), [], question);
  }

  const { format, save } = csvSaver(bench);
  function actions() {
    const { tr } = client.language;
    const columns = client.channels.trials?.columns ?? [];
    const exportCsv = () =>
      save("trials", (decimalComma) => client.ask({ type: "trials.csv", decimalComma }));
    const list = checklist(
      tr("Show in the table"),
      columns.map(({ name, heading }): Option => [name, heading]),
      columns.filter(({ shown }) => shown).map(({ name }) => name),
      (name, on) => client.ask({ type: "trials.choose", choices: { columns: { [name]: on } } }),
    );
    const removal = ({ name, heading }: ColumnView) =>
      button(tr("Remove the column {heading}", { heading }), () => {
        submit({ type: "trials.remove_column", name });
        focus("summary");
      });
    return html`<div class="row">
      ${button(tr("Trials as CSV"), exportCsv)}${format()}
      ${button(tr("Clear the table"), clear)}
      <details><summary>${tr("Columns")}</summary>${list}
        <div class="row">${columns.filter(({ kind }) => kind === "entered" || kind === "formula").map(removal)}</div></details>
    </div>`;
  }

  const [table, graph] = [el("div", { class: "scroller", tabindex: -1 }), buildGraph(client)];
  const draw = view(client, element, ["trials", "trialProgress", "sweepOffers"], ({ tr, trn }) => {
    const { trials, trialProgress: [done = 0, total = 0, reason] = [] } = client.channels;
    const rows = trials?.ids.length;
    const problem = refusal
      ? reasonIn(client.language, refusal)
      : reason && tr("A trial was left out: {reason}", { reason });
    if (done === total) announced = rows;
    const count = trn(
      "The table has {count} trial.",
      "The table has {count} trials.",
      announced ?? 0,
    );
    return html`<div class="row" ?hidden=${!rows}>
        ${button(tr("Add a row"), addRow)}
        <button type="button" class="add-column" aria-expanded=${isOpen.column}
          @click=${() => showForm("column", !isOpen.column)}>${tr("Add a column…")}</button>
      </div>
      ${forms(Boolean(rows))}${progress(done, total)}
      <p class="problem" role="alert">${problem ? sentence(problem) : nothing}</p>
      <div class="trial-main" ?hidden=${!rows}>${table}${graph}${graphMenus(client)}</div>
      ${trials === null ? html`<p class="muted">${tr("Reading the trials…")}</p>` : nothing}
      ${trials && (rows ? actions() : invitation())}
      <p class="muted">${trials?.constants} ${trials?.notes.join(" ")}</p>
      <p class="unseen" role="status">${announced === undefined ? nothing : count}</p>`;
  });
  const typeInLastRow = showTable(client, table, () => focus(".first-row"), submit);
  client.onChange("scene", () => {
    [refusal, swept] = [undefined, ""];
  });
  const setOpen = (open: boolean) => open && void send({ type: "trials.start" });
  return { element, toolbar, setOpen };
}

// The Trials panel: record, sweep or type, and read the table and its graph.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import type { Command, Result, TrialHeading } from "../lab/protocol";
import { view } from "../lab/view";
import { reasonIn } from "../language/reasons";
import { csvSaver } from "../parts/csv";
import { columnForm } from "../trials/column";
import { buildGraph, graphMenus } from "../trials/plotting";
import { sweepForm } from "../trials/sweep";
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
  let refusal: unknown;
  /** The prediction, until Python has it. */
  let typed: string | undefined;
  /** A screen reader hears how a sweep ended, and not each of its rows. */
  let announced: number | undefined;

  function report(result: Result): void {
    refusal = "error" in result ? result : undefined;
    draw();
  }

  /** The tool takes a moment to load the first time, and commands keep their order meanwhile. */
  const send = (command: Command, done: (result: Result) => void) =>
    client.loadTools().then(
      () => client.post(command, { done }),
      (error) => {
        refusal = error;
        draw();
      },
    );

  function predict(event: Event): void {
    const text = valueFrom(event);
    typed = text;
    void send({ type: "trials.predict", text }, (result) => {
      if (typed === text) typed = undefined;
      report(result);
      drawToolbar();
    });
  }

  function showForm(shown: boolean): void {
    form.hidden = !shown;
    drawToolbar();
    if (shown) focus(".trial-form select");
  }

  const form = sweepForm(client, (result) => {
    report(result);
    if ("error" in result) return;
    showForm(false);
    focusSweep();
  });

  const drawToolbar = view(client, toolbar, ["prediction", "sweepOffers", "canRecord"], () => {
    const { tr } = client.language;
    const { prediction = "", sweepOffers, canRecord = true } = client.channels;
    const record = () => send({ type: "trials.record" }, report);
    // Translators: a verb: add the present set-up and its results to the table of trials.
    const recordLabel = tr("Record");
    // Translators: a sweep runs a series of trials over a range of one parameter.
    const sweepLabel = tr("Sweep…");
    return html`<input type="text" autocomplete="off" placeholder=${tr("Prediction")} aria-label=${tr("Prediction")}
        .value=${live(typed ?? prediction.replace(/\n+/g, " "))} @input=${predict} @keydown=${onEnter(() => canRecord && record())}>
      ${canRecord ? button(recordLabel, record, "primary") : nothing}
      <button type="button" aria-controls=${form.id} aria-expanded=${!form.hidden} ?hidden=${sweepOffers?.length === 0}
        @click=${() => showForm(Boolean(form.hidden))}>${sweepLabel}</button>`;
  });

  function progress() {
    const { tr } = client.language;
    const { done = 0, total = 0 } = client.channels.trialProgress ?? {};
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

  let isAddingColumn = false;
  function showColumnForm(shown: boolean): void {
    isAddingColumn = shown;
    draw();
    focus(shown ? ".trial-form [name=formula]" : ".add-column");
  }
  const newColumn = columnForm(client, (result) => {
    report(result);
    if ("value" in result) showColumnForm(false);
  });

  function addRow(): void {
    report(client.call({ type: "trials.add_row" }));
    if (!refusal && !typeInLastRow()) showColumnForm(true);
  }

  function invitation() {
    const { tr } = client.language;
    const advice = client.channels.canRecord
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
    const removal = ({ name, heading }: TrialHeading) =>
      button(tr("Remove the column {heading}", { heading }), () => {
        report(client.call({ type: "trials.remove_column", name }));
        focus("summary");
      });
    return html`<div class="row">
      ${button(tr("Trials as CSV"), exportCsv)}${format}
      ${button(tr("Clear the table"), clear)}
      <details><summary>${tr("Columns")}</summary>${list}
        <div class="row">${columns.filter((each) => each.removable).map(removal)}</div></details>
    </div>`;
  }

  const [table, graph] = [el("div", { class: "scroller", tabindex: -1 }), buildGraph(client)];
  const draw = view(client, element, ["trials", "trialProgress", "canRecord"], () => {
    const { tr, trn } = client.language;
    const { trials, trialProgress } = client.channels;
    const reason = trialProgress?.problem;
    const problem = refusal
      ? reasonIn(client.language, refusal)
      : reason && tr("A trial was left out: {reason}", { reason });
    if (trialProgress?.done === trialProgress?.total) announced = trials?.count;
    const count = trn(
      "The table has {count} trial.",
      "The table has {count} trials.",
      announced ?? 0,
    );
    return html`<div class="row" ?hidden=${!trials?.count}>
        ${button(tr("Add a row"), addRow)}
        <button type="button" class="add-column" aria-expanded=${isAddingColumn}
          @click=${() => showColumnForm(!isAddingColumn)}>${tr("Add a column…")}</button>
      </div>
      ${isAddingColumn && trials?.count ? newColumn() : nothing}${form}${progress()}
      <p class="trial-problem" role="alert">${problem ? sentence(problem) : nothing}</p>
      <div class="trial-main" ?hidden=${!trials?.count}>${table}${graph}${graphMenus(client)}</div>
      ${trials === null ? html`<p class="muted">${tr("Reading the trials…")}</p>` : nothing}
      ${trials && (trials.count ? actions() : invitation())}
      <p class="muted">${trials?.constants} ${trials?.notes.join(" ")}</p>
      <p class="unseen" role="status">${announced === undefined ? nothing : count}</p>`;
  });
  const typeInLastRow = showTable(client, table, () => focus(".first-row"), report);
  client.onChange("scene", () => report({ value: null }));
  const setOpen = (open: boolean) => open && void send({ type: "trials.start" }, report);
  return { element, toolbar, setOpen };
}

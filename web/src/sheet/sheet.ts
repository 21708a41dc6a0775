// The sheet that a student hands in: a view of the lab book. Its dialog is also what is printed.

import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { live } from "lit-html/directives/live.js";
import { safety, saveBook, saveOwnFile } from "../book/files";
import { nameBox } from "../book/naming";
import { measurementsOnPaper, startMeasurements } from "../panels/data-paper";
import type { Workbench } from "../panels/panel";
import { startTrials, trialsOnPaper } from "../trials/paper";
import { showDialog } from "../ui/dialog";
import { button, valueFrom } from "../ui/widgets";
import { answerBoxes } from "./answer";
import { setupOnPaper } from "./setup";

const part = (name: string, title: string, content: unknown) =>
  content ? html`<div class="sheet-${name}"><h4>${title}</h4>${content}</div>` : nothing;

/** Paper gets a paragraph in place of a box, since that has room for all of the text. */
const written = (text = "") => html`<p class="written">${text}</p>`;

/** `closed` aborts when it closes. A teacher who `isMarking` can read and print, but not type. */
export async function openSheet(
  bench: Workbench,
  closed = new AbortController(),
  isMarking = false,
): Promise<void> {
  const { client } = bench;
  const [setup] = await Promise.all([
    setupOnPaper(bench, () => draw(), closed.signal),
    startTrials(client, closed.signal),
  ]);
  if (bench.app.querySelector(".with-sheet")) return; // it was asked for twice
  if (client.channels.book?.kinds.includes("measurement-use"))
    void startMeasurements(client, closed.signal);
  const name = nameBox(client, () => draw());
  // A name is not typed over, or the next student would take over the book by doing so.
  const isNamed = isMarking || client.channels.book?.owner;
  const conclude = (event: Event) => client.ask({ type: "book.conclude", text: valueFrom(event) });
  function handIn(): void {
    const ending = `${client.channels.scene?.name}-homework`;
    if (client.channels.book?.owner)
      saveOwnFile(bench, client.ask({ type: "homework.hand_in" }), ending);
    else dialog.querySelector("input")?.reportValidity();
  }

  const template = () => {
    const { language, channels } = client;
    const { tr, code } = language;
    const { book, homework, notes, scene, settings } = channels;
    if (!book) return nothing;
    const { question } = settings?.assignment ?? {};
    const { picture, conditions, address } = setup;
    const owner = isNamed
      ? html`<p>${book.owner}</p>`
      : html`${keyed(book.id, name())}${written(book.owner)}`;
    const conclusion = html`<textarea rows="5" class="words" aria-label=${tr("Conclusion")}
      .value=${live(notes?.conclusion ?? "")} @input=${conclude}></textarea>${written(notes?.conclusion)}`;
    const [trials, measured] = [trialsOnPaper(client), measurementsOnPaper(client)];
    // Beside measurements alone, the simulation's values would look like results.
    const simulated = html`
      <div class="sheet-scene row">${picture}${part("setup", tr("Set-up"), conditions())}</div>
      ${part("trials", tr("Trials"), trials ?? tr("No trials have been recorded."))}`;
    const save = settings?.assignment
      ? button(tr("Save the file to hand in"), handIn, "primary")
      : button(tr("Save the lab book"), () => saveBook(bench), "primary");
    // As a `lab` of its own it has the light colours, whatever the page's theme.
    return html`<article class="sheet lab">
        <div class="sheet-head row">
          <div>
            <h3>${settings?.lessonTitle || scene?.title}</h3>
            <p>Contact Lab · ${new Date().toLocaleDateString(code, { dateStyle: "long" })}</p>
          </div>
          ${part("name", tr("Name"), owner)}
        </div>
        ${part("question", tr("Question"), question && html`<p>${question}</p>`)}
        ${part("prediction", tr("Prediction"), notes?.prediction && html`<p>${notes.prediction}</p>`)}
        ${measured && !trials ? nothing : simulated}
        ${part("measurements", tr("Measurements"), measured)}
        ${homework?.quantity ? part("answer", tr("Answer: {quantity}", { quantity: homework.quantity }), answerBoxes(client, homework)) : nothing}
        ${part("conclusion", tr("Conclusion"), conclusion)}
        ${address}
      </article>
      <div class="row">
        ${isMarking ? nothing : save}
        ${button(tr("Print or save as PDF"), () => print())}
        <span class="muted" ?hidden=${isMarking}>${safety(language, book)}</span>
      </div>`;
  };
  const title = client.language.tr("Sheet to hand in");
  const followed = ["book", "homework", "notes", "trials", "dataReports"] as const;
  const look = isMarking ? "with-sheet read-only" : "with-sheet";
  const options = { look, over: isMarking, closed };
  const { dialog, draw } = showDialog(bench, title, [...followed], template, options);
  dialog.querySelector<HTMLElement>(".sheet :is(input, textarea)")?.focus({ preventScroll: true });
}

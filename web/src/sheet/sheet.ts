// The sheet that a student hands in: a view of the lab book. Its dialog is also what is printed.

import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { live } from "lit-html/directives/live.js";
import { saveBook } from "../book/files";
import { nameBox } from "../book/naming";
import { writeLink } from "../lab/link";
import type { AnswerBoxes, Result, SheetSetup } from "../lab/protocol";
import { measurementsOnPaper, startMeasurements } from "../panels/data-paper";
import type { Workbench } from "../panels/panel";
import { startTrials, trialsOnPaper } from "../trials/paper";
import { qrCodes } from "../ui/copying";
import { showDialog } from "../ui/dialog";
import { parseSvg } from "../ui/dom";
import { sentence } from "../ui/format";
import { row } from "../ui/readouts";
import { button, valueFrom } from "../ui/widgets";

const PICTURE = { type: "picture", theme: "light", size: [480, 300] as [number, number] } as const;
/** Characters. A longer address gives a code too fine to scan at the size that it is printed. */
const LONGEST_CODED = 800;
const FOLLOWED = ["book", "answer", "notes", "trials", "dataReports"] as const;

const part = (name: string, title: string, content: unknown) =>
  content ? html`<div class="sheet-${name}"><h4>${title}</h4>${content}</div>` : nothing;

/** Paper gets a paragraph in place of the `boxes`, since that has room for all of the text. */
const field = (boxes: unknown, text = "") =>
  html`${boxes ? html`<div class="boxes">${boxes}</div>` : nothing}<p class="written">${text}</p>`;

/** `closed` aborts when it closes. A teacher who `isMarking` can read and print, but not type. */
export async function openSheet(
  bench: Workbench,
  closed = new AbortController(),
  isMarking = false,
) {
  const { client, languages, pageAddress } = bench;
  const [qrCode] = await Promise.all([qrCodes(LONGEST_CODED), startTrials(client, closed.signal)]);
  if (bench.app.querySelector(".with-sheet")) return; // it was asked for twice
  const { language, channels } = client;
  const { tr } = language;
  if (channels.book?.kinds.includes("measurement-use"))
    void startMeasurements(client, closed.signal);

  let [conditions, link, text] = client.ask({ type: "book.sheet" }) as SheetSetup;
  const svg = client.ask({ ...PICTURE, text });
  const picture = svg && parseSvg(svg);
  // In a PDF, a link to the printed page's own address would be taken for one within the PDF.
  const address = pageAddress + (pageAddress.includes("?") ? "&" : "?");
  const href = address + writeLink({ ...link, page: { paused: "1", ...languages.linkKey } });
  const code = qrCode(language, href);
  const done = (result: Result) => {
    if ("value" in result) [conditions] = result.value as SheetSetup;
    draw();
  };
  // Trials may still be coming in.
  const update = () => client.post({ type: "book.sheet" }, { done });
  const setup = () => html`${guard([channels.book?.contents], update)}
    <dl>${conditions.map((each) => row(...each))}</dl>
    <div class="link-back spread"><a href=${href} target="_blank">${tr("Reopen this set-up")}</a>${code}</div>`;

  function answer([quantity, unit, typed, reading, problem]: AnswerBoxes) {
    const texts = { value: typed[0], uncertainty: typed[1] };
    const box = (name: keyof typeof texts, label: string) =>
      html`<input type="text" autocomplete="off" ?required=${name === "value"} aria-label=${label} .value=${live(texts[name])}
        @input=${(event: Event) => client.ask({ type: "homework.answer", ...texts, [name]: valueFrom(event) })}>`;
    const remark = reading && tr("Read as {answer}.", { answer: reading });
    const boxes = html`<div class="row">${box("value", quantity)} ± ${box("uncertainty", tr("Uncertainty"))} ${unit}</div>
      <p role="status" class=${problem ? "problem" : "muted"}>${problem ? sentence(problem) : remark}</p>`;
    const content = field(!isMarking && boxes, reading || typed.filter(Boolean).join(" ± "));
    return part("answer", tr("Answer: {quantity}", { quantity }), content);
  }

  const name = nameBox(client, () => draw());
  // A name is not typed over, or the next student would take over the book by doing so.
  const isNamed = isMarking || channels.book?.owner;
  const conclude = (event: Event) => client.ask({ type: "book.conclude", text: valueFrom(event) });
  function handIn(): void {
    if (channels.book?.owner) saveBook(bench, "homework.hand_in");
    // It points at a missing name or answer. Work with no answer can still be handed in.
    dialog.querySelector<HTMLInputElement>("input:invalid")?.reportValidity();
  }

  const template = () => {
    const { book, notes, scene, settings } = channels;
    const { question } = settings?.assignment ?? {};
    const conclusion = html`<textarea rows="5" aria-label=${tr("Conclusion")}
      .value=${live(notes?.conclusion ?? "")} @input=${conclude}></textarea>`;
    const [trials, measured] = [trialsOnPaper(client), measurementsOnPaper(client)];
    // Beside measurements alone, the simulation's values would look like results.
    const simulated = html`
      <div class="sheet-scene row">${picture}${part("setup", tr("Set-up"), setup())}</div>
      ${part("trials", tr("Trials"), trials ?? tr("No trials have been recorded."))}`;
    const save = settings?.assignment
      ? button(tr("Save the file to hand in"), handIn, "primary")
      : button(tr("Save the lab book"), () => saveBook(bench), "primary");
    // As a `lab` of its own it has the light colours, whatever the page's theme.
    return html`<article class="sheet lab">
        <div class="sheet-head row">
          <div>
            <h3>${settings?.lessonTitle || scene?.title}</h3>
            <p class="muted">Contact Lab · ${new Date().toLocaleDateString(language.code, { dateStyle: "long" })}</p>
          </div>
          ${part("name", tr("Name"), field(!isNamed && name(), book?.owner))}
        </div>
        ${part("question", tr("Question"), question && html`<p>${question}</p>`)}
        ${part("prediction", tr("Prediction"), notes?.prediction && html`<p>${notes.prediction}</p>`)}
        ${measured && !trials ? nothing : simulated}
        ${part("measurements", tr("Measurements"), measured)}
        ${channels.answer && answer(channels.answer)}
        ${part("conclusion", tr("Conclusion"), field(!isMarking && conclusion, notes?.conclusion))}
        <p class="muted"><small>${href}</small></p>
      </article>
      <div class="row">
        ${isMarking ? nothing : save}
        ${button(tr("Print or save as PDF"), () => print())}
        <span class="muted" ?hidden=${isMarking}>${book?.safety}</span>
      </div>`;
  };
  const options = { look: "with-sheet", over: isMarking, closed };
  const { dialog, draw } = showDialog(
    bench,
    tr("Sheet to hand in"),
    [...FOLLOWED],
    template,
    options,
  );
  dialog.querySelector<HTMLElement>(".sheet :is(input, textarea)")?.focus({ preventScroll: true });
}

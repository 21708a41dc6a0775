// The Data panel: the book's measurements, and what Python says the present scene can do with them.

import { html, nothing } from "lit-html";
import { figureCards } from "../charts/figures";
import type { Command, DataPanelView } from "../lab/protocol";
import { view } from "../lab/view";
import { reasonIn } from "../language/reasons";
import type * as Recordings from "../lazy/recordings";
import { csvSaver } from "../parts/csv";
import { analyse, askOrThrow } from "../recordings/asking";
import { isRecording } from "../recordings/kinds";
import { painted } from "../runtime/painted";
import { importBundle } from "../runtime/payloads";
import { el } from "../ui/dom";
import { chooseFile } from "../ui/files";
import { button, type Option, select, valueFrom } from "../ui/widgets";
import { control } from "./data-control";
import { findingsList } from "./data-paper";
import type { Panel, Workbench } from "./panel";

export function dataPanel(bench: Workbench): Panel {
  const { client } = bench;
  const element = el("div", { class: "data" });
  const csv = csvSaver(bench);
  let recorder: Recordings.Recorder | undefined;
  let queue = Promise.resolve();
  let jobs = 0;
  let refusal = "";

  /** Jobs run in the order of asking. If one is refused, the panel shows what it did before. */
  function work(job: () => unknown, name?: string): void {
    jobs++;
    refusal = "";
    draw();
    queue = queue.then(async () => {
      let reason = "";
      try {
        await Promise.all([client.loadNumpy(), painted()]);
        await job();
      } catch (error) {
        // A fault is not the file's, and the lab shows it as one.
        if (Object(error).cause !== "fault") reason = reasonIn(client.language, error);
      }
      await analyse(client);
      const { tr } = client.language;
      if (reason) refusal = name ? tr("{name} was not read. {reason}", { name, reason }) : reason;
      jobs--;
      draw();
      element.querySelector(".data-problem:not(:empty)")?.scrollIntoView({ block: "nearest" });
    });
  }
  const send = (command: Command) => work(() => askOrThrow(client, command));

  async function loadRecorder(): Promise<Recordings.Recorder> {
    const bundle = await importBundle<typeof Recordings>("recordings");
    recorder ??= bundle.recorder(bench, work);
    draw();
    return recorder;
  }

  function receive(content: File | string): void {
    recorder?.cancel();
    const isPasted = typeof content === "string";
    const file = isPasted ? new File([content], client.language.tr("Pasted table")) : content;
    work(async () => {
      if (isRecording(file)) return (await loadRecorder()).open(file);
      askOrThrow(client, { type: "recording.check", medium: "table", size: file.size });
      const bytes = new Uint8Array(await file.arrayBuffer());
      askOrThrow(client, { type: "data.open", name: file.name, bytes });
    }, file.name);
  }

  function paste(event: ClipboardEvent): void {
    event.preventDefault();
    const content = event.clipboardData?.getData("text/plain") || event.clipboardData?.files[0];
    if (content) receive(content);
  }

  /** For a button that goes when it is pressed, and would take the keyboard's focus with it. */
  const leaving = (action: () => void) => () => {
    element.querySelector("button")?.focus();
    action();
  };

  function buttons(items: Option[], press: (id: string) => void) {
    const each = ([id, label]: Option, index: number) =>
      button(label, () => press(id), index === items.length - 1 ? "primary" : undefined);
    return html`<span class="row" ?hidden=${!items.length}>${items.map(each)}</span>`;
  }

  // A choice does not wait in the queue: Python's work starts again from it.
  const choose = (name: string, value: string) => client.ask({ type: "data.choose", name, value });

  function examples() {
    const { tr } = client.language;
    const recorded = (isVideo: boolean) =>
      leaving(() => work(async () => (await loadRecorder()).example(isVideo)));
    const table = leaving(() => send({ type: "data.example" }));
    return [
      button(tr("Try an example"), table),
      button(tr("Example video"), recorded(true)),
      button(tr("Example sound"), recorded(false)),
    ];
  }

  function measurementMenu({ measurements, shownName: shown }: DataPanelView) {
    const { tr } = client.language;
    const options = [...measurements];
    if (!shown) options.unshift(["", tr("Choose a measurement…")]);
    const show = (name: string) => client.ask({ type: "data.show", name });
    return options.length > 1 ? select(options, shown, show, tr("Measurement")) : nothing;
  }

  function saveCsv(): void {
    csv.save("fit", (decimalComma) => askOrThrow(client, { type: "data.csv", decimalComma }));
  }

  function contents(data: DataPanelView) {
    const { tr } = client.language;
    const visit = (scene: string) => leaving(() => client.post({ type: "scene", scene }))();
    return html`<div class="data-invitation" ?hidden=${Boolean(data.shownName) && !data.elsewhere.length}>
        <p>${data.purpose}</p>
        <p class="muted">${data.advice}</p>
        ${buttons(data.elsewhere, visit)}
      </div>
      <div class="data-fields" ?hidden=${!data.fields.length}>${data.fields.map((each) => control(each, choose))}</div>
      <div class="data-body cards">
        <div class="data-results" aria-live="polite">
          ${findingsList(data.findings, data.notes)}
          ${data.hasCsv ? html`<div class="row">${button(tr("Results as CSV"), () => work(saveCsv))}${csv.format()}</div>` : nothing}
        </div>
        ${figureCards(bench, client.channels.dataFigures)}
      </div>`;
  }

  const draw = view(client, element, ["data", "dataFigures"], () => {
    const { tr } = client.language;
    const { data } = client.channels;
    const isBusy = jobs > 0 || data?.pending;
    element.ariaBusy = isBusy ? "true" : null;
    // A phone has no paste shortcut, and needs a box to hold a finger on.
    return html`<div class="row">
        ${button(tr("Choose a file…"), () => chooseFile("", receive))}
        <textarea rows="1" placeholder=${tr("Paste here")} aria-label=${tr("Paste a table")} @paste=${paste}
          @change=${(event: Event) => valueFrom(event).trim() && receive(valueFrom(event))}></textarea>
        ${data && !data.shownName && !data.elsewhere.length ? examples() : nothing}
        ${data && measurementMenu(data)}
        ${
          data?.shownName
            ? button(
                tr("Remove"),
                leaving(() => send({ type: "data.remove" })),
              )
            : nothing
        }
        <span class="muted data-source" role="status">${isBusy ? tr("Working…") : data?.source}</span>
        ${buttons(data?.actions ?? [], (action) => send({ type: "data.act", action }))}
      </div>
      <p class="data-problem" role="alert">${refusal || data?.problem || nothing}</p>
      ${recorder?.element}${data && contents(data)}`;
  });

  client.on("data", ({ pending }) => {
    refusal = "";
    if (!recorder && client.channels.recording) work(loadRecorder);
    else if (pending && !jobs) work(() => {});
  });
  send({ type: "data.prepare" }); // starts the tool, which then describes itself
  return { element, receive };
}

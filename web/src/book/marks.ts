// The dialog in which a teacher marks the files of a class.

import { html } from "lit-html";
import type { AnswerTo } from "../lab/client";
import type { SetupLink } from "../lab/protocol";
import { observed } from "../lab/view";
import type { Workbench } from "../panels/panel";
import { csvSaver } from "../parts/csv";
import { openSheet } from "../sheet/sheet";
import { showDialog } from "../ui/dialog";
import { chooseFile } from "../ui/files";
import { button, labelled, scroller, table, valueFrom } from "../ui/widgets";
import { bytesOf, JSON_FILES, OPENING_SECONDS } from "./files";

type Marks = AnswerTo<"marks.table">;

/** A student's file opens in a lab of its own, which stores nothing. */
async function showSheet(bench: Workbench, file: File, link: SetupLink): Promise<void> {
  const bytes = await bytesOf(file);
  const closed = new AbortController();
  const client = bench.client.another(closed.signal);
  const opened = client.call({ type: "book.open_file", bytes }, OPENING_SECONDS);
  if ("error" in opened) return closed.abort();
  client.ask({ type: "open_link", ...link });
  await openSheet({ ...bench, client }, closed, true);
}

export async function openMarks(bench: Workbench, subject: string, first: File[] = []) {
  const { client } = bench;
  await client.loadTools();
  const { tr } = client.language;
  const csv = csvSaver(bench);
  const files: File[] = [];
  const [, title, contents] = client.channels.book?.lessons.find(([id]) => id === subject) ?? [];
  const link = client.ask({ type: "marks.begin", subject });
  const state = observed({ done: 0, lookedUp: "", marks: undefined as Marks | undefined }, () =>
    draw(),
  );

  /** Reading each file lets the page draw its progress. */
  async function add(added: File[]): Promise<void> {
    const key = ({ name, size, lastModified }: File) => [name, size, lastModified].join();
    const known = new Set(files.map(key));
    const fresh = added.filter((each) => !known.has(key(each)));
    const isBusy = state.done < files.length;
    files.push(...fresh.sort((one, other) => one.name.localeCompare(other.name)));
    if (isBusy || !fresh.length) return;
    for (let file = files[state.done]; file; file = files[++state.done]) {
      const bytes = await bytesOf(file);
      if (!dialog.open) return;
      client.call({ type: "marks.add", file: file.name, bytes }, OPENING_SECONDS);
    }
    state.marks = client.ask({ type: "marks.table" });
  }

  function row([[name, ...rest], hasSheet]: [string[], boolean], index: number) {
    const open = () => link && void showSheet(bench, files[index] as File, link);
    const cells = rest.map((each) => html`<div>${each}</div>`);
    return [hasSheet ? button(name, open, "quiet") : name, ...cells];
  }
  const choose = () => chooseFile(JSON_FILES, (...chosen) => void add(chosen), true);
  const lookUp = (event: Event) =>
    (state.lookedUp = client.ask({ type: "marks.look_up", name: valueFrom(event) }) ?? "");
  const save = () =>
    csv.save("marks", (decimalComma) => client.ask({ type: "marks.csv", decimalComma }));
  const results = ([summary, headings, rows]: Marks) => html`
    <p role="status">${summary}</p>
    ${scroller(tr("Marks"), table(headings, rows.map(row)))}
    <div class="row">
      ${button(tr("Save as CSV"), save, "primary")}${csv.format()}${button(tr("Clear the table"), () => void openMarks(bench, subject), "quiet")}
    </div>`;

  const template = () => html`
    <p><strong>${title}</strong> <span class="muted">${contents}</span></p>
    <div class="row">
      ${button(tr("Choose files…"), choose, state.marks ? undefined : "primary")}
      <span class="muted">${tr("Or drop your students’ files here. They do not go into your lab book.")}</span>
      <progress ?hidden=${state.done === files.length} aria-label=${tr("Marks")} max=${files.length} value=${state.done}></progress>
    </div>
    ${state.marks && results(state.marks)}
    <div class="row">
      ${labelled(tr("Own value for the name on a printed sheet"), html`<input type="text" @input=${lookUp}>`)}
      <output>${state.lookedUp}</output>
    </div>`;
  const { dialog, draw } = showDialog(bench, tr("Marks"), [], template, { look: "marks worded" });
  dialog.addEventListener("drop", (event) => {
    event.preventDefault();
    void add([...(event.dataTransfer?.files ?? [])]);
  });
  await add(first);
}

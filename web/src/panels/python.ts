// "Python": an editor, and what its script prints and plots. Only Run and Ctrl+Enter run code.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { view } from "../lab/view";
import { reasonIn, WordedError, type Words } from "../language/reasons";
import type * as Editing from "../lazy/editor";
import { importBundle } from "../runtime/payloads";
import { el, newId } from "../ui/dom";
import { chooseFile, download } from "../ui/files";
import { sentence } from "../ui/format";
import { button, labelled, type Option, select, valueFrom } from "../ui/widgets";
import type { Panel, Workbench } from "./panel";
import { showResults } from "./python-results";
import { ScriptRunner } from "./python-runner";

const LIMITS: Option[] = [
  ["3", "3 s"],
  ["15", "15 s"],
  ["60", "1 min"],
  ["600", "10 min"],
];
const LARGEST_FILE = 200_000; // bytes; Python takes as many characters

export function pythonPanel(bench: Workbench): Panel {
  const { client } = bench;
  const element = el("div", { class: "python" });
  const loaded = new AbortController();
  let words: Words = ({ tr }) => tr("Loading the editor and numpy…");
  const waiting = () => html`<p class="muted" role="status">${words(client.language)}</p>`;
  const draw = view(client, element, [], waiting, loaded.signal);
  Promise.all([importBundle<typeof Editing>("editor"), client.loadNumpy()]).then(
    ([editing]) => {
      loaded.abort();
      if (!bench.signal.aborted) showEditor(bench, element, editing);
    },
    (error) => {
      words = ({ tr }) =>
        tr("The panel could not load. {reason}", { reason: reasonIn(client.language, error) });
      draw();
    },
  );
  return { element };
}

async function openScript({ client, notices }: Workbench, file: File): Promise<void> {
  const { name } = file;
  try {
    if (file.size > LARGEST_FILE) {
      throw new WordedError(({ tr, grouped }) =>
        tr("a script can be at most {limit} bytes", { limit: grouped(LARGEST_FILE) }),
      );
    }
    const bytes = new Uint8Array(await file.arrayBuffer());
    const result = client.call({ type: "python.open", name, bytes });
    if ("error" in result) throw result;
  } catch (error) {
    const { tr } = client.language;
    const reason = reasonIn(client.language, error);
    notices.show(sentence(tr("{name} was not opened: {reason}", { name, reason })));
  }
}

function showEditor(bench: Workbench, element: HTMLElement, { Editor }: typeof Editing): void {
  const { client, notices, signal } = bench;
  const [code, keysId] = [el("div", { class: "code" }), newId()];
  const editor = new Editor({
    parent: code,
    describedBy: keysId,
    language: () => client.language,
    signal,
    onEdit: (text) => client.post({ type: "python.write", text }, { merge: "python.write" }),
  });
  client.on("scripts", ({ bookId, name, source }) => editor.show(bookId, name, source));
  client.ask({ type: "python.start" });
  const runner = new ScriptRunner(client, () => draw());
  const results = showResults(bench, editor, runner);
  const focus = (selector: string) => element.querySelector<HTMLElement>(selector)?.focus();
  let limit = "15";

  async function run(asked: Event): Promise<void> {
    if (!runner.accepts(asked)) return;
    notices.clear();
    client.saveNow(); // the script may hang or crash Python
    await runner.run(editor.text, Number(limit));
    results.element.scrollIntoView({ block: "nearest" });
    results.markFailure(); // the same failure is not sent twice, though an edit has removed its mark
  }

  function discard(): void {
    client.ask({ type: "python.discard" });
    focus(".bring-back");
  }

  function bringBack(): void {
    client.ask({ type: "python.bring_back" });
    focus("select"); // the button may have gone
  }

  const draw = view(client, element, ["scripts"], ({ tr, trc, decimals }, { scripts }) => {
    if (!scripts) return nothing;
    const { name, lastDiscarded } = scripts;
    const option = ([value, title]: Option) =>
      html`<option value=${value} .selected=${live(value === name)}>${title}</option>`;
    const choose = (event: Event) => client.ask({ type: "python.choose", name: valueFrom(event) });
    const open = () => chooseFile(".py,text/plain", (file) => void openScript(bench, file));
    const save = () => download(bench, name, new Blob([editor.text], { type: "text/x-python" }));
    const limits = select([...LIMITS, ["3600", tr("1 hour")]], limit, (chosen) => {
      limit = chosen;
    });
    element.classList.toggle("running", runner.running);
    // Two buttons, so that a click that comes too late to stop one run cannot start another. They
    // are not `disabled`, which would drop the focus. The clock is apart from the status, so that a
    // screen reader is not told every tenth of a second.
    return html`<div class="row">
        <button type="button" class="primary run" aria-disabled=${runner.running} @click=${run}>${trc("verb", "Run")}</button>
        <button type="button" aria-disabled=${!runner.running} @click=${() => runner.stop()}>${tr("Stop")}</button>
        <select aria-label=${tr("Script")} @change=${choose}>
          ${scripts.menu.map(([heading, options]) => html`<optgroup label=${heading}>${options.map(option)}</optgroup>`)}
        </select>
        ${button(tr("Open…"), open)}${button(tr("Save"), save)}
        ${scripts.discard && button(scripts.discard, discard, "quiet")}
        ${lastDiscarded && button(tr("Bring back {name}", { name: lastDiscarded }), bringBack, "quiet bring-back")}
        ${labelled(tr("Time limit"), limits)}
      </div>
      ${code}${results.element}
      <p class="muted keys"><span id=${keysId}>${tr("Ctrl+Enter runs. Esc, then Tab, leaves the editor.")}</span>
        <span role="status">${scripts.remark}</span></p>
      <p class="muted progress row"><span role="status">${runner.status?.(client.language)}</span>
        <span aria-hidden="true">${runner.running ? `${decimals(runner.seconds, 1)} s` : ""}</span></p>`;
  });

  element.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    if (!event.repeat) void run(event);
  });
  const takeDrop = (event: DragEvent) => {
    const [file] = event.dataTransfer?.files ?? [];
    if (!file || !/\.py$/i.test(file.name)) return;
    event.preventDefault();
    event.stopPropagation();
    void openScript(bench, file);
  };
  // Caught on the way down, before the editor can insert the file into another script.
  element.addEventListener("drop", takeDrop, { capture: true });
}

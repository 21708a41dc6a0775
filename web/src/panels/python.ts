// "Python": an editor, and what its script prints and plots. Only Run and Ctrl+Enter run code.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import type { Failure } from "../lab/protocol";
import { view } from "../lab/view";
import { reasonIn, type Words } from "../language/reasons";
import type * as Editing from "../lazy/editor";
import { importBundle } from "../runtime/payloads";
import { el, newId } from "../ui/dom";
import { chooseFile, download } from "../ui/files";
import { sentence } from "../ui/format";
import { button, labelled, type Option, select, valueFrom } from "../ui/widgets";
import type { Panel, Workbench } from "./panel";
import { showResults } from "./python-results";
import { runScript } from "./python-runner";

const LIMITS = Object.entries({ 3: "3 s", 15: "15 s", 60: "1 min", 600: "10 min" });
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
  const { tr, grouped } = client.language;
  try {
    if (file.size > LARGEST_FILE)
      throw tr("a script can be at most {limit} bytes", { limit: grouped(LARGEST_FILE) });
    const bytes = new Uint8Array(await file.arrayBuffer());
    const result = client.call({ type: "python.open", name, bytes });
    if ("error" in result) throw result;
  } catch (error) {
    const reason = reasonIn(client.language, error);
    notices.show(sentence(tr("{name} was not opened: {reason}", { name, reason })));
  }
}

function showEditor(bench: Workbench, element: HTMLElement, editing: typeof Editing): void {
  const { client, notices } = bench;
  const [code, keysId] = [el("div", { class: "code" }), newId()];
  const editor = editing.buildEditor(bench, code, keysId);
  client.ask({ type: "python.start" });
  const results = showResults(bench, editor);
  let limit = "15";
  /** While a script runs, this stops it. */
  let running: AbortController | undefined;
  let unfinished: Failure | undefined;
  let endedAt = 0;

  async function run(asked: Event): Promise<void> {
    // Input made while a script held the page is delivered only after that script has ended.
    if (running || asked.timeStamp < endedAt) return;
    notices.clear();
    client.saveNow(); // the script may hang or crash Python
    running = new AbortController();
    draw();
    unfinished = await runScript(bench, editor.text(), Number(limit), running.signal);
    [running, endedAt] = [undefined, performance.now()];
    draw();
    results.scrollIntoView({ block: "nearest" });
    // The same failure is not sent twice, though an edit has removed its mark.
    editor.mark(client.channels.scriptFailure?.[2]);
  }

  function status() {
    const { tr } = client.language;
    if (running || !unfinished) return running ? tr("Running…") : client.channels.scriptStatus;
    let reason = reasonIn(client.language, unfinished);
    if (unfinished.kind !== "input")
      reason = tr("{reason}. Save the script, and reload", { reason });
    return sentence(tr("Not finished: {reason}", { reason }));
  }

  /** The button that was pressed may have gone, so the focus moves on to `next`. */
  const change = (type: "python.discard" | "python.bring_back", next: string) => () => {
    client.ask({ type });
    element.querySelector<HTMLElement>(next)?.focus();
  };

  const draw = view(client, element, ["scripts", "scriptStatus", "scriptSeconds"], (language) => {
    const { tr, trc, decimals } = language;
    const { scripts, scriptSeconds = 0 } = client.channels;
    if (!scripts) return nothing;
    const { name, lastDiscarded } = scripts;
    const option = ([value, title]: Option) =>
      html`<option value=${value} .selected=${live(value === name)}>${title}</option>`;
    const choose = (event: Event) => client.ask({ type: "python.choose", name: valueFrom(event) });
    const open = () => chooseFile(".py,text/plain", (file) => void openScript(bench, file));
    const save = () => download(bench, name, new Blob([editor.text()], { type: "text/x-python" }));
    const limits = select([...LIMITS, ["3600", tr("1 hour")]], limit, (chosen) => {
      limit = chosen;
    });
    element.classList.toggle("running", Boolean(running));
    // Two buttons, so that a click that comes too late to stop one run cannot start another. They
    // are not `disabled`, which would drop the focus. The clock is apart from the status, so that a
    // screen reader is not told every tenth of a second.
    return html`<div class="row">
        <button type="button" class="primary run" aria-disabled=${Boolean(running)} @click=${run}>${trc("verb", "Run")}</button>
        <button type="button" aria-disabled=${!running} @click=${() => running?.abort()}>${tr("Stop")}</button>
        <select aria-label=${tr("Script")} @change=${choose}>
          ${scripts.menu.map(([heading, options]) => html`<optgroup label=${heading}>${options.map(option)}</optgroup>`)}
        </select>
        ${button(tr("Open…"), open)}${button(tr("Save"), save)}
        ${scripts.discard && button(scripts.discard, change("python.discard", ".bring-back"), "quiet")}
        ${lastDiscarded && button(tr("Bring back {name}", { name: lastDiscarded }), change("python.bring_back", "select"), "quiet bring-back")}
        ${labelled(tr("Time limit"), limits)}
      </div>
      ${code}${results}
      <p class="muted keys"><span id=${keysId}>${tr("Ctrl+Enter runs. Esc, then Tab, leaves the editor.")}</span>
        <span class="problem" role="status">${scripts.remark}</span></p>
      <p class="muted progress row"><span role="status">${status()}</span>
        <span aria-hidden="true">${running ? `${decimals(scriptSeconds, 1)} s` : ""}</span></p>`;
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

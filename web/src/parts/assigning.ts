// The dialog in which a teacher sets a lesson, previews it and hands it out.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { openMarks } from "../book/marks";
import type { Named } from "../lab/client";
import { namesIn, writeLink } from "../lab/link";
import type { LessonForm, LessonValue, SetupLink } from "../lab/protocol";
import { problemIn } from "../language/reasons";
import type { Workbench } from "../panels/panel";
import { copyable, localAddressRemark, qrCodes } from "../ui/copying";
import { showDialog } from "../ui/dialog";
import { download, downloadJson } from "../ui/files";
import { button, checkbox, labelled, scroller, select, table, valueFrom } from "../ui/widgets";
import { extraControls } from "./sidebar";

/** Characters. A longer address gives a code too fine to scan from a screen. */
const LONGEST_CODED = 2000;

export type LessonCommand =
  Named<`lesson.${"edit" | "from_present" | "from_link" | "from_file" | "change" | "set" | "hand_out"}`>;

export async function openLessonEditor(bench: Workbench, first: LessonCommand): Promise<void> {
  const { app, client, languages, pageAddress } = bench;
  const [qrCode] = await Promise.all([qrCodes(LONGEST_CODED), client.loadTools()]);
  let form = client.ask(first) as LessonForm;
  if (!form) return app.querySelector("dialog")?.close(); // so that the refusal can be read
  const { language } = client;
  const { tr, trc, plain } = language;
  const [, { question }] = form;
  /** The question's box keeps a text that was refused, so its problem outlasts other changes. */
  const problems = { question: "", other: "" };

  function send(command: LessonCommand, part: keyof typeof problems = "other"): void {
    const result = client.call(command);
    problems[part] = problemIn(language, result);
    if ("value" in result) form = result.value;
    draw();
  }
  const change = (keys: Record<string, string>) => send({ type: "lesson.change", keys });
  const write = (event: Event) =>
    send({ type: "lesson.change", keys: { question: valueFrom(event) } }, "question");
  const closeWith = (type: "lesson.preview" | "lesson.delete") => () => {
    dialog.close();
    client.ask({ type });
  };

  function shownBox(controls: string[], name: string, label: string) {
    const others = controls.filter((each) => each !== name);
    const show = (on: boolean) => change({ controls: (on ? [...others, name] : others).join() });
    return html`<label><span class="unseen">${tr("Show {label}", { label })}</span>${checkbox(controls.includes(name), show)}</label>`;
  }

  function valueRow([name, label, status, numbers, words]: LessonValue) {
    const statuses: [typeof status, string][] = [
      ["free", trc("value", "free")],
      ["locked", trc("value", "locked")],
      ["hidden", trc("value", "hidden")],
    ];
    if (numbers.length) statuses.push(["varied", tr("own for each student")]);
    const choose = (to: string) => send({ type: "lesson.set", name, status: to as typeof status });
    const texts = numbers.map((each) => plain(Number(each.toPrecision(12))));
    const ends = [tr("{label}, from", { label }), tr("{label}, to", { label })];
    const box = (text: string, index: number) => {
      const type = (event: Event) => {
        const typed = texts.map((each, place) => (place === index ? valueFrom(event) : each));
        send({ type: "lesson.set", name, status, numbers: typed });
      };
      return html`${index ? " – " : ""}<input type="text" .value=${live(text)} @change=${type}
        aria-label=${status === "varied" ? ends[index] : tr("Value of {label}", { label })}>`;
    };
    return [label, select(statuses, status, choose, label), html`${texts.map(box)} ${words}`];
  }

  function valuesTable(values: LessonValue[], controls?: string[]) {
    const header = ["", tr("For students"), tr("Value")];
    if (!controls) return table(header, values.map(valueRow));
    const rows = values.map((each) => [...valueRow(each), shownBox(controls, each[0], each[1])]);
    for (const [name, label] of extraControls(language)) {
      // The full page always has its measuring tools.
      const full = name === "measure" ? tr("{label} in an embed", { label }) : label;
      rows.push([full, "", "", shownBox(controls, name, full)]);
    }
    return table([...header, tr("Show its control")], rows);
  }

  function percentage(key: string, label: string, most: number) {
    const type = ({ target }: Event) => {
      const box = target as HTMLInputElement;
      if (box.reportValidity()) change({ [key]: `${box.value}%` });
    };
    const percent = String(Number((100 * Number(form[1][key])).toPrecision(12)));
    const box = html`<input type="number" required min="0" max=${most} step="any" .value=${live(percent)} @change=${type}>%`;
    return labelled(label, box);
  }

  function handOut(link: SetupLink) {
    // It waits, so that the prediction comes first.
    const href = pageAddress + writeLink({ ...link, page: { paused: "1", ...languages.linkKey } });
    const code = qrCode(language, href);
    const stem = `${link.scene}-lesson`;
    const saveFile = () => downloadJson(bench, stem, client.ask({ type: "lesson.save" }));
    return html`<h3>${tr("For your students")}</h3>
      ${copyable(language, tr("Link"), tr("Copy link"), href)}
      ${localAddressRemark(language, pageAddress)}
      <div class="row hand-out">
        ${code} ${button(tr("Save as a file"), saveFile)}
        ${code && button(tr("Save the QR code"), () => download(bench, `${stem}.svg`, new Blob([code.outerHTML])))}
      </div>
      <p class="muted">${tr("Only this lab book can change or mark the lesson, so save it as a file too.")}</p>`;
  }
  function handOutNow(): void {
    send({ type: "lesson.hand_out" });
    dialog.querySelector<HTMLElement>("textarea[readonly]")?.focus();
    dialog.scrollTo(0, dialog.scrollHeight);
  }

  const template = () => {
    const [subject, keys, values, answers, remarks, link] = form;
    const controls = keys.controls === "usual" ? undefined : namesIn(keys.controls);
    const featured = values.flatMap(([name, , , , , isFeatured]) => (isFeatured ? name : []));
    const chooseControls = (on: boolean) => change({ controls: on ? featured.join() : "usual" });
    return html`
      <label>${tr("Question")}
        <textarea autofocus rows="5" class="words" aria-invalid=${Boolean(problems.question)}
          .value=${question} @input=${write}></textarea></label>
      <p class="problem" role="alert">${problems.question}</p>
      ${scroller(tr("Values to lock or hide"), valuesTable(values, controls))}
      <p class="problem" role="alert">${problems.other}</p>
      <div class="row">
        ${labelled(
          tr("Students hand in"),
          select([["none", tr("No number")], ...answers], keys.answer ?? "", (answer) =>
            change({ answer }),
          ),
        )}
        ${keys.answer === "none" ? nothing : percentage("tolerance", tr("Tolerance"), 100)}
      </div>
      <label class="labelled">${checkbox(keys.sweep === "1", (on) => change({ sweep: String(on) }))}${tr("Allow sweeps and automatic results")}</label>
      ${percentage("scatter", tr("Releases scatter by"), 20)}
      <label class="labelled" ?hidden=${!subject}>${checkbox(Boolean(controls), chooseControls)}${tr("Show only the controls that I choose")}</label>
      <div role="status">${remarks.map((each) => html`<p class="muted">${each}</p>`)}</div>
      ${link ? handOut(link) : nothing}
      <div class="row" ?hidden=${!subject}>
        ${link ? button(tr("Mark…"), () => void openMarks(bench, subject)) : button(tr("Hand out"), handOutNow, "primary")}
        ${button(tr("Preview"), closeWith("lesson.preview"))}
        ${button(tr("Delete the lesson"), closeWith("lesson.delete"), "quiet")}
      </div>`;
  };
  const look = "assigning";
  const { dialog, draw } = showDialog(bench, tr("Set a lesson"), [], template, { look });
}

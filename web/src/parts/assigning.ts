// The dialog in which a teacher sets a lesson, previews it and hands it out.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { saveBook } from "../book/files";
import { openMarks } from "../book/marks";
import type { Named } from "../lab/client";
import { namesIn, writeLink } from "../lab/link";
import type { LessonForm, LessonValue, SetupLink } from "../lab/protocol";
import { reasonIn } from "../language/reasons";
import type { Workbench } from "../panels/panel";
import { copyable, localAddressRemark, qrCodes } from "../ui/copying";
import { showDialog } from "../ui/dialog";
import { download, downloadJson } from "../ui/files";
import { sentence } from "../ui/format";
import { button, checkbox, checklist, scroller, select, table, valueFrom } from "../ui/widgets";
import { extraControls } from "./sidebar";

/** Characters. A longer address gives a code too fine to scan from a screen. */
const LONGEST_CODED = 2000;

export type LessonCommand =
  Named<`lesson.${"edit" | "from_present" | "from_link" | "from_file" | "change" | "set" | "hand_out"}`>;

export async function openLessonEditor(bench: Workbench, first: LessonCommand): Promise<void> {
  const { client, languages, pageAddress } = bench;
  const [qrCode] = await Promise.all([qrCodes(LONGEST_CODED), client.loadTools()]);
  let form = client.ask(first) as LessonForm;
  if (!form) return;
  const { language } = client;
  const { tr, trc, plain } = language;
  const [, { question }] = form;
  /** The question's box keeps a text that was refused, so its problem outlasts other changes. */
  const problems = { question: "", other: "" };

  function send(command: LessonCommand, part: keyof typeof problems = "other"): void {
    const result = client.call(command);
    problems[part] = "error" in result ? sentence(reasonIn(language, result)) : "";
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

  function controlsList(values: LessonValue[], chosen: string[]) {
    const options = values.map(([name, label]): [string, string] => [name, label]);
    // The full page always has its measuring tools.
    for (const [name, label] of extraControls(language))
      options.push([name, name === "measure" ? tr("{label} in an embed", { label }) : label]);
    const tick = (name: string, on: boolean) =>
      change({ controls: (on ? [...chosen, name] : chosen.filter((n) => n !== name)).join() });
    return html`<details><summary>${tr("Choose the controls")}</summary>${checklist(tr("Controls"), options, chosen, tick)}</details>`;
  }

  function percentage(key: string, label: string, most: number) {
    const type = ({ target }: Event) => {
      const box = target as HTMLInputElement;
      if (box.reportValidity()) change({ [key]: `${box.value}%` });
    };
    const percent = String(Number((100 * Number(form[1][key])).toPrecision(12)));
    return html`<label class="labelled">${label}
      <input type="number" required min="0" max=${most} step="any" .value=${live(percent)} @change=${type}>%</label>`;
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
        ${code} ${button(tr("Save the lesson’s file"), saveFile)}
        ${code && button(tr("Save the QR code"), () => download(bench, `${stem}.svg`, new Blob([code.outerHTML])))}
      </div>
      <p class="row">${tr("Only this lab book can change or mark the lesson, so save it as a file too.")}
        ${button(tr("Save the lab book"), () => saveBook(bench))}</p>`;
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
    const choose = (answer: string) => change({ answer });
    const asked = select([["none", tr("No number")], ...answers], keys.answer ?? "", choose);
    return html`
      <label>${tr("Question")}
        <textarea autofocus rows="5" aria-invalid=${Boolean(problems.question)}
          .value=${question} @input=${write}></textarea></label>
      <p class="problem" role="alert">${problems.question}</p>
      ${scroller(tr("Values to lock or hide"), table(["", tr("For students"), tr("Value")], values.map(valueRow)))}
      <p class="problem" role="alert">${problems.other}</p>
      <div class="row">
        <label class="labelled">${tr("Students hand in")}${asked}</label>
        ${keys.answer === "none" ? nothing : percentage("tolerance", tr("Tolerance"), 100)}
      </div>
      <label class="labelled">${checkbox(keys.sweep === "1", (on) => change({ sweep: String(on) }))}${tr("Allow sweeps and automatic results")}</label>
      ${percentage("scatter", tr("Releases scatter by"), 20)}
      <label class="labelled" ?hidden=${!subject}>${checkbox(Boolean(controls), chooseControls)}${tr("Show only the controls that I choose")}</label>
      ${controls && controlsList(values, controls)}
      <div role="status">${remarks.map((each) => html`<p class="muted">${each}</p>`)}</div>
      ${link ? handOut(link) : nothing}
      <div class="row" ?hidden=${!subject}>
        ${link ? button(tr("Mark…"), () => void openMarks(bench, subject)) : button(tr("Hand out"), handOutNow, "primary")}
        ${button(tr("Preview"), closeWith("lesson.preview"))}
        ${button(tr("Delete the lesson"), closeWith("lesson.delete"), "quiet")}
      </div>`;
  };
  const look = "assigning worded";
  const { dialog, draw } = showDialog(bench, tr("Set a lesson"), [], template, { look });
}

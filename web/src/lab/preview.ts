// What a lab shows until Python answers. The build stores each scene's first frame, which is true
// of its default set-up alone.

import type { Language } from "../language/language";
import { isLesson, isOn, type Link, namesIn } from "./link";
import type { Reply, Settings } from "./protocol";

export function isDefault({ values, page }: Link): boolean {
  return !Object.keys(values).length && page.t === undefined;
}

/** For any other set-up: no picture, no numbers, and in the controls only what the link says. */
export function previewOf(link: Link, previews: Record<string, Reply>): Reply {
  const name = Object.hasOwn(previews, link.scene) ? link.scene : Object.keys(previews)[0];
  const stored = previews[name as string] as Required<Reply>;
  const status = { ...stored.status, playing: !isOn(link.page.paused) };
  if (isDefault(link)) return { ...stored, status };
  const { scene, actions, settings } = stored;
  const given = Object.entries(shownValues(link)).map(([key, text]) => [
    key,
    text && Number.isFinite(Number(text)) ? Number(text) : text,
  ]);
  const unknown = Object.keys(settings.values).map((key) => [key, undefined]);
  const values = Object.fromEntries([...unknown, ...given]);
  return {
    results: [],
    scene,
    status,
    actions,
    settings: {
      ...settings,
      values,
      preset: shownValues(link).preset ?? null,
      takeaway: "",
      assignment: assignmentOf(link),
    },
  };
}

/** Only Python knows all that a hidden value can be told from, so a lesson shows none till then. */
function shownValues({ values }: Link): Link["values"] {
  return isLesson(values) ? {} : values;
}

/** A ready or sealed lesson's question and controls come with Python. */
function assignmentOf({ values }: Link): Settings["assignment"] {
  if (!isLesson(values)) return null;
  const isKnownLater = values.lesson || values.sealed;
  const { question = isKnownLater ? "…" : "", lock, hide } = values;
  const [locked = [], hidden = []] = [lock, hide].map(namesIn);
  const controls = isKnownLater || values.controls ? [] : null;
  const homework = { varied: [], answer: "", tolerance: 0, sweep: true, scatter: 0 };
  return { question, locked, hidden, controls, lesson: "", id: "", ...homework };
}

const LONGEST_VALUE = 40;

/** The set-up in words, to stand in for its picture. */
export function setupWords({ scene }: Reply, { values, page }: Link, language: Language): string {
  if (isLesson(values)) return scene?.title ?? "";
  const { tr, plain } = language;
  const inWords = (text: string) => {
    if (text && Number.isFinite(Number(text))) return plain(Number(text));
    return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
  };
  const { preset, ...given } = values;
  const words = Object.entries({ ...given, ...(page.t && { t: page.t }) }).map(([key, text]) => {
    const label = scene?.controls.find(({ name }) => name === key)?.label;
    return `${label ?? key} = ${inWords(text)}`;
  });
  if (preset) words.unshift(new Map(scene?.presets).get(preset) ?? inWords(preset));
  const list = words.join(language.decimalSign === "," ? "; " : ", ");
  return tr("{scene}: {values}", { scene: scene?.title ?? "", values: list });
}

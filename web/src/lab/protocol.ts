// Generated from physics/lab/ by web/tooling/protocol.py.

export const LARGEST_FILE = 30000000 as const;

export const PAGE_KEYS = ["scene", "controls", "charts", "lang", "student", "embed", "bare", "paused", "reset", "theme", "time_scale", "t"] as const;

export const LESSON_KEYS = ["sealed", "lesson", "question", "lock", "hide", "vary", "answer", "tolerance", "sweep", "scatter"] as const;

export const EMBED_HEIGHTS = {"question": 100, "stage": 360, "bar": 40, "control": 40, "featured": 160, "chart": 270} as const;

export const TALL_CONTROLS = {"presets": 80, "readouts": 200} as const;

/** A button beside the picture. */
export type Action = [id: string, label: string, key: string, enabled: boolean, pressed: boolean | null];

export type Activity = "running" | "resting" | "stopped";

/** `reading` is how the `typed` value and uncertainty were understood. */
export type AnswerBoxes = [quantity: string, unit: string, typed: [string, string], reading: string, problem: string];

/** It is false if it sets nothing. Names are those of parameters and view options. A name may be one body's, as "mass_2" is, so ask `parameters.sets.overlaps` what is hidden. */
export interface Assignment {
  question: string;
  locked: string[];
  hidden: string[];
  controls: string[] | null;
  lesson: string;
  id: string;
  varied: Variation[];
  answer: string;
  tolerance: number;
  sweep: boolean;
  scatter: number;
}

/** `start` and `end` are shares of the scale. Where bars would overlap, each has a `lane` of half the width: the first for what is negative, and the second for what climbs back from it. */
export type Bar = [form: "kinetic" | "spin" | "potential" | "heat", start: number, end: number, lane: "whole" | "first" | "second"];

export interface BookInfo {
  id: string;
  owner: string;
  contents: string;
  safety: string;
  damage: string;
  isInFile: boolean;
  isAtRisk: boolean;
  kinds: string[];
  ownLesson: string;
  subjects: BookPart[];
  lessons: BookPart[];
  others: BookPart[];
}

/** A scene or a lesson of the open book, or another book. One with no `id` cannot be opened. */
export type BookPart = [id: string, title: string, contents: string];

export type Box = [left: number, bottom: number, right: number, top: number];

export interface Channels {
  scene: SceneInfo;
  settings: Settings;
  status: Status;
  timeline: Timeline;
  view: Box;
  scenery: Shape[];
  foreground: Shape[];
  picture: Shape[];
  ghostPicture: Shape[];
  overlay: Shape[];
  handles: Handle[];
  actions: Action[];
  gauges: Gauge[];
  energy: EnergyBars | null;
  readouts: Readout[];
  caption: string;
  description: string;
  hint: string;
  ghost: string | null;
  ledger: Ledger | null;
  figures: Figure[];
  checks: CheckResult[];
  history: HistoryNews;
  ghostHistory: HistoryNews;
  happened: Happening[];
  book: BookInfo;
  bookEdits: number;
  notes: Record<string, string>;
  answer: AnswerBoxes | null;
  keptSetups: [string, string, boolean][];
  data: DataPanelView;
  dataReports: DataReport[];
  dataFigures: Figure[];
  measured: MeasuredPoints | null;
  scripts: ScriptsView;
  scriptSeconds: number;
  scriptStatus: string;
  scriptOutput: string;
  scriptCharts: PlotFigure[];
  scriptFailure: ScriptFailure | null;
  trials: TrialsView | null;
  prediction: string;
  sweepOffers: SweepOffer[];
  trialProgress: [number, number, string];
  measuring: Record<string, string>;
  stopwatch: StopwatchControls | null;
  recording: EditorView | null;
}

export interface CheckResult {
  status: "idle" | "running" | "pass" | "fail";
  findings: ([Finding, number | null, boolean])[];
}

export interface ChoiceInput {
  kind: "choice";
  options: Options;
}

/** `text` has both numbers. The `uncertainty` is 0 without scatter, or null if unknown. */
export type Coefficient = [label: string, text: string, value: number, uncertainty: number | null];

/** It has `cells` if it is `shown`, or is an input that varies, which the sheet must show. */
export interface ColumnView {
  name: string;
  kind: "input" | "prediction" | "result" | "entered" | "formula";
  heading: string;
  shown: boolean;
  plottable: boolean;
  cells: (number | string | null)[];
}

export interface Commands {
  "act"(command: { type: "act"; action: string }): null;
  "chart_pictures"(command: { type: "chart_pictures"; charts: string[] }): string[];
  "check"(command: { type: "check"; index: number }): null;
  "csv"(command: { type: "csv"; table: "samples" | "events"; decimalComma: boolean }): string;
  "drag"(command: { type: "drag"; x: unknown; y: unknown }): null;
  "end_replay"(command: { type: "end_replay" }): null;
  "ghost"(command: { type: "ghost"; keep: boolean }): null;
  "grab"(command: { type: "grab"; handle: string }): null;
  "language"(command: { type: "language"; catalogue?: Uint8Array | null; decimalSign?: string | null }): null;
  "leave_lesson"(command: { type: "leave_lesson" }): null;
  "link"(command: { type: "link" }): SetupLink;
  "nudge"(command: { type: "nudge"; right: number; up: number }): null;
  "open_link"(command: { type: "open_link"; scene: string; values: Record<string, string>; page?: Record<string, string> | null; opening?: boolean; onTop?: boolean; figure?: WrittenLink | null }): null;
  "orbit"(command: { type: "orbit"; right?: number; up?: number; zoom?: number; pointer?: Pointer | null; gesture?: string | null }): null;
  "page_suspended"(command: { type: "page_suspended" }): null;
  "pause"(command: { type: "pause" }): null;
  "picture"(command: { type: "picture"; theme?: "light" | "dark" | null; size?: [number, number] | null; energy?: boolean; text?: string }): string;
  "play"(command: { type: "play" }): null;
  "plot_csv"(command: { type: "plot_csv"; plot: string; decimalComma: boolean }): string;
  "preset"(command: { type: "preset"; preset?: unknown }): null;
  "project"(command: { type: "project"; x?: unknown; y?: unknown }): [number, number];
  "redo"(command: { type: "redo" }): null;
  "release"(command: { type: "release"; mayClick?: boolean }): null;
  "reset"(command: { type: "reset" }): null;
  "restart"(command: { type: "restart" }): null;
  "restore"(command: { type: "restore"; text: string }): null;
  "save"(command: { type: "save" }): string;
  "scene"(command: { type: "scene"; scene?: unknown }): null;
  "seek"(command: { type: "seek"; time?: unknown; ahead?: boolean }): null;
  "select"(command: { type: "select"; handle: string }): null;
  "set"(command: { type: "set"; name?: unknown; value?: unknown; values?: Record<string, unknown> | null; gesture?: string | null }): null;
  "speed"(command: { type: "speed"; scale?: unknown }): null;
  "state"(command: { type: "state" }): LabState;
  "step"(command: { type: "step" }): null;
  "store"(command: { type: "store" }): string;
  "tap"(command: { type: "tap"; x: unknown; y: unknown }): null;
  "thumbnail"(command: { type: "thumbnail"; scene: string; preset?: string; text?: string }): Diagram | null;
  "undo"(command: { type: "undo" }): null;
  "watch"(command: { type: "watch"; on: boolean }): null;
  "book.changes"(command: { type: "book.changes" }): [string[], [string, string, string[]][]];
  "book.conclude"(command: { type: "book.conclude"; text: string }): null;
  "book.join"(command: { type: "book.join"; name: string }): null;
  "book.lesson_of"(command: { type: "book.lesson_of"; bytes: Uint8Array }): string;
  "book.name"(command: { type: "book.name"; name: string }): boolean;
  "book.new"(command: { type: "book.new" }): null;
  "book.open"(command: { type: "book.open"; id: string }): null;
  "book.open_file"(command: { type: "book.open_file"; bytes: Uint8Array }): string;
  "book.remove"(command: { type: "book.remove" }): null;
  "book.save"(command: { type: "book.save" }): string;
  "book.sheet"(command: { type: "book.sheet" }): SheetSetup;
  "book.start"(command: { type: "book.start"; entries: Record<string, string>; tab: string; returning: boolean }): null;
  "book.stored"(command: { type: "book.stored"; refused: string[] }): string;
  "book.student"(command: { type: "book.student"; name: string }): null;
  "book.sync"(command: { type: "book.sync"; entries: Record<string, string | null>; whole: boolean }): null;
  "book.visit"(command: { type: "book.visit"; id: string }): null;
  "kept.delete"(command: { type: "kept.delete"; name: string }): null;
  "kept.keep"(command: { type: "kept.keep"; name: string; replace?: boolean }): boolean;
  "kept.open"(command: { type: "kept.open"; name: string }): null;
  "homework.answer"(command: { type: "homework.answer"; value: string; uncertainty: string }): null;
  "homework.hand_in"(command: { type: "homework.hand_in" }): string;
  "lesson.change"(command: { type: "lesson.change"; keys: Record<string, string> }): LessonForm;
  "lesson.delete"(command: { type: "lesson.delete" }): null;
  "lesson.edit"(command: { type: "lesson.edit"; subject: string }): LessonForm;
  "lesson.from_file"(command: { type: "lesson.from_file"; bytes: Uint8Array }): LessonForm;
  "lesson.from_link"(command: { type: "lesson.from_link"; scene: string; values: Record<string, string> }): LessonForm;
  "lesson.from_present"(command: { type: "lesson.from_present" }): LessonForm;
  "lesson.hand_out"(command: { type: "lesson.hand_out" }): LessonForm;
  "lesson.preview"(command: { type: "lesson.preview" }): null;
  "lesson.save"(command: { type: "lesson.save" }): string;
  "lesson.set"(command: { type: "lesson.set"; name: string; status: "free" | "locked" | "hidden" | "varied"; numbers?: string[] }): LessonForm;
  "marks.add"(command: { type: "marks.add"; file: string; bytes: Uint8Array }): null;
  "marks.begin"(command: { type: "marks.begin"; subject: string }): SetupLink;
  "marks.csv"(command: { type: "marks.csv"; decimalComma: boolean }): string;
  "marks.look_up"(command: { type: "marks.look_up"; name: string }): string;
  "marks.table"(command: { type: "marks.table" }): [string, string[], [string[], boolean][]];
  "measure.canvas"(command: { type: "measure.canvas"; width: number; height: number }): null;
  "measure.jump"(command: { type: "measure.jump"; handle: string; by: number }): null;
  "measure.nudge"(command: { type: "measure.nudge"; handle: string; right: number; up: number }): null;
  "measure.press"(command: { type: "measure.press" }): null;
  "measure.reset"(command: { type: "measure.reset" }): null;
  "measure.show"(command: { type: "measure.show"; tool: "tape" | "stopwatch" | "probe"; on: boolean }): null;
  "measure.triggers"(command: { type: "measure.triggers"; start: Trigger; stop: Trigger }): null;
  "data.act"(command: { type: "data.act"; action: string }): null;
  "data.choose"(command: { type: "data.choose"; name: string; value: string }): null;
  "data.csv"(command: { type: "data.csv"; decimalComma: boolean }): string;
  "data.example"(command: { type: "data.example" }): null;
  "data.hash"(command: { type: "data.hash"; bytes: Uint8Array }): string;
  "data.open"(command: { type: "data.open"; name: string; bytes: Uint8Array }): null;
  "data.paper"(command: { type: "data.paper"; on: boolean }): null;
  "data.prepare"(command: { type: "data.prepare" }): null;
  "data.remove"(command: { type: "data.remove" }): null;
  "data.show"(command: { type: "data.show"; name: string }): null;
  "recording.check"(command: { type: "recording.check"; medium: "table" | "sound" | "video"; size: number; seconds?: number }): null;
  "recording.csv"(command: { type: "recording.csv"; decimalComma: boolean }): string;
  "recording.example_drop"(command: { type: "recording.example_drop" }): [number, number[], number[]];
  "recording.example_sound"(command: { type: "recording.example_sound" }): null;
  "recording.first_field"(command: { type: "recording.first_field"; width: number; height: number; pixels: Uint8Array }): number | null;
  "recording.input"(command: { type: "recording.input"; name: string; value?: string; at?: [number, number]; isCoarse?: boolean }): "track" | "type" | null;
  "recording.resize"(command: { type: "recording.resize"; width: number; height: number }): null;
  "recording.see"(command: { type: "recording.see"; hash: string; frame: number; pixels: Uint8Array; turn?: number }): number;
  "recording.sound"(command: { type: "recording.sound"; hash: string; name: string; rate: number; samples: Uint8Array }): null;
  "recording.track"(command: { type: "recording.track"; hash: string }): [number, number, number[]] | null;
  "recording.video"(command: { type: "recording.video"; hash: string; name: string; width: number; height: number; times: number[] }): null;
  "python.bring_back"(command: { type: "python.bring_back" }): null;
  "python.choose"(command: { type: "python.choose"; name: string }): null;
  "python.discard"(command: { type: "python.discard" }): null;
  "python.open"(command: { type: "python.open"; name: string; bytes: Uint8Array }): null;
  "python.resume"(command: { type: "python.resume"; stop?: boolean }): boolean;
  "python.run"(command: { type: "python.run"; source: string; limit: number }): boolean;
  "python.start"(command: { type: "python.start" }): null;
  "python.write"(command: { type: "python.write"; text: string }): null;
  "trials.add_column"(command: { type: "trials.add_column"; name: string; unit?: string; formula?: string }): null;
  "trials.add_row"(command: { type: "trials.add_row" }): null;
  "trials.cancel"(command: { type: "trials.cancel" }): null;
  "trials.choose"(command: { type: "trials.choose"; choices: TableChoices }): null;
  "trials.clear"(command: { type: "trials.clear" }): null;
  "trials.csv"(command: { type: "trials.csv"; decimalComma: boolean }): string;
  "trials.enter"(command: { type: "trials.enter"; id: string; column: string; value: unknown }): null;
  "trials.open"(command: { type: "trials.open"; id: string }): null;
  "trials.predict"(command: { type: "trials.predict"; text: string }): null;
  "trials.record"(command: { type: "trials.record" }): null;
  "trials.remove"(command: { type: "trials.remove"; id: string }): null;
  "trials.remove_column"(command: { type: "trials.remove_column"; name: string }): null;
  "trials.resize"(command: { type: "trials.resize"; place: "panel" | "sheet"; size: [number, number] | null }): null;
  "trials.start"(command: { type: "trials.start" }): null;
  "trials.sweep"(command: { type: "trials.sweep"; name: string; first: unknown; last: unknown; count: unknown; logarithmic?: boolean }): null;
  "trials.take"(command: { type: "trials.take"; tool: "tape" | "stopwatch" | "probe" }): string;
}

/** A derived parameter and the one that it stands for are each other's `partner`. */
export interface Control {
  name: string;
  label: string;
  help: string;
  unit: string;
  group: string;
  featured: boolean;
  input: Input;
  partner: string | null;
}

/** `shownName` is that of one of `measurements`, or empty. `elsewhere` lists the scenes that can use a table, when this one cannot. */
export interface DataPanelView {
  fields: Widget[];
  actions: Options;
  problem: string;
  findings: Options;
  notes: string[];
  hasCsv: boolean;
  purpose: string;
  advice: string;
  elsewhere: Options;
  measurements: Options;
  shownName: string;
  source: string;
  pending: boolean;
}

export type DataReport = [title: string, notes: string[], findings: Options, plot: string | null, table: string[][]];

/** A result, reached step by step. Each step's `meaning` is read before its equation. */
export interface Derivation {
  title: string;
  diagram: Diagram;
  steps: Equation[];
}

export interface Diagram {
  description: string;
  view: Box;
  shapes: Shape[];
}

/** One `item` for each `thing`. */
export interface EachInput {
  kind: "each";
  item: NumberInput | ToggleInput | ChoiceInput | TextInput;
  thing: string;
}

/** A video's `film` is its width, its height, the frame to show, and whether it plays. */
export interface EditorView {
  file: string;
  hasSource: boolean;
  label: string;
  hint: string;
  keys: string[];
  problem: string;
  rows: Widget[][];
  shapes: Shape[];
  film: [number, number, number, boolean] | null;
  aim: [number, number] | null;
}

export type EnergyBars = [bars: Bar[], zero: number, total: number, readouts: Readout[]];

export interface Equation {
  tex: string;
  meaning: string;
}

/** `kind` is in words. `cells` stand under the scene's `eventHeadings`. */
export interface EventRow {
  time: number;
  kind: string;
  cells: (number | string)[];
}

/** The `kind` is "input" for a refusal, "script" for an error in a user's own function, "timeout" for a call that was interrupted, and "fault", with a `trace`, for one in the program. `error` is English, for a host. The page shows `labelled` if there is one: it is in the lab's language, with the labels of controls in place of their names. */
export interface Failure {
  kind: "input" | "script" | "timeout" | "fault";
  error: string;
  labelled?: string;
  parameter?: string | null;
  trace?: string;
}

export type Figure = PlotFigure | TableFigure;

/** One comparison made by a model check. */
export type Finding = [label: string, measured: number, expected: number, unit: string, tolerance: number, relative: boolean];

/** One series of numbers. `family` is the model's column, which may have one for each body. */
export interface FlatColumn {
  name: string;
  label: string;
  unit: string;
  family: string;
}

/** A result for each command, sent with those channels that changed. A `failure` outside any command has paused the scene. */
export interface FrameReply {
  results: (Success<unknown> | Failure)[];
  failure?: Failure;
}

/** A bar beside the picture, from zero to `full`. */
export type Gauge = [label: string, value: number, full: number, unit: string];

/** Something that a pointer or the keyboard can take hold of. */
export type Handle = [id: string, label: string, x: number, y: number, radius: number];

/** An event that has just been played, with its public fields. */
export interface Happening {
  event: Record<string, number | string>;
  words: string;
  loudness: number;
}

/** Rows and events to add. With `columns`, they replace all that came before. */
export interface HistoryNews {
  columns?: FlatColumn[];
  rows: number[][];
  events: EventRow[];
}

export type Input = NumberInput | ToggleInput | ChoiceInput | TextInput | EachInput;

/** `params` are the set-up's but for hidden ones, and `values` are the columns at `time`. */
export interface LabState {
  scene: string;
  time: number;
  params: Record<string, unknown>;
  values: Record<string, number | number[]>;
}

/** Joules. Each bar has its label. */
export interface Ledger {
  bars: [string, number][];
  supplied: number;
  error: number;
}

export type LessonForm = [subject: string, keys: Record<string, string>, values: LessonValue[], answers: Options, remarks: string[], link: SetupLink | null];

/** `numbers` are a number's value, or the ends of its range. Other values have only `words`. */
export type LessonValue = [name: string, label: string, status: "free" | "locked" | "hidden" | "varied", numbers: number[], words: string, featured: boolean];

/** To draw over one column's time chart, with times counted from the release. */
export type MeasuredPoints = [column: string, label: string, time: number[], value: number[]];

export interface NumberInput {
  kind: "number";
  low: number;
  high: number;
  whole: boolean;
  log: boolean;
}

export type Options = [string, string][];

export interface OtherReading {
  tex: string;
  text: string;
}

/** A finished figure. `x` never decreases, and the axis labels include their units. */
export interface PlotFigure {
  title: string;
  xLabel: string;
  yLabel: string;
  series: Series[];
  x: number[];
  id: string;
  kind: "plot";
}

/** Where a pointer is, in heights of the canvas from its centre. */
export type Pointer = [right: number, up: number, aspect: number];

/** The page typesets `tex`, offers the `others`, and shows the `remark`. */
export interface Reading {
  tex: string;
  others: OtherReading[];
  remark: string;
  warnings: string[];
}

export type Readout = [label: string, value: number | string, unit: string, decimals: number, featured: boolean];

export type Result<Answer = unknown> = Success<Answer> | Failure;

/** All that stays the same while a scene is open. A question puts its theory away. */
export interface SceneInfo {
  name: string;
  title: string;
  controls: Control[];
  presets: Options;
  lessons: [string, string, string][];
  isRecorded: boolean;
  charts: TimeChart[];
  phase: [string, string];
  exportedPlots: Options;
  eventHeadings: string[];
  science: Science;
  checks: Options;
}

export interface Science {
  simulated: string[];
  equations: Equation[];
  leftOut: string[];
  toTry: [string, string, string];
  derivations: Derivation[];
}

/** `where` is the innermost of the user's lines. */
export type ScriptFailure = [message: string, trace: string, where: SourceLine | null];

/** The chosen script, and the menu of all. */
export interface ScriptsView {
  bookId: string;
  name: string;
  source: string;
  menu: [string, Options][];
  discard: string;
  lastDiscarded: string;
  remark: string;
}

export interface Series {
  label: string;
  y: (number | null)[];
  pen: number;
  style: "line" | "points" | "ghost";
  x: (number | null)[] | null;
  rising: boolean;
}

/** The set-up, wherever the timeline stands. `opening` changes when a whole set-up is opened rather than edited, and `revision` whenever the undo history does. `functions` are the parameters that hold a user's Python function. `preset` is the one that these values are, and `lesson` is its lesson while that is true of the run shown. If that run is not the set-up's own, `remark` says how. A control that does not apply to the set-up has no entry in `values`, and one whose value is hidden has null. A list has an entry NAME_K for each body, and NAME if one control can set them all. `own` has the last value, such as a track, that the user typed or drew for a control. */
export interface Settings {
  opening: number;
  revision: number;
  canUndo: boolean;
  canRedo: boolean;
  values: Record<string, unknown>;
  locks: Record<string, "locked" | "hidden">;
  limits: Record<string, [number, number]>;
  readings: Record<string, Reading>;
  own: Record<string, string>;
  functions: string[];
  preset: string | null;
  takeaway: string;
  remark: string;
  assignment: Assignment | null;
  lessonTitle: string;
}

export interface SetupLink {
  scene: string;
  values: Record<string, string>;
}

export type Shape =
  | { kind: "circle"; role: string; x: number; y: number; r: number; pad_px: number }
  | { kind: "sphere"; role: string; x: number; y: number; r: number; horizon: number | null; turn: number | null; opacity: number }
  | { kind: "wash"; role: string; top: number; bottom: number; behind: boolean }
  | { kind: "shadow"; x: number; y: number; rx: number; ry: number; opacity: number; role: string }
  | { kind: "line"; role: string; points: number[]; width: number; opacity: number }
  | { kind: "polygon"; role: string; points: number[]; opacity: number }
  | { kind: "arrow"; role: string; x: number; y: number; dx: number; dy: number; label: string }
  | { kind: "marks"; role: string; points: number[]; symbol: "dot" | "ring" | "square" | "diamond" | "triangle" | "cross"; radius_px: number }
  | { kind: "text"; role: string; x: number; y: number; text: string; align: "left" | "center" | "right"; shift_px: [number, number]; room: number | null; size: number; em: number }
  | { kind: "panel"; role: string; x: number; y: number; box: Box };

/** What the trials ran with. If that is not the present set-up, `other` is its file. */
export type SheetSetup = [conditions: Options, link: SetupLink, other: string];

/** `line` counts from 1, and `scope` names the function that it stands in. */
export type SourceLine = [line: number, text: string, scope: string];

export interface Status {
  activity: Activity;
  playing: boolean;
  scale: number;
  slowdown: [number, "setup" | "computer"] | null;
  replaying: boolean;
  held: string | null;
  selected: string | null;
  camera: boolean;
  drawing: boolean;
}

export interface StopwatchControls {
  phase: "waiting" | "running" | "stopped" | "finished";
  start: Trigger;
  stop: Trigger;
  kinds: Options;
}

export interface Success<Answer = unknown> {
  value: Answer;
}

/** A parameter that can be varied, with a range to start from. */
export type SweepOffer = [name: string, heading: string, first: number, last: number, trials: number, logarithmic: boolean];

/** How a table is shown. An axis that is left out or empty follows the trials. */
export interface TableChoices {
  x?: string;
  y?: string;
  fit?: "none" | "mean" | "line" | "power";
  logarithmic?: boolean;
  columns?: Record<string, boolean>;
  swept?: string;
}

export interface TableFigure {
  title: string;
  header: string[];
  rows: string[][];
  kind: "table";
}

export interface TextInput {
  kind: "text";
  suggestions: Options;
  prompt: string;
}

/** Columns of one unit against time, or against the column that is `across`. */
export interface TimeChart {
  id: string;
  title: string;
  columns: string[];
  across: string;
  quantity: string;
}

/** Seconds. `time` is that of the picture. */
export interface Timeline {
  time: number;
  start: number;
  end: number;
  released: number;
  lastMotion: number;
}

export interface ToggleInput {
  kind: "toggle";
}

export interface TrialGraph {
  x: string;
  y: string;
  logarithmic: boolean;
  fit: "none" | "mean" | "line" | "power";
  equation: string;
  series: TrialSeries[];
  notes: string[];
  pictures: Record<string, string>;
}

/** The `label` is empty if it has all points. `sign` and `colour` are those of its marks. */
export type TrialSeries = [label: string, sign: string, colour: string, coefficients: Coefficient[], means: string[]];

export interface TrialsView {
  ids: string[];
  columns: ColumnView[];
  constants: string;
  notes: string[];
  graph: TrialGraph | null;
}

/** The `nth` of a kind of key event: to start, from the release; to stop, from the start. */
export type Trigger = [kind: string, nth: number];

/** A value that each student has their own of. */
export type Variation = [name: string, low: number, high: number];

/** `hint` is a box's placeholder, a slider's value in words, or a button's icon. */
export type Widget = [kind: "menu" | "box" | "slider" | "button" | "idle" | "status" | "swatch", name: string, label: string, value: string, options: Options, hint: string, most: number];

export interface WrittenLink {
  scene: string;
  values: Record<string, string>;
  page: Record<string, string>;
}

export type Command = Parameters<Commands[keyof Commands]>[0];

export type Reply = FrameReply & Partial<Channels>;

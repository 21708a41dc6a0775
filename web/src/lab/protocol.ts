// What crosses between the shell and physics/bridge.py. Python's named tuples arrive as arrays.

export type Symbol = "dot" | "ring" | "square" | "diamond" | "triangle" | "cross";

export type Shape =
  | { kind: "circle"; role: string; x: number; y: number; r: number; pad: number }
  | { kind: "sphere"; role: string; x: number; y: number; r: number; horizon: number | null }
  | { kind: "shadow"; x: number; y: number; rx: number; ry: number; depth: number }
  | { kind: "line"; role: string; points: number[]; width: number; alpha: number }
  | { kind: "polygon"; role: string; points: number[]; alpha: number }
  | { kind: "arrow"; role: string; x: number; y: number; dx: number; dy: number; label: string }
  | { kind: "marks"; role: string; points: number[]; symbol: Symbol; size: number }
  | {
      kind: "text";
      role: string;
      x: number;
      y: number;
      text: string;
      align: CanvasTextAlign;
      shift: [number, number];
    };
export type ShapeOf<Kind> = Extract<Shape, { kind: Kind }>;

export type Box = [left: number, bottom: number, right: number, top: number];
export type Handle = [id: string, label: string, x: number, y: number, radius: number];
export type Action = [
  id: string,
  label: string,
  key: string,
  enabled: boolean,
  pressed: boolean | null,
];
export type Readout = [
  label: string,
  value: number | string,
  unit: string,
  decimals: number,
  featured: boolean,
];
export type Gauge = [label: string, value: number, full: number, unit: string];

export interface NumberInput {
  kind: "number";
  low: number;
  high: number;
  whole: boolean;
  log: boolean;
}
export type Options = [value: string, label: string][];
export type Input =
  | NumberInput
  | { kind: "toggle" }
  | { kind: "choice"; options: Options }
  | { kind: "text"; suggestions: Options; prompt: string }
  | { kind: "each"; item: Input; count: string; thing: string };

export interface Control {
  name: string;
  label: string;
  help: string;
  unit: string;
  group: string;
  featured: boolean;
  input: Input;
}

export interface Column {
  name: string;
  label: string;
  unit: string;
}
/** One series of numbers; `family` is the model's column, which may have one for each body. */
export interface FlatColumn extends Column {
  family: string;
}

export interface Chart {
  id: string;
  title: string;
  columns: string[];
}

export interface SceneInfo {
  name: string;
  title: string;
  controls: Control[];
  presets: { title: string; lesson: string }[];
  charts: Chart[];
  phase: [string, string];
  eventColumns: Column[];
  science: {
    simulated: string[];
    equations: { tex: string; meaning: string }[];
    leftOut: string[];
    toTry: string[];
  };
  checks: { title: string; method: string }[];
}

export interface Settings {
  /** Changes when a whole set-up is opened, rather than edited. */
  opening: number;
  values: Record<string, unknown>;
  limits: Record<string, [number, number]>;
  /** Parameters that hold a user's Python function. */
  functions: string[];
  /** The index of the preset that these values are, if any. */
  preset: number | null;
  /** Whether a set-up of the user's own was replaced, and can be brought back. */
  hasOwn: boolean;
}

export interface LabEvent {
  kind: string;
  time: number;
  [field: string]: number | string;
}

export interface HistoryNews {
  /** Present when these rows replace all earlier ones. */
  columns?: FlatColumn[];
  rows: number[][];
  events: LabEvent[];
}

export interface PlotFigure {
  kind: "plot";
  id: string;
  title: string;
  xLabel: string;
  yLabel: string;
  x: number[];
  series: { label: string; y: (number | null)[]; style: "line" | "points" }[];
}
interface TableFigure {
  kind: "table";
  title: string;
  header: string[];
  rows: string[][];
}
export type Figure = PlotFigure | TableFigure;

export interface Finding {
  label: string;
  measured: number | null;
  expected: number;
  unit: string;
  tolerance: number;
  relative: boolean;
  error: number | null;
  passed: boolean;
}

export interface Channels {
  scene: SceneInfo;
  settings: Settings;
  status: {
    pulse: "running" | "resting" | "stopped";
    playing: boolean;
    scale: number;
    /** The share of the asked speed that is reached, when it falls short. */
    pace: number | null;
    replaying: boolean;
    held: string | null;
    selected: string | null;
    camera: boolean;
  };
  timeline: { time: number; start: number; end: number; released: number; lastMotion: number };
  view: Box;
  scenery: Shape[];
  foreground: Shape[];
  picture: Shape[];
  ghostPicture: Shape[];
  overlay: Shape[];
  handles: Handle[];
  actions: Action[];
  gauges: Gauge[];
  readouts: Readout[];
  caption: string;
  description: string;
  hint: string;
  /** How the ghost differs from the live run, or null for no ghost. */
  ghost: string | null;
  ledger: { bars: [label: string, joules: number][]; supplied: number; error: number };
  figures: Figure[];
  checks: { status: "idle" | "running" | "pass" | "fail"; findings: Finding[] }[];
  history: HistoryNews;
  ghostHistory: HistoryNews;
  happened: { event: LabEvent; words: string; loudness: number }[];
  /** Points to draw over one column's time chart, with times counted from the release. */
  measured: { column: string; label: string; time: number[]; value: number[] } | null;
}

export interface Command {
  type: string;
  [field: string]: unknown;
}

/** `trace` marks a fault in the program, rather than refused input. */
export interface Failure {
  error: string;
  trace?: string;
}
export type Result<Value = unknown> = { value: Value } | Failure;

export interface Reply extends Partial<Channels> {
  results: Result[];
  failure?: Failure;
}

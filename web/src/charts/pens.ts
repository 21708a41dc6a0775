// How a chart's series and axes look, in the page's theme.

import type uPlot from "uplot";
import { PEN_COLOURS as COLOURS, PEN_DASHES as DASHES } from "../draw/looks.json";
import type { Language } from "../language/language";
import type { Theme } from "../ui/theme";
import type { Chart, Trace } from "./traces";

const EVENT_TICK = 6;

/** `latest` gives the trace as it is at each drawing. */
export function series(theme: Theme, latest: () => Trace): uPlot.Series {
  const { emphasis } = theme;
  const { label, style, pen, rising } = latest();
  const ink = theme.colour(COLOURS[pen % COLOURS.length] as string);
  const dash = DASHES[pen % DASHES.length]?.map((length) => length * devicePixelRatio * emphasis);
  const looks = {
    line: { width: 1.6 * emphasis, dash },
    ghost: { width: 4 * emphasis, stroke: `${ink}44` },
    points: { width: 0, fill: ink },
  };
  const common = { label, class: label ? style : "unnamed", stroke: ink, points: { show: false } };
  // uPlot's own lines are quick, but need x to rise.
  const paths = (plot: uPlot) => outline(plot, latest(), emphasis);
  return {
    ...common,
    pxAlign: 0,
    ...looks[style],
    ...(rising && style !== "points" ? {} : { paths }),
  };
}

function outline(plot: uPlot, { x, y, style }: Trace, emphasis: number): uPlot.Series.Paths {
  const radius = (x.length === 1 ? 3.5 : 2) * devicePixelRatio * emphasis;
  const path = new Path2D();
  for (const [at, across] of x.entries()) {
    const up = y[at];
    if (across === null || up == null) continue;
    const [left, top] = [plot.valToPos(across, "x", true), plot.valToPos(up, "y", true)];
    if (style === "points" || x[at - 1] == null || y[at - 1] == null) path.moveTo(left, top);
    if (style === "points") path.arc(left, top, radius, 0, 2 * Math.PI);
    else path.lineTo(left, top);
  }
  return style === "points" ? { fill: path } : { stroke: path };
}

/** A tick for each event, and a line at the present. */
export function drawTimeMarks(plot: uPlot, theme: Theme, { time }: Chart): void {
  if (!time) return;
  const { ctx: context, bbox } = plot;
  const width = devicePixelRatio * theme.emphasis;
  const upright = (at: number, length: number) => {
    if (at < time.window[0] || at > time.window[1]) return;
    context.fillRect(
      plot.valToPos(at, "x", true) - width / 2,
      bbox.top + bbox.height,
      width,
      -length,
    );
  };
  context.save();
  context.fillStyle = theme.colour("muted");
  for (const event of time.events) upright(event.time, EVENT_TICK * devicePixelRatio);
  upright(time.now, bbox.height);
  context.restore();
}

export function legendDash(trace: Trace | undefined): "solid" | "dashed" | "dotted" {
  if (trace?.style === "points") return "dotted";
  return trace?.style === "line" && DASHES[trace.pen % DASHES.length]?.length ? "dashed" : "solid";
}

const LABEL_ROOM = 16;
const axisFont = ({ emphasis, fontFamily }: Theme) =>
  `${Math.round(11 * emphasis)}px ${fontFamily}`;

/** uPlot would cut off a label that is longer than a low plot. This moves it, or narrows it. */
export function drawUprightLabel(
  { ctx: context, bbox, height }: uPlot,
  theme: Theme,
  label: string,
): void {
  const ratio = context.canvas.height / height;
  context.save();
  context.setTransform(0, -ratio, ratio, 0, 0, 0);
  context.font = axisFont(theme);
  context.fillStyle = theme.colour("muted");
  context.textAlign = "center";
  context.textBaseline = "bottom";
  const half = Math.min(context.measureText(label).width, height) / 2;
  const middle = Math.max((bbox.top + bbox.height / 2) / ratio, half);
  context.fillText(label, -middle, LABEL_ROOM * theme.emphasis, height);
  context.restore();
}

export function axis(
  theme: Theme,
  language: Language,
  label: string,
  upright: boolean,
): uPlot.Axis {
  const { emphasis } = theme;
  const lines = { stroke: theme.colour("grid"), width: 1 };
  const font = axisFont(theme);
  const widest = (texts: string[] | null) => Math.max(...(texts ?? []).map((t) => t.length), 3);
  return {
    label: upright ? "" : label, // `drawUprightLabel` fills the room that this keeps
    stroke: theme.colour("muted"),
    font,
    labelFont: font,
    labelSize: LABEL_ROOM * emphasis,
    grid: lines,
    ticks: { ...lines, size: 4 },
    gap: 3,
    space: (upright ? 26 : 64) * emphasis,
    size: upright ? (_, texts) => (12 + 6.5 * widest(texts)) * emphasis : 22 * emphasis,
    values: (_, values) => values.map((value) => language.significant(value, 8)),
  };
}

// How a chart's series and axes look, in the page's theme.

import type uPlot from "uplot";
import { PEN_COLOURS as COLOURS, PEN_DASHES as DASHES } from "../draw/looks.json";
import type { Language } from "../language/language";
import type { Theme } from "../ui/theme";
import type { Trace } from "./traces";

export function series(theme: Theme, { label, style, pen }: Trace): uPlot.Series {
  const { emphasis } = theme;
  const ink = theme.colour(COLOURS[pen % COLOURS.length] as string);
  const dash = DASHES[pen % DASHES.length] as number[];
  if (style === "points") {
    const points = { show: true, size: 4 * emphasis, width: 0, fill: ink };
    return { label, class: label ? style : "unnamed", stroke: ink, paths: () => null, points };
  }
  const line = { label, stroke: ink, points: { show: false }, pxAlign: 0 };
  if (style === "ghost") return { ...line, class: style, width: 4 * emphasis, stroke: `${ink}44` };
  const scale = devicePixelRatio * emphasis;
  return { ...line, width: 1.6 * emphasis, dash: dash.map((length) => length * scale) };
}

/** Run `paint` with the canvas clipped to the plotting area. */
export function insidePlot(plot: uPlot, paint: (context: CanvasRenderingContext2D) => void): void {
  const { ctx: context, bbox } = plot;
  context.save();
  context.beginPath();
  context.rect(bbox.left, bbox.top, bbox.width, bbox.height);
  context.clip();
  context.beginPath();
  context.setLineDash([]);
  paint(context);
  context.restore();
}

/** Draws a trace that is not `rising`, with the pen of the series that stands for it. */
export function drawCurve(plot: uPlot, { x, y, style, rising }: Trace, index: number): void {
  const { show, stroke, dash = [], width = 1 } = plot.series[index] as uPlot.Series;
  if (rising || !show || typeof stroke !== "function") return;
  const radius = (x.length === 1 ? 3.5 : 2) * devicePixelRatio;
  insidePlot(plot, (context) => {
    let joined = false;
    for (const [at, across] of x.entries()) {
      const up = y[at] ?? null;
      if (across !== null && up !== null) {
        const [left, top] = [plot.valToPos(across, "x", true), plot.valToPos(up, "y", true)];
        if (style === "points") {
          context.moveTo(left + radius, top);
          context.arc(left, top, radius, 0, 2 * Math.PI);
        } else if (joined) context.lineTo(left, top);
        else context.moveTo(left, top);
      }
      joined = across !== null && up !== null;
    }
    context.strokeStyle = context.fillStyle = stroke(plot, index) as string;
    context.lineWidth = width * devicePixelRatio;
    context.lineJoin = "round";
    context.setLineDash(dash);
    if (style === "points") context.fill();
    else context.stroke();
  });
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

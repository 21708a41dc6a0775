// The charts that a script draws.

import type uPlot from "uplot";
import { insidePlot, Plot, type PlotHost } from "../charts/plot";
import { extent, type Range } from "../charts/ranges";
import type { Trace } from "../charts/traces";
import type { ScriptChart, ScriptCurve } from "../lab/protocol";

/** Draws a curve that doubles back, such as a path, with the pen of the series that stands for it. */
function drawCurve(plot: uPlot, { style, x, y }: ScriptCurve, index: number): void {
  const { show, stroke, dash = [], width = 1 } = plot.series[index] as uPlot.Series;
  if (!show || typeof stroke !== "function") return;
  const radius = 2 * devicePixelRatio;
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
    context.setLineDash(dash);
    if (style === "points") context.fill();
    else context.stroke();
  });
}

export function makePlot(host: PlotHost, { curves, ...labels }: ScriptChart): Plot {
  const [across, up] = [extent(curves.flatMap(({ x }) => x)), extent(curves.flatMap(({ y }) => y))];
  const traces = curves.map(({ label, style, rising, x, y }, pen): Trace => {
    const points = rising && x.length ? { x: x as number[], y } : { x: across, y: [null, null] };
    return { label, style, pen, ...points };
  });
  // Zoomed in, uPlot fits the height to what is in view; but it knows only the rising curves.
  const fitsItself = curves.every(({ rising }) => rising);
  const show = (x?: Range) => plot.show(traces, x ?? across, x && fitsItself ? undefined : up);
  const plot = new Plot(host, {
    ...labels,
    onZoom: show,
    decorate(chart) {
      for (const [index, curve] of curves.entries()) {
        if (!curve.rising) drawCurve(chart, curve, index + 1);
      }
    },
  });
  show();
  return plot;
}

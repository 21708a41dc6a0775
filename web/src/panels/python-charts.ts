// The charts that a script draws.

import { Plot, type PlotHost } from "../charts/plot";
import { extent, type Range } from "../charts/ranges";
import { curve, type Trace } from "../charts/traces";
import type { ScriptChart } from "../lab/protocol";

export function makePlot(host: PlotHost, { curves, ...labels }: ScriptChart): Plot {
  const [across, up] = [extent(curves.flatMap(({ x }) => x)), extent(curves.flatMap(({ y }) => y))];
  const traces = curves.map(({ label, style, rising, x, y }, pen): Trace => {
    return {
      label,
      style,
      pen,
      ...(rising && x.length ? { x: x as number[], y } : curve(x, y, across)),
    };
  });
  // Zoomed in, uPlot fits the height to what is in view; but it knows only the rising curves.
  const fitsItself = curves.every(({ rising }) => rising);
  const show = (x?: Range) => plot.show(traces, x ?? across, x && fitsItself ? undefined : up);
  const plot = new Plot(host, { ...labels, onZoom: show });
  show();
  return plot;
}

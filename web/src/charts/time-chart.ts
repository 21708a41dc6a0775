// Columns of one unit against time, with the ghost, measured points, and a tick for each event.

import type uPlot from "uplot";
import type { FlatColumn } from "../lab/protocol";
import { withUnit } from "../ui/format";
import type { Card, Sources } from "./cards";
import { countBelow, type RunHistory } from "./history";
import { insidePlot } from "./pens";
import { Plot } from "./plot";
import type { Range } from "./ranges";
import type { Trace } from "./traces";

const EVENT_TICK = 6;
const MEASURED_PEN = 5;

export function timeChart(sources: Sources, title: string, columns: FlatColumn[]): Card {
  const { client, histories, theme } = sources;
  const { tr } = client.language;

  function lines(from: RunHistory, [start, end]: Range, shift: number, ghost: boolean): Trace[] {
    const span = from.span(start - shift, end - shift);
    const x = from.times.slice(...span).map((time) => time + shift);
    return columns.flatMap(({ name, label: own }, pen): Trace[] => {
      const y = from.values(name, span);
      const label = ghost ? tr("{label}, ghost", { label: own }) : own;
      return y ? [{ label, x, y, pen, style: ghost ? "ghost" : "line" }] : [];
    });
  }

  function measured([start, end]: Range, shift: number): Trace[] {
    const data = client.channels.measured;
    if (!data || !columns.some(({ name }) => name === data.column)) return [];
    const span = [countBelow(data.time, start - shift), countBelow(data.time, end - shift)];
    const x = data.time.slice(...span).map((time) => time + shift);
    const y = data.value.slice(...span);
    return [{ label: data.label, x, y, style: "points", pen: MEASURED_PEN }];
  }

  function decorate(chart: uPlot): void {
    const { top, height } = chart.bbox;
    insidePlot(chart, (context) => {
      const upright = (time: number, length: number) => {
        const x = chart.valToPos(time, "x", true);
        context.moveTo(x, top + height);
        context.lineTo(x, top + height - length);
      };
      const { min = 0, max = 0 } = chart.scales.x ?? {};
      for (const { time } of histories.live.events) {
        if (time >= min && time <= max) upright(time, EVENT_TICK * devicePixelRatio);
      }
      upright(client.channels.timeline?.time ?? 0, height);
      context.strokeStyle = theme.colour("muted");
      context.lineWidth = devicePixelRatio * theme.emphasis;
      context.stroke();
    });
  }

  const yLabel = withUnit(title, columns[0]?.unit ?? "");
  const plot = new Plot(sources, {
    title,
    xLabel: withUnit(tr("Time"), "s"),
    yLabel,
    onZoom: sources.zoom,
    sharedBounds: () => [client.channels.timeline?.start ?? 0, client.channels.timeline?.end ?? 0],
    decorate,
  });
  return {
    element: plot.element,
    update(window) {
      const released = client.channels.timeline?.released ?? 0;
      const traces = [
        ...lines(histories.live, window, 0, false),
        ...lines(histories.ghost, window, released, true),
        ...measured(window, released),
      ];
      plot.show(traces, window);
    },
  };
}

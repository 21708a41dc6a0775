// Columns of one unit from the run and its ghost: against time, with measured points and a tick for
// each event, or against another column, with a dot at the present.

import type uPlot from "uplot";
import type { FlatColumn } from "../lab/protocol";
import type { Workbench } from "../panels/panel";
import { withUnit } from "../ui/format";
import { countBelow, type RunHistory } from "./history";
import { insidePlot } from "./pens";
import { Plot } from "./plot";
import type { Range } from "./ranges";
import type { Trace } from "./traces";

const EVENT_TICK = 6;
const MEASURED_PEN = 5;

export interface RunChart {
  plot: Plot;
  /** Redraw for a stretch of simulated time, unless that would change nothing. */
  update(window: Range): void;
}

export interface Charted {
  title: string;
  columns: FlatColumn[];
  /** Without it, time. */
  across?: FlatColumn;
  /** Without it, the title. */
  quantity?: string;
}

/** `onZoom` zooms every time chart at once, or with undefined follows the run again. */
export function runChart(
  bench: Workbench,
  { title, columns, across, quantity }: Charted,
  onZoom: (window: Range | undefined) => void,
): RunChart {
  const { client, histories, theme } = bench;
  const { live, ghost } = histories;
  const { channels } = client;
  const { tr } = client.language;
  let drawn: unknown[] = [];

  function lines(from: RunHistory, [start, end]: Range, shift: number): Trace[] {
    const span = from.span(start - shift, end - shift);
    const x = across
      ? from.values(across.name, span)
      : from.times.slice(...span).map((time) => time + shift);
    return columns.flatMap(({ name, label: own }, pen): Trace[] => {
      const y = from.values(name, span);
      const label = from === ghost ? tr("{label}, ghost", { label: own }) : own;
      const style = from === ghost ? "ghost" : "line";
      return x && y ? [{ label, x, y, pen, style, rising: !across }] : [];
    });
  }

  function measured([start, end]: Range, shift: number): Trace[] {
    const data = channels.measured;
    if (!data || !columns.some(({ name }) => name === data.column)) return [];
    const span = [countBelow(data.time, start - shift), countBelow(data.time, end - shift)];
    const x = data.time.slice(...span).map((time) => time + shift);
    const y = data.value.slice(...span);
    return [{ label: data.label, x, y, style: "points", pen: MEASURED_PEN, rising: true }];
  }

  function lastPoint({ x, y, pen }: Trace): Trace {
    return { label: "", x: x.slice(-1), y: y.slice(-1), pen, style: "points", rising: false };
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
      for (const { time } of live.events) {
        if (time >= min && time <= max) upright(time, EVENT_TICK * devicePixelRatio);
      }
      upright(channels.timeline?.time ?? 0, height);
      context.strokeStyle = theme.colour("muted");
      context.lineWidth = devicePixelRatio * theme.emphasis;
      context.stroke();
    });
  }

  const bounds = (): Range => [channels.timeline?.start ?? 0, channels.timeline?.end ?? 0];
  const plot = new Plot(bench, {
    title,
    xLabel: withUnit(across?.label ?? tr("Time"), across?.unit ?? "s"),
    yLabel: withUnit(quantity || title, columns[0]?.unit ?? ""),
    ...(across ? { isPlane: true } : { decorate, shared: { onZoom, bounds } }),
  });

  function update(window: Range): void {
    const { time = 0, released = 0 } = channels.timeline ?? {};
    const past: Range = [window[0], Math.min(window[1], time)];
    const runs = [live.edition, ...live.span(...window), ghost.edition, ghost.times.length];
    const sources = [...window, ...past, released, ...runs, channels.measured];
    if (sources.every((each, index) => each === drawn[index])) return;
    drawn = sources;
    const own = lines(live, across ? past : window, 0);
    const points = across ? own.map(lastPoint) : measured(window, released);
    plot.show([...own, ...lines(ghost, window, released), ...points], across ? undefined : window);
  }
  return { plot, update };
}

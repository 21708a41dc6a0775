// Columns of one unit from the run and its ghost: against time, with measured points and a tick for
// each event, or against another column, with a dot at the present.

import { guard } from "lit-html/directives/guard.js";
import type { FlatColumn } from "../lab/protocol";
import type { Workbench } from "../panels/panel";
import { withUnit } from "../ui/format";
import type { RunHistory } from "./history";
import { plot } from "./plot";
import { countBelow, type Range } from "./ranges";
import type { Trace } from "./traces";

const MEASURED_PEN = 5;

export interface Charted {
  title: string;
  columns: FlatColumn[];
  /** Without it, time. */
  across?: FlatColumn;
  /** Without it, the title. */
  quantity?: string;
}

/** Of a `window` of simulated time. `revision` is that of the set-up whose run it is. */
export function runChart(
  bench: Workbench,
  { title, columns, across, quantity }: Charted,
  window: Range,
  revision: number,
  onZoom: (window: Range | undefined) => void,
) {
  const { live, ghost } = bench.histories;
  const { channels, language } = bench.client;
  const { tr } = language;
  const { time: now = 0, released = 0 } = channels.timeline ?? {};
  const past: Range = [window[0], Math.min(window[1], now)];
  const subject = String([revision, across?.name, ...columns.map(({ name }) => name)]);

  function lines(from: RunHistory, [start, end]: Range, shift: number): Trace[] {
    const span = from.span(start - shift, end - shift);
    const x = from.values(across?.name ?? "time", span)?.map((at) => (across ? at : at + shift));
    return columns.flatMap(({ name, label: own }, pen): Trace[] => {
      const y = from.values(name, span);
      const label = from === ghost ? tr("{label}, ghost", { label: own }) : own;
      const style = from === ghost ? "ghost" : "line";
      return x && y ? [{ label, x, y, pen, style, rising: !across }] : [];
    });
  }

  function measured(): Trace[] {
    const [column, label = "", times = [], values = []] = channels.measured ?? [];
    if (!columns.some(({ name }) => name === column)) return [];
    const span = window.map((end) => countBelow(times, end - released));
    const [x, y] = [times.slice(...span).map((time) => time + released), values.slice(...span)];
    return [{ label, x, y, style: "points", pen: MEASURED_PEN, rising: true }];
  }

  function lastPoint({ x, y, pen }: Trace): Trace {
    return { label: "", x: x.slice(-1), y: y.slice(-1), pen, style: "points", rising: false };
  }

  const runs = [live.edition, ...live.span(...window), ghost.edition, ghost.times.length];
  return guard([subject, ...window, ...past, released, ...runs, channels.measured], () => {
    const drawn = across ? past : window;
    const own = lines(live, drawn, 0);
    const points = across ? own.map(lastPoint) : measured();
    const bounds = (): Range => [channels.timeline?.start ?? 0, channels.timeline?.end ?? 0];
    const time = { window, bounds, onZoom, now, events: live.events };
    return plot(bench, {
      title,
      xLabel: withUnit(across?.label ?? tr("Time"), across?.unit ?? "s"),
      yLabel: withUnit(quantity || title, columns[0]?.unit ?? ""),
      traces: [...own, ...lines(ghost, drawn, released), ...points],
      subject,
      ...(across ? { isPlane: true } : { time }),
    });
  });
}

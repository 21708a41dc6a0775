// The run's history on the shell's side, as one array for each column.

import type { Client } from "../lab/client";
import type { EventRow, FlatColumn, HistoryNews } from "../lab/protocol";
import { countBelow } from "./ranges";

/** Bounds for a ball that chatters, or a hand that drags while the clock is paused. */
const MOST_ROWS = 60_000;
const MOST_EVENTS = 5000;
/** Old rows go in batches, since each removal copies the arrays. */
const TRIM_BATCH = 600;
/** Seconds between the two sides of an impact, since a chart needs its times to increase. */
const INSTANT = 1e-9;

export class RunHistory {
  columns: FlatColumn[] = [];
  events: EventRow[] = [];
  /** Changes whenever the rows are replaced rather than added to. */
  edition = 0;
  private data: number[][] = [];

  get times(): number[] {
    return this.data[0] ?? [];
  }

  add({ columns, rows, events }: HistoryNews): void {
    if (columns) this.reset(columns);
    for (const row of rows) {
      row[0] = Math.max(row[0] as number, (this.times.at(-1) ?? -1) + INSTANT);
      for (const [index, value] of row.entries()) this.data[index]?.push(value);
    }
    if (!events.length) return;
    this.events = [...this.events, ...events].sort((a, b) => a.time - b.time).slice(-MOST_EVENTS);
  }

  reset(columns: FlatColumn[] = []): void {
    this.columns = columns;
    this.data = columns.map(() => []);
    this.events = [];
    this.edition += 1;
  }

  forgetBefore(time: number): void {
    const old = Math.max(countBelow(this.times, time), this.times.length - MOST_ROWS);
    if (old >= TRIM_BATCH) for (const values of this.data) values.splice(0, old);
    if ((this.events[0]?.time ?? time) < time) {
      this.events = this.events.filter((event) => event.time >= time);
    }
  }

  /** The rows that cover a stretch of time, with one to spare at each end. */
  span(from: number, to: number): [first: number, end: number] {
    const { times } = this;
    const end = Math.min(countBelow(times, to) + 1, times.length);
    return [Math.max(countBelow(times, from) - 1, 0), end];
  }

  /** One column, or all of a family, which has one for each body. */
  named(wanted: string | undefined): FlatColumn[] {
    return this.columns.filter(({ name, family }) => wanted === name || wanted === family);
  }

  values(name: string, span: [first: number, end: number]): number[] | undefined {
    return this.data[this.columns.findIndex((column) => column.name === name)]?.slice(...span);
  }
}

/** Python sends history only while some part of the page is showing it. */
export class RunHistories {
  readonly live = new RunHistory();
  readonly ghost = new RunHistory();
  private readonly watchers = new Set<object>();

  constructor(private readonly client: Client) {
    client.on("scene", () => this.live.reset());
    client.on("history", (news) => this.live.add(news));
    client.on("ghostHistory", (news) => this.ghost.add(news));
    client.on("ghost", (label) => label === null && this.ghost.reset());
    client.on("timeline", ({ start }) => this.live.forgetBefore(start));
  }

  watch(watcher: object, on: boolean): void {
    if (on) this.watchers.add(watcher);
    else this.watchers.delete(watcher);
    this.client.post({ type: "watch", on: this.watchers.size > 0 }, { merge: "watch" });
  }
}

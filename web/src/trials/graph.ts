// The graph of trials, as SVG so that it prints as it shows, and its fit in words.

import { html, svg, type TemplateResult } from "lit-html";
import type { Coefficient, GraphAxis, Mean, TrialGraph, TrialSeries } from "../lab/protocol";
import type { Language } from "../language/language";
import { roundStepBelow } from "../ui/format";

/** A spread below this share of the values is rounding, and is not blown up to fill the graph. */
const FLAT = 1e-7;
const PAD = 0.07;
/** Keeps the step between ticks from underflowing. */
const TINY = 1e-200;
/** An axis starts at zero if its values come nearer to that than this share of their size. */
const NEAR_ZERO = 0.4;
/** More marks than this are drawn small, and as one shape without values, which is much quicker. */
const MOST_MARKS = 100;
const NO_SERIES = -1;

type Point = [x: number, y: number];

// biome-ignore format: one shape to a line
const CORNERS: Record<number, Point[]> = {
  1: [[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]],
  2: [[0, -1.3], [1.2, 0.9], [-1.2, 0.9]],
  3: [[0, -1.3], [1.3, 0], [0, 1.3], [-1.3, 0]],
};

interface Scale {
  /** From 0 to 1 along the axis. */
  share(value: number): number;
  ticks: [value: number, label: string][];
}

function evenTicks(low: number, high: number, most: number): number[] {
  const step = roundStepBelow((2.5 * (high - low)) / most);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, n) => (first + n) * step);
}

function decadeTicks(low: number, high: number, most: number): number[] {
  const first = Math.floor(Math.log10(low));
  const decades = Math.ceil(Math.log10(high)) - first + 1;
  const factors = 3 * Math.log10(high / low) <= most ? [1, 2, 5] : [1];
  const ticks = Array.from({ length: decades }, (_, n) => factors.map((f) => f * 10 ** (first + n)))
    .flat()
    .filter((tick) => low <= tick && tick <= high);
  return ticks.filter((_, index) => index % Math.ceil(ticks.length / (most + 1)) === 0);
}

function scaleOf(
  { tr, significant }: Language,
  axis: GraphAxis,
  values: number[],
  logarithmic: boolean,
  mostTicks: number,
): Scale {
  if (axis.yesOrNo) {
    const share = (value: number) => (value + 0.3) / 1.6;
    return { share, ticks: [tr("No"), tr("Yes")].map((word, value) => [value, word]) };
  }
  const along = (value: number) => (logarithmic ? Math.log10(value + TINY) : value);
  const places = values.length ? values.map(along) : [0, 1];
  const [least, most] = [Math.min(...places), Math.max(...places)];
  const size = logarithmic ? 1 : Math.max(-least, most);
  const pad = most - least > FLAT * size ? PAD * (most - least) : 0.2 * size || 1;
  const fromZero = !logarithmic && least >= 0 && least < NEAR_ZERO * most;
  const [low, high] = [fromZero ? 0 : least - pad, most + pad + TINY];
  const ticks = !logarithmic
    ? evenTicks(low, high, mostTicks)
    : (high - low > 1 ? decadeTicks : evenTicks)(10 ** low, 10 ** high, mostTicks);
  return {
    share: (value) => (along(value) - low) / (high - low),
    ticks: ticks.map((tick) => [tick, significant(tick, 10)]),
  };
}

export function pointsOf({ series, others }: Pick<TrialGraph, "series" | "others">): Point[] {
  return [...series.flatMap(({ points }) => points), ...others];
}

/** Series differ in shape as well as colour, for grey paper. `size` is about a radius. */
function mark(series: number, x: number, y: number, size: number): string {
  const at = (dx: number, dy: number) =>
    `${(x + size * dx).toFixed(1)} ${(y + size * dy).toFixed(1)}`;
  const corners = CORNERS[series]?.map((corner) => at(...corner));
  const half = `A${size} ${size} 0 0 1`;
  return corners
    ? `M${corners.join("L")}z`
    : `M${at(-1, 0)}${half} ${at(1, 0)}${half} ${at(-1, 0)}`;
}

const pen = (series: number) => (series === NO_SERIES ? "others" : `series-${series}`);

/** `width`, `height` and `em`, the size of its type, are in pixels. */
export function drawGraph(
  language: Language,
  graph: Pick<TrialGraph, "x" | "y" | "series" | "others" | "logarithmic">,
  width: number,
  height: number,
  em: number,
): TemplateResult {
  const { tr, significant } = language;
  const { series, others, logarithmic } = graph;
  const points = pointsOf(graph);
  const [top, bottom, right] = [1.9 * em, height - 2.9 * em, width - em];
  const ys = [...points, ...series.flatMap(({ curve }) => curve)].map(([, y]) => y);
  const up = scaleOf(language, graph.y, ys, logarithmic, Math.max((bottom - top) / (1.5 * em), 4));
  const left = em * (0.9 + 0.62 * Math.max(2, ...up.ticks.map(([, label]) => label.length)));
  const xs = points.map(([x]) => x);
  const across = scaleOf(
    language,
    graph.x,
    xs,
    logarithmic,
    Math.max((right - left) / (4 * em), 4),
  );
  const toX = (x: number) => left + across.share(x) * (right - left);
  const toY = (y: number) => bottom - up.share(y) * (bottom - top);
  const text = (words: string, x: number, y: number, anchor: string, kind = "tick") =>
    svg`<text class=${kind} x=${x} y=${y} text-anchor=${anchor}>${words}</text>`;
  const grid = [
    ...across.ticks.map(([x]) => `M${toX(x)} ${top}V${bottom}`),
    ...up.ticks.map(([y]) => `M${left} ${toY(y)}H${right}`),
  ];
  const radius = (points.length > MOST_MARKS ? 0.14 : 0.3) * em;
  const errorBar = ({ bar }: Mean) => {
    const [dx, dy] = bar[0]?.[0] === bar[1]?.[0] ? [0.45 * em, 0] : [0, 0.45 * em];
    const caps = bar.map(([x, y]) => `M${toX(x) - dx} ${toY(y) - dy}l${2 * dx} ${2 * dy}`);
    return `M${bar.map(([x, y]) => `${toX(x)} ${toY(y)}`).join("L")}${caps[0]}${caps[2]}`;
  };
  const plotted = (index: number, dots: Point[], curve: Point[] = [], means: Mean[] = []) => {
    const shape = ([x, y]: Point) => mark(index, toX(x), toY(y), radius);
    const titled = (dot: Point) =>
      svg`<path class="mark" d=${shape(dot)}><title>${dot.map((each) => significant(each)).join("; ")}</title></path>`;
    return svg`<g class=${pen(index)}>
      <polyline points=${curve.map(([x, y]) => [toX(x), toY(y)]).join(" ")} />
      ${points.length > MOST_MARKS ? svg`<path d=${dots.map(shape).join("")} />` : dots.map(titled)}
      ${means.map((mean) => svg`<path class="bar" d=${errorBar(mean)} />`)}
    </g>`;
  };
  const label = tr("{y} against {x}", { x: graph.x.heading, y: graph.y.heading });
  return html`<svg class="trial-graph" viewBox="0 0 ${width} ${height}" font-size=${em} role="img" aria-label=${label}>
    <path class="grid" d=${grid.join("")} />
    <path class="axes" d="M${left} ${top}V${bottom}H${right}" />
    ${across.ticks.map(([x, words]) => text(words, toX(x), bottom + 1.25 * em, "middle"))}
    ${up.ticks.map(([y, words]) => text(words, left - 0.45 * em, toY(y) + 0.35 * em, "end"))}
    ${text(graph.y.heading, 0.2 * em, 1.05 * em, "start", "name")}
    ${text(graph.x.heading, (left + right) / 2, height - 0.35 * em, "middle", "name")}
    ${plotted(NO_SERIES, others)}
    ${series.map((each, index) => plotted(index, each.points, each.curve, each.means))}
  </svg>`;
}

export function describeFit({ tr }: Language, graph: TrialGraph): TemplateResult {
  const line = ({ label, text }: Coefficient) =>
    html`<p>${label} = <strong>${text.replaceAll("-", "−")}</strong></p>`;
  const key = (index: number, label: string) =>
    html`<p class="key"><svg class="trial-graph" viewBox="0 0 10 10" aria-hidden="true">
      <g class=${pen(index)}><path d=${mark(index, 5, 5, 3.5)} /></g></svg>${label}</p>`;
  const described = ({ label, coefficients, means = [] }: TrialSeries, index: number) =>
    html`${label && key(index, label)}${coefficients.map(line)}
      ${means.map(({ text }) => html`<p class="mean">${text}</p>`)}`;
  return html`<div class="trial-fit">
    ${graph.equation && html`<p translate="no">${graph.equation}</p>`}
    ${graph.series.map(described)}
    ${graph.others.length ? key(NO_SERIES, tr("Other trials, not fitted")) : ""}
    ${graph.notes.map((note) => html`<p class="muted">${note}</p>`)}
  </div>`;
}

// Which parts a link asks for, and the height that suits them.

import { isOn, namesIn, type PageKeys } from "./link";
import { EMBED_HEIGHTS as HEIGHTS, TALL_CONTROLS } from "./protocol";

export interface Layout {
  embedded: boolean;
  /** The scene and its numbers, with no playback bar and no buttons. */
  bare: boolean;
  /** Of an embed. Undefined stands for those of the scene's first screen. */
  controls: string[] | undefined;
  charts: string[];
}

export function layoutOf(page: PageKeys): Layout {
  const bare = isOn(page.bare);
  const embedded = bare || isOn(page.embed);
  return {
    embedded,
    bare,
    controls: embedded ? (namesIn(page.controls) ?? (bare ? [] : undefined)) : undefined,
    charts: namesIn(page.charts) ?? [],
  };
}

/** A lab's parts are made once, so another layout needs another lab. */
export function sameLayout(one: PageKeys, other: PageKeys): boolean {
  return JSON.stringify(layoutOf(one)) === JSON.stringify(layoutOf(other));
}

export function sceneHeight({ bare }: Layout): number {
  return HEIGHTS.stage + (bare ? 0 : HEIGHTS.bar);
}

/** In pixels. The stage takes up any slack. */
export function usualHeight(layout: Layout, question = ""): number {
  const heightOf = (name: string) =>
    new Map(Object.entries(TALL_CONTROLS)).get(name) ?? HEIGHTS.control;
  const controls = layout.controls?.reduce((sum, name) => sum + heightOf(name), 0);
  const below = (controls ?? HEIGHTS.featured) + layout.charts.length * HEIGHTS.chart;
  return (question ? HEIGHTS.question : 0) + sceneHeight(layout) + below;
}

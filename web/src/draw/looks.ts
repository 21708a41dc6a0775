// Generated from physics/pictures/ by `python3 -m web.tooling.looks`.

import type { Bar, Role, Symbol as Sign } from "../lab/protocol";

type Pen = { stroke: string; width: number; dash: number[] };
export type Look = Pen & { fill: string; edge: string; halo: boolean; finish: string };
type Glow = { colour: string; stops: [number, number][]; level: number[]; steep: number[] };

export const FONT_SIZE: number = 12.5;
export const HALO: number = 4;
export const HALO_OPACITY: number = 0.7;
export const ARROW_HEAD: number = 10;
export const SMALLEST_RADIUS: number = 1.5;
export const BASELINE: number = 0.32;
export const WEIGHT: number = 500;
export const HEAVY_WEIGHT: number = 650;
export const HEAVY_FROM: number = 1.25;
export const PANEL_CORNER: number = 6;
export const PANEL_EDGE: number = 1.5;
export const GHOST_OPACITY: number = 0.35;
export const QUARTER_OPACITY: number = 0.64;
export const ENERGY_COLOURS: Record<Bar[0], string> = {
  kinetic: "blue",
  spin: "pale-blue",
  potential: "gold",
  heat: "red",
};
export const ENERGY_LANES: Record<string, number[]> = {
  whole: [0, 1],
  first: [0, 0.47],
  second: [0.53, 1],
};
export const LOOKS: Record<Role, Look> = {
  grid: {"stroke": "ruling", "width": 1, "fill": "", "edge": "", "dash": [], "halo": false, "finish": "painted"},
  axis: {"stroke": "muted", "width": 1, "fill": "muted", "edge": "", "dash": [], "halo": false, "finish": "painted"},
  ground: {"stroke": "ground", "width": 2, "fill": "ground", "edge": "", "dash": [], "halo": false, "finish": "painted"},
  wall: {"stroke": "wall-foot", "width": 1, "fill": "wall", "edge": "", "dash": [], "halo": false, "finish": "painted"},
  floor: {"stroke": "floor-front", "width": 1, "fill": "floor", "edge": "", "dash": [], "halo": false, "finish": "painted"},
  plinth: {"stroke": "plinth-foot", "width": 1, "fill": "plinth", "edge": "", "dash": [], "halo": false, "finish": "painted"},
  sky: {"stroke": "horizon", "width": 1, "fill": "sky", "edge": "", "dash": [], "halo": false, "finish": "painted"},
  hills: {"stroke": "hills", "width": 2, "fill": "hills", "edge": "", "dash": [], "halo": false, "finish": "painted"},
  grass: {"stroke": "grass-foot", "width": 1, "fill": "grass", "edge": "", "dash": [], "halo": false, "finish": "painted"},
  rule: {"stroke": "rule-edge", "width": 1, "fill": "rule", "edge": "rule-edge", "dash": [], "halo": false, "finish": "painted"},
  rail: {"stroke": "rail", "width": 2, "fill": "rail", "edge": "", "dash": [], "halo": false, "finish": "painted"},
  trestle: {"stroke": "trestle", "width": 2, "fill": "trestle", "edge": "", "dash": [], "halo": false, "finish": "painted"},
  platform: {"stroke": "platform-edge", "width": 1, "fill": "platform", "edge": "platform-edge", "dash": [], "halo": false, "finish": "painted"},
  track: {"stroke": "track", "width": 2.5, "fill": "", "edge": "", "dash": [], "halo": false, "finish": "painted"},
  frame: {"stroke": "frame", "width": 4, "fill": "frame", "edge": "", "dash": [], "halo": false, "finish": "painted"},
  shade: {"stroke": "shade", "width": 2, "fill": "shade", "edge": "", "dash": [], "halo": false, "finish": "painted"},
  string: {"stroke": "string", "width": 1, "fill": "", "edge": "", "dash": [], "halo": false, "finish": "painted"},
  spring: {"stroke": "green", "width": 1.75, "fill": "green", "edge": "", "dash": [], "halo": false, "finish": "painted"},
  guide: {"stroke": "muted", "width": 1.25, "fill": "", "edge": "", "dash": [5, 5], "halo": false, "finish": "painted"},
  label: {"stroke": "ink", "width": 1, "fill": "ink", "edge": "", "dash": [], "halo": true, "finish": "painted"},
  zero: {"stroke": "amber", "width": 1.1, "fill": "amber", "edge": "", "dash": [7, 5], "halo": true, "finish": "painted"},
  body: {"stroke": "orange", "width": 2, "fill": "orange", "edge": "orange-edge", "dash": [], "halo": false, "finish": "painted"},
  supported: {"stroke": "blue", "width": 2, "fill": "blue", "edge": "blue-edge", "dash": [], "halo": false, "finish": "painted"},
  slipping: {"stroke": "amber", "width": 2, "fill": "amber", "edge": "", "dash": [], "halo": false, "finish": "painted"},
  airborne: {"stroke": "red", "width": 2, "fill": "red", "edge": "red-edge", "dash": [5, 5], "halo": false, "finish": "painted"},
  detail: {"stroke": "detail", "width": 2, "fill": "detail", "edge": "", "dash": [], "halo": false, "finish": "painted"},
  steel: {"stroke": "steel", "width": 2, "fill": "steel", "edge": "", "dash": [], "halo": false, "finish": "polished"},
  glass: {"stroke": "glass", "width": 2, "fill": "glass", "edge": "", "dash": [], "halo": false, "finish": "clear"},
  aluminium: {"stroke": "aluminium", "width": 2, "fill": "aluminium", "edge": "", "dash": [], "halo": false, "finish": "satin"},
  brass: {"stroke": "brass", "width": 2, "fill": "brass", "edge": "", "dash": [], "halo": false, "finish": "polished"},
  rubber: {"stroke": "rubber", "width": 2, "fill": "rubber", "edge": "", "dash": [], "halo": false, "finish": "matt"},
  grip: {"stroke": "muted", "width": 1.5, "fill": "", "edge": "", "dash": [4, 5], "halo": false, "finish": "painted"},
  handle: {"stroke": "accent", "width": 2, "fill": "stage", "edge": "accent", "dash": [], "halo": false, "finish": "painted"},
  selected: {"stroke": "accent", "width": 2.5, "fill": "", "edge": "", "dash": [], "halo": false, "finish": "painted"},
  tape: {"stroke": "tape-edge", "width": 1, "fill": "tape", "edge": "tape-edge", "dash": [], "halo": false, "finish": "painted"},
  tool: {"stroke": "tool", "width": 2, "fill": "tool", "edge": "", "dash": [], "halo": false, "finish": "painted"},
  dial: {"stroke": "ink", "width": 1.5, "fill": "surface", "edge": "", "dash": [], "halo": false, "finish": "painted"},
  velocity: {"stroke": "green", "width": 2.25, "fill": "green", "edge": "", "dash": [], "halo": false, "finish": "painted"},
  force: {"stroke": "violet", "width": 2.25, "fill": "violet", "edge": "", "dash": [], "halo": false, "finish": "painted"},
  push: {"stroke": "amber", "width": 2.25, "fill": "amber", "edge": "", "dash": [], "halo": false, "finish": "painted"},
  pulse: {"stroke": "pulse", "width": 2, "fill": "pulse", "edge": "", "dash": [], "halo": false, "finish": "painted"},
  data: {"stroke": "violet", "width": 1.5, "fill": "violet", "edge": "", "dash": [], "halo": false, "finish": "painted"},
  strobe: {"stroke": "strobe-edge", "width": 1.1, "fill": "strobe", "edge": "strobe-edge", "dash": [], "halo": false, "finish": "painted"},
  apex: {"stroke": "ink", "width": 1, "fill": "ink", "edge": "", "dash": [], "halo": false, "finish": "painted"},
};
export const OUTLINES: Partial<Record<Sign, number[]>> = {
  square: [-1, -1, 1, -1, 1, 1, -1, 1],
  diamond: [0, -1.3, 1.3, 0, 0, 1.3, -1.3, 0],
  triangle: [0, -1.3, 1.2, 0.9, -1.2, 0.9],
};
export const STEEPEST_HORIZON: number = -0.64;
export const GLOWS: Record<string, Glow[]> = {
  polished: [{"colour": "", "stops": [[0, 1]], "level": [0, 0, 1, 1, 0], "steep": [0, 0, 1, 1, 0]}, {"colour": "shade", "stops": [[0.66, 0.76], [0.8, 0.46], [0.92, 0.1], [1, 0]], "level": [0, -0.36, 1.55, 0.88, 0], "steep": [0, -0.04, 1.03, 1.03, 0]}, {"colour": "shade", "stops": [[0.3, 0.7], [0.65, 0.42], [1, 0]], "level": [0, 0.76, 0.46, 0.2, 0], "steep": [0, 1.12, 0.7, 0.2, 0]}, {"colour": "", "stops": [[0.92, 1], [1, 0]], "level": [0, -0.47, 1.04, 0.52, 0], "steep": [0, -0.07, 0.67, 0.71, 0]}, {"colour": "shade", "stops": [[0.4, 0.0], [0.76, 0.16], [0.92, 0.03], [1, 0.0]], "level": [0, -0.47, 1.04, 0.52, 0], "steep": [0, -0.07, 0.67, 0.71, 0]}, {"colour": "detail", "stops": [[0, 0.6], [0.5, 0.4], [1, 0.0]], "level": [0, -0.68, 0.66, 0.38, 0], "steep": [0, -0.1, 0.5, 0.5, 0]}, {"colour": "rim", "stops": [[0.7, 0], [0.88, 0.07], [0.96, 0.2], [1, 0.42]], "level": [0, 0, 1, 1, 0], "steep": [0, 0, 1, 1, 0]}, {"colour": "detail", "stops": [[0.78, 0.93], [1, 0.0]], "level": [-0.35, -0.38, 0.27, 0.16, -0.7], "steep": [-0.26, 0.24, 0.22, 0.12, 0.6]}, {"colour": "detail", "stops": [[0.64, 0.55], [1, 0.0]], "level": [0.58, -0.28, 0.19, 0.07, 1.15], "steep": [0.5, 0.08, 0.16, 0.06, -0.1]}],
  satin: [{"colour": "", "stops": [[0, 1]], "level": [0, 0, 1, 1, 0], "steep": [0, 0, 1, 1, 0]}, {"colour": "shade", "stops": [[0.66, 0.38], [0.8, 0.23], [0.92, 0.05], [1, 0.0]], "level": [0, -0.36, 1.55, 0.88, 0], "steep": [0, -0.04, 1.03, 1.03, 0]}, {"colour": "shade", "stops": [[0.3, 0.35], [0.65, 0.21], [1, 0.0]], "level": [0, 0.76, 0.46, 0.2, 0], "steep": [0, 1.12, 0.7, 0.2, 0]}, {"colour": "", "stops": [[0.5, 1], [1, 0]], "level": [0, -0.47, 1.04, 0.52, 0], "steep": [0, -0.07, 0.67, 0.71, 0]}, {"colour": "shade", "stops": [[0.4, 0.0], [0.76, 0.04], [0.92, 0.01], [1, 0.0]], "level": [0, -0.47, 1.04, 0.52, 0], "steep": [0, -0.07, 0.67, 0.71, 0]}, {"colour": "detail", "stops": [[0, 0.42], [0.5, 0.28], [1, 0.0]], "level": [0, -0.68, 0.66, 0.38, 0], "steep": [0, -0.1, 0.5, 0.5, 0]}, {"colour": "shade", "stops": [[0.2, 0.0], [0.45, 0.03], [0.72, 0.07], [1, 0.12]], "level": [-0.3, -0.48, 1.45, 1.45, 0], "steep": [-0.3, -0.48, 1.45, 1.45, 0]}, {"colour": "rim", "stops": [[0.7, 0], [0.88, 0.07], [0.96, 0.2], [1, 0.42]], "level": [0, 0, 1, 1, 0], "steep": [0, 0, 1, 1, 0]}, {"colour": "detail", "stops": [[0.42, 0.57], [1, 0.0]], "level": [-0.35, -0.38, 0.27, 0.16, -0.7], "steep": [-0.26, 0.24, 0.22, 0.12, 0.6]}, {"colour": "detail", "stops": [[0.35, 0.3], [1, 0.0]], "level": [0.58, -0.28, 0.19, 0.07, 1.15], "steep": [0.5, 0.08, 0.16, 0.06, -0.1]}],
  painted: [{"colour": "", "stops": [[0, 1]], "level": [0, 0, 1, 1, 0], "steep": [0, 0, 1, 1, 0]}, {"colour": "shade", "stops": [[0.66, 0.06], [0.8, 0.04], [0.92, 0.01], [1, 0.0]], "level": [0, -0.36, 1.55, 0.88, 0], "steep": [0, -0.04, 1.03, 1.03, 0]}, {"colour": "shade", "stops": [[0.3, 0.06], [0.65, 0.03], [1, 0.0]], "level": [0, 0.76, 0.46, 0.2, 0], "steep": [0, 1.12, 0.7, 0.2, 0]}, {"colour": "", "stops": [[0.6, 1], [1, 0]], "level": [0, -0.47, 1.04, 0.52, 0], "steep": [0, -0.07, 0.67, 0.71, 0]}, {"colour": "shade", "stops": [[0.4, 0.0], [0.76, 0.01], [0.92, 0.0], [1, 0.0]], "level": [0, -0.47, 1.04, 0.52, 0], "steep": [0, -0.07, 0.67, 0.71, 0]}, {"colour": "detail", "stops": [[0, 0.17], [0.5, 0.11], [1, 0.0]], "level": [0, -0.68, 0.66, 0.38, 0], "steep": [0, -0.1, 0.5, 0.5, 0]}, {"colour": "shade", "stops": [[0.2, 0.0], [0.45, 0.07], [0.72, 0.18], [1, 0.34]], "level": [-0.3, -0.48, 1.45, 1.45, 0], "steep": [-0.3, -0.48, 1.45, 1.45, 0]}, {"colour": "rim", "stops": [[0.7, 0], [0.88, 0.07], [0.96, 0.2], [1, 0.42]], "level": [0, 0, 1, 1, 0], "steep": [0, 0, 1, 1, 0]}, {"colour": "detail", "stops": [[0.51, 0.66], [1, 0.0]], "level": [-0.35, -0.38, 0.27, 0.16, -0.7], "steep": [-0.26, 0.24, 0.22, 0.12, 0.6]}, {"colour": "detail", "stops": [[0.42, 0.36], [1, 0.0]], "level": [0.58, -0.28, 0.19, 0.07, 1.15], "steep": [0.5, 0.08, 0.16, 0.06, -0.1]}],
  matt: [{"colour": "", "stops": [[0, 1]], "level": [0, 0, 1, 1, 0], "steep": [0, 0, 1, 1, 0]}, {"colour": "shade", "stops": [[0.66, 0.02], [0.8, 0.01], [0.92, 0.0], [1, 0.0]], "level": [0, -0.36, 1.55, 0.88, 0], "steep": [0, -0.04, 1.03, 1.03, 0]}, {"colour": "shade", "stops": [[0.3, 0.01], [0.65, 0.01], [1, 0.0]], "level": [0, 0.76, 0.46, 0.2, 0], "steep": [0, 1.12, 0.7, 0.2, 0]}, {"colour": "", "stops": [[0, 1], [1, 0]], "level": [0, -0.47, 1.04, 0.52, 0], "steep": [0, -0.07, 0.67, 0.71, 0]}, {"colour": "detail", "stops": [[0, 0.08], [0.5, 0.06], [1, 0.0]], "level": [0, -0.68, 0.66, 0.38, 0], "steep": [0, -0.1, 0.5, 0.5, 0]}, {"colour": "shade", "stops": [[0.2, 0], [0.45, 0.13], [0.72, 0.33], [1, 0.62]], "level": [-0.3, -0.48, 1.45, 1.45, 0], "steep": [-0.3, -0.48, 1.45, 1.45, 0]}, {"colour": "rim", "stops": [[0.7, 0], [0.88, 0.07], [0.96, 0.2], [1, 0.42]], "level": [0, 0, 1, 1, 0], "steep": [0, 0, 1, 1, 0]}, {"colour": "detail", "stops": [[0.0, 0.15], [1, 0.0]], "level": [-0.35, -0.38, 0.27, 0.16, -0.7], "steep": [-0.26, 0.24, 0.22, 0.12, 0.6]}],
  clear: [{"colour": "", "stops": [[0, 1]], "level": [0, 0, 1, 1, 0], "steep": [0, 0, 1, 1, 0]}, {"colour": "shade", "stops": [[0.66, 0.17], [0.8, 0.1], [0.92, 0.02], [1, 0.0]], "level": [0, -0.36, 1.55, 0.88, 0], "steep": [0, -0.04, 1.03, 1.03, 0]}, {"colour": "shade", "stops": [[0.3, 0.15], [0.65, 0.09], [1, 0.0]], "level": [0, 0.76, 0.46, 0.2, 0], "steep": [0, 1.12, 0.7, 0.2, 0]}, {"colour": "", "stops": [[0.94, 1], [1, 0]], "level": [0, -0.47, 1.04, 0.52, 0], "steep": [0, -0.07, 0.67, 0.71, 0]}, {"colour": "shade", "stops": [[0.4, 0.0], [0.76, 0.04], [0.92, 0.01], [1, 0.0]], "level": [0, -0.47, 1.04, 0.52, 0], "steep": [0, -0.07, 0.67, 0.71, 0]}, {"colour": "detail", "stops": [[0, 0.28], [0.5, 0.19], [1, 0.0]], "level": [0, -0.68, 0.66, 0.38, 0], "steep": [0, -0.1, 0.5, 0.5, 0]}, {"colour": "shade", "stops": [[0.35, 0], [0.85, 0.25]], "level": [0.24, 0.62, 1.1, 0.95, 0], "steep": [0.24, 0.62, 1.1, 0.95, 0]}, {"colour": "detail", "stops": [[0, 0.35], [0.45, 0]], "level": [0.24, 0.62, 1.1, 0.95, 0], "steep": [0.24, 0.62, 1.1, 0.95, 0]}, {"colour": "rim", "stops": [[0.7, 0], [0.88, 0.07], [0.96, 0.2], [1, 0.42]], "level": [0, 0, 1, 1, 0], "steep": [0, 0, 1, 1, 0]}, {"colour": "detail", "stops": [[0.8, 0.95], [1, 0.0]], "level": [-0.35, -0.38, 0.27, 0.16, -0.7], "steep": [-0.26, 0.24, 0.22, 0.12, 0.6]}, {"colour": "detail", "stops": [[0.66, 0.56], [1, 0.0]], "level": [0.58, -0.28, 0.19, 0.07, 1.15], "steep": [0.5, 0.08, 0.16, 0.06, -0.1]}],
  shadow: [{"colour": "shade", "stops": [[0, 0.62], [0.25, 0.52], [0.75, 0.1], [0.9, 0.02], [1, 0]], "level": [0, 0, 1, 1, 0], "steep": [0, 0, 1, 1, 0]}],
};

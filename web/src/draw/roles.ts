// How each role in physics/scenes/shapes.py looks. Colours name variables in styles/theme.css.

export interface Look {
  /** Lines and words. */
  stroke: string;
  /** Circles, polygons and marks; without it they are outlines. */
  fill?: string;
  /** The outline of a filled shape, where it has one. */
  edge?: string;
  width: number;
  dash?: number[];
}

const solid = (name: string, width = 2): Look => ({ stroke: name, fill: name, width });
const body = (name: string): Look => ({ ...solid(name), edge: `${name}-edge` });

const LOOKS: Record<string, Look> = {
  grid: { stroke: "grid", width: 1 },
  axis: solid("muted", 1),
  ground: solid("ground"),
  platform: { stroke: "platform-edge", fill: "platform", edge: "platform-edge", width: 1 },
  track: { stroke: "track", width: 2.5 },
  frame: solid("frame", 4),
  shade: solid("shade"),
  string: { stroke: "string", width: 1 },
  spring: solid("green", 1.75),
  guide: { stroke: "muted", width: 1.25, dash: [5, 5] },
  label: solid("ink", 1),
  body: body("orange"),
  supported: body("blue"),
  airborne: { ...body("red"), dash: [5, 5] },
  detail: solid("detail"),
  steel: solid("steel"),
  glass: solid("glass"),
  aluminium: solid("aluminium"),
  brass: solid("brass"),
  rubber: solid("rubber"),
  grip: { stroke: "muted", width: 1.5, dash: [4, 5] },
  handle: { stroke: "accent", fill: "stage", edge: "accent", width: 2 },
  selected: { stroke: "accent", width: 2.5 },
  velocity: solid("green", 2.25),
  force: solid("violet", 2.25),
  push: solid("amber", 2.25),
  pulse: solid("pulse"),
  data: solid("violet", 1.5),
};

export function lookOf(role: string): Look {
  const look = LOOKS[role];
  if (!look) throw new Error(`No look is defined for the role "${role}"`);
  return look;
}

// The default ball and a lossless cradle in planck.js and matter-js. Prints JSON for rivals.py.
// Each engine gets the units that it is tuned for, no friction or sleeping, and several step sizes.
import { createRequire } from "node:module";

const require = createRequire(new URL("../../web/", import.meta.url));
const planck = require("planck");
const Matter = require("matter-js");

const G = 9.81;
const TICKS = 120;
const RATES = [120, 1200, 12_000];
const ROUNDS = 3;
const BALL = { y: 2.2, radius: 0.2, restitution: 0.65, restSpeed: 0.2, seconds: 3 };
const CRADLE = { balls: 5, radius: 0.0127, length: 0.15, angle: Math.PI / 6, seconds: 10 };
const GAPS = { touching: 0, apart: 0.001 };

/** The pivot's x, and the centre's x and y, in metres with the pivots at y = 0. */
function hanging(index, gap) {
  const pivot = index * (2 * CRADLE.radius + gap);
  const angle = index ? 0 : -CRADLE.angle;
  return [pivot, pivot + CRADLE.length * Math.sin(angle), -CRADLE.length * Math.cos(angle)];
}

const eachBall = (make) => Array.from({ length: CRADLE.balls }, (_, index) => make(index));

/** An angle and a speed along the arc, from a place and a velocity relative to the pivot. */
function swing(x, y, vx, vy) {
  const angle = Math.atan2(x, -y);
  return [angle, vx * Math.cos(angle) + vy * Math.sin(angle)];
}

const planckScenes = {
  ball(rate) {
    planck.Settings.velocityThreshold = BALL.restSpeed;
    const world = new planck.World({ gravity: { x: 0, y: -G }, allowSleep: false });
    // A contact settles one slop inside the edge's skin of two, so this puts the floor at zero.
    const y = -planck.Settings.linearSlop;
    world.createBody().createFixture(new planck.Edge({ x: -9, y }, { x: 9, y }), { friction: 0 });
    const body = world.createDynamicBody({ position: { x: 0, y: BALL.y }, bullet: true });
    body.createFixture(new planck.Circle(BALL.radius), {
      density: 1,
      restitution: BALL.restitution,
    });
    return { step: () => world.step(1 / rate, 8, 3), read: () => body.getPosition().y };
  },
  cradle(rate, gap) {
    const scale = 40; // Box2D is tuned for bodies of about a metre; with gravity scaled, time is not
    planck.Settings.velocityThreshold = 0;
    const world = new planck.World({ gravity: { x: 0, y: -G * scale }, allowSleep: false });
    const frame = world.createBody();
    const readers = eachBall((index) => {
      const [pivot, x, y] = hanging(index, gap).map((metres) => metres * scale);
      const body = world.createDynamicBody({ position: { x, y }, fixedRotation: true });
      const surface = { density: 1, restitution: 1, friction: 0 };
      body.createFixture(new planck.Circle(CRADLE.radius * scale), surface);
      world.createJoint(new planck.DistanceJoint({}, frame, body, { x: pivot, y: 0 }, { x, y }));
      return () => {
        const [at, velocity] = [body.getPosition(), body.getLinearVelocity()];
        return swing(at.x - pivot, at.y, velocity.x / scale, velocity.y / scale);
      };
    });
    return { step: () => world.step(1 / rate, 20, 10), read: () => readers.map((read) => read()) };
  },
};

/** Matter counts in pixels, with y down, and in milliseconds; its velocities are per 1/60 s. */
function matterWorld(scale, restSpeed) {
  Matter.Resolver._restingThresh = (restSpeed * scale) / 60;
  const gravity = { x: 0, y: 1, scale: (G * scale) / 1e6 };
  return Matter.Engine.create({ gravity, constraintIterations: 10, velocityIterations: 10 });
}
const SLIPPERY = { friction: 0, frictionStatic: 0, frictionAir: 0, inertia: Infinity };
const SIDES = 64; // its circles are polygons

const matterScenes = {
  ball(rate) {
    const scale = 200;
    const engine = matterWorld(scale, BALL.restSpeed);
    const surface = { ...SLIPPERY, restitution: BALL.restitution };
    const ball = Matter.Bodies.polygon(0, -BALL.y * scale, SIDES, BALL.radius * scale, surface);
    const floor = Matter.Bodies.rectangle(0, 200, 2000, 400, { isStatic: true });
    Matter.Composite.add(engine.world, [ball, floor]);
    return {
      step: () => Matter.Engine.update(engine, 1000 / rate),
      read: () => -ball.position.y / scale,
    };
  },
  cradle(rate, gap) {
    const scale = 2000;
    const engine = matterWorld(scale, 0.001);
    const readers = eachBall((index) => {
      const [pivot, x, y] = hanging(index, gap).map((metres) => metres * scale);
      // The flats of neighbouring polygons are what touch.
      const radius = (CRADLE.radius * scale) / Math.cos(Math.PI / SIDES);
      const body = Matter.Bodies.polygon(x, -y, SIDES, radius, { ...SLIPPERY, restitution: 1 });
      const string = Matter.Constraint.create({ pointA: { x: pivot, y: 0 }, bodyB: body });
      Matter.Composite.add(engine.world, [body, string]);
      return () => {
        const velocity = Matter.Vector.mult(Matter.Body.getVelocity(body), 60 / scale);
        return swing(body.position.x - pivot, -body.position.y, velocity.x, -velocity.y);
      };
    });
    return {
      step: () => Matter.Engine.update(engine, 1000 / rate),
      read: () => readers.map((read) => read()),
    };
  },
};

/** A reading at each tick, and the least cost of a few runs in ms for each simulated second. */
function run(make, rate, seconds) {
  let cost = Infinity;
  let readings = [];
  for (let round = 0; round < ROUNDS; round++) {
    const { step, read } = make();
    readings = [read()];
    const start = performance.now();
    for (let tick = 0; tick < seconds * TICKS; tick++) {
      for (let part = 0; part < rate / TICKS; part++) step();
      readings.push(read());
    }
    cost = Math.min(cost, (performance.now() - start) / seconds);
  }
  return { readings, cost };
}

const results = [];
for (const [engine, scenes] of [
  ["planck.js", planckScenes],
  ["matter-js", matterScenes],
]) {
  for (const rate of RATES) {
    const ball = run(() => scenes.ball(rate), rate, BALL.seconds);
    results.push({ engine, rate, case: "ball", cost: ball.cost, heights: ball.readings });
    for (const [name, gap] of Object.entries(GAPS)) {
      const { readings, cost } = run(() => scenes.cradle(rate, gap), rate, CRADLE.seconds);
      const [angles, speeds] = [0, 1].map((part) =>
        readings.map((row) => row.map((pair) => pair[part])),
      );
      results.push({ engine, rate, case: name, cost, angles, speeds });
    }
  }
}
console.log(JSON.stringify(results));

"""Error and cost beside planck.js and matter-js. All three run in Node and are scored alike."""

import json
import math
from pathlib import Path

from web.tooling import toolchain

G, LENGTH, ANGLE = 9.81, 0.15, math.radians(30)
AFTER_FIRST_IMPACT = 36  # the tick at 0.3 s, when the striker has hit and nothing has come back
# Shares of the striker's speed. Touching: Hertz's law. 1 mm apart: each pair swaps its speeds in
# turn, which leaves four balls 1 mm from where they hang.
LEFT_BEHIND = 0.001 / LENGTH / (2 * math.sin(ANGLE / 2))
EXIT_SPEEDS = {
    "touching": (-0.0711, -0.0303, -0.0145, 0.1270, 0.9888),
    "apart": (*[-LEFT_BEHIND] * 4, math.sqrt(1 - 4 * LEFT_BEHIND**2)),
}


def _exact_height(time):
    """The default ball: a fall of 2 m, restitution 0.65, at rest from 0.2 m/s down."""
    speed = math.sqrt(2 * G * 2)
    time += speed / G  # as if it had left the floor
    while time > 2 * speed / G:
        if speed <= 0.2:
            return 0.2
        time -= 2 * speed / G
        speed *= 0.65
    return 0.2 + speed * time - G * time**2 / 2


def _energy(angle, speed):
    """For each kilogram, as a share of the striker's at release."""
    return (speed**2 / 2 + G * LENGTH * (1 - math.cos(angle))) / (
        G * LENGTH * (1 - math.cos(ANGLE))
    )


def _ball(result):
    errors = [abs(y - _exact_height(tick / 120)) for tick, y in enumerate(result["heights"])]
    return {"worst error of height, m": max(errors)}


def _cradle(result):
    angles, speeds = result["angles"], result["speeds"]
    # A ball's energy gives back the speed with which it left the bottom of its swing.
    shares = [
        math.copysign(math.sqrt(_energy(angle, speed)), speed)
        for angle, speed in zip(angles[AFTER_FIRST_IMPACT], speeds[AFTER_FIRST_IMPACT], strict=True)
    ]
    errors = [abs(a - b) for a, b in zip(shares, EXIT_SPEEDS[result["case"]], strict=True)]
    return {
        "exit speeds": " ".join(f"{share:+.2f}" for share in shares),
        "worst error": max(errors),
        "energy change in 10 s": sum(map(_energy, angles[-1], speeds[-1])) - 1,
    }


def compare(ours):
    script = Path(__file__).with_suffix(".mjs")
    results = ours + json.loads(
        toolchain.run("run the rivals", toolchain.node_program("node"), script)
    )
    return tuple(
        [
            {case: r["engine"], "steps/s": r["rate"], **score(r), "ms for each second": r["cost"]}
            for r in results
            if r["case"] == case
        ]
        for case, score in {"ball": _ball, "touching": _cradle, "apart": _cradle}.items()
    )

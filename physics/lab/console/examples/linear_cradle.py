"""A linear against a Hertz cradle."""

import physics
from physics.lab.console import lab, plot


def spring(overlap: float, rate: float, pair: object) -> float:
    return 4e7 * overlap  # N: about as stiff as steel balls in an impact


lossless = {"restitution": 1, "drag": 0}
axes = {"title": "Momentum after impact", "xlabel": "Ball", "ylabel": "Share"}
shares = {}
for name, law in [("Hertz", None), ("Linear", spring)]:
    run = physics.simulate("cradle", 0.21, contact_law=law, **lossless)
    speeds = run["speed"][-1]  # of each ball, just after the first impact
    shares[name] = speeds / speeds.sum()
    print(f"{name}: the last ball takes {shares[name][-1]:.1%}.")
    plot([1, 2, 3, 4, 5], shares[name], label=name, **axes)

lab.open("cradle", contact_law=spring)  # the springs now act in the scene

"""Settling time against restitution."""

import numpy as np

import physics
from physics.lab.console import plot

g, height, radius = 9.81, 1.0, 0.2  # m/s², m, m
drop = {"gravity": g, "radius": radius, "y": height + radius, "rest_speed": 0.001}

es = np.linspace(0.1, 0.9, 17)
times = []
for e in es:
    run = physics.simulate("ball", 9, restitution=e, **drop)
    times.append(run.events[-1].time)  # the last event is "rest"

# Each flight is e times as long as the one before: a geometric series.
exact = np.sqrt(2 * height / g) * (1 + es) / (1 - es)
worst = max(abs(times - exact))
print(f"The closed form is met within {worst:.4f} s.")

plot(es, exact, label="Closed form", title="Settling time", xlabel="Restitution")
plot(es, times, label="Simulated", style="points", ylabel="Time (s)")

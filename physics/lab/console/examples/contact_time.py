"""Contact time against speed."""

import numpy as np

import physics
from physics.lab.console import plot

g, length = 9.81, 0.15  # m/s², m
pair = {"balls": 2, "length": length, "restitution": 1, "drag": 0}

angles = np.geomspace(2, 60, 10)  # degrees
speeds = np.sqrt(2 * g * length * (1 - np.cos(np.radians(angles))))
times = []
for angle in angles:
    run = physics.simulate("cradle", 0.3, angle_deg=angle, **pair)
    times.append(run.events[0].duration * 1e6)  # µs

# A power law is a straight line between the logarithms.
power, offset = np.polyfit(np.log(speeds), np.log(times), 1)
print(f"The time goes as the speed to the power {power:.4f}.")
print("Hertz's theory says -1/5.")

v = np.linspace(speeds[0], speeds[-1], 100)
plot(v, np.exp(offset) * v**power, label="Power law", title="Contact time")
axes = {"xlabel": "Speed (m/s)", "ylabel": "Time (µs)"}
plot(speeds, times, label="Simulated", style="points", **axes)

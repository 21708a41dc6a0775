"""The lowest release that clears the loop."""

import physics
from physics.lab.console import lab, plot

# The loop's radius is 1 m. Its ramp is y = -x, so x sets the height.
low, high = 2.0, 3.2  # m: from one the ball falls off, from the other not
while high - low > 0.005:
    height = (low + high) / 2
    run = physics.simulate("coaster", 2.2, track="loop", x=-height)
    if any(event.kind == "takeoff" for event in run.events):
        low = height
    else:
        high, cleared = height, run

print(f"The lowest release is between {low:.3f} and {high:.3f} m.")
print("Theory says 5/2 of the radius.")

axes = {"xlabel": "Time (s)", "ylabel": "Force (N)"}
time, push = cleared["time"], cleared["normal_force"]
plot(time, push, label="Push", title="The track's push", **axes)
lab.open("coaster", track="loop", x=-high)

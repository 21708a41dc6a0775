"""A drop of the lab's own ball, for the page to paint as a video."""

from physics.api import simulate
from physics.lab.protocol.recordings import ExampleFilm

WIDTH, HEIGHT, FLOOR = 300, 400, 360.0  # pixels
PIXELS_A_METRE = 300
RADIUS = 0.033  # m, a tennis ball's
SECONDS, RATE = 2.6, 60
START, DRIFT = 90, 45  # pixels from the left, and a second


def example_film() -> ExampleFilm:
    run = simulate("ball", SECONDS, dt=1 / RATE, y=1.05, radius=RADIUS, restitution=0.78)
    x, y = START + DRIFT * run["time"], FLOOR - PIXELS_A_METRE * run["y"]
    return ExampleFilm(
        width=WIDTH,
        height=HEIGHT,
        floor=FLOOR,
        radius=RADIUS * PIXELS_A_METRE,
        times=run["time"].tolist(),
        places=list(zip(x.tolist(), y.tolist(), strict=True)),
    )

"""The names, numbers and sentences that go with the picture."""

from collections.abc import Iterator
from functools import cache

from physics.language import tr, trn
from physics.models.collisions.state import ImpactRecord
from physics.scenes.collisions.drawing import Sight, along
from physics.scenes.collisions.results import parting_angle
from physics.scenes.dashboard import Readout

ADD = {"line": tr("Add a cart"), "plane": tr("Add a puck"), "upright": tr("Add a ball")}
HINTS = {
    "line": tr("Drag a cart, or the tip of its arrow."),
    "plane": tr("Drag a puck, or the tip of its arrow."),
    "upright": tr("Drag a ball, or the tip of its arrow."),
}


@cache  # each of 30 handles is named in every frame
def body_name(space: str, body: int) -> str:
    return {
        "line": tr("Cart {number}", number=body + 1),
        "plane": tr("Puck {number}", number=body + 1),
        "upright": tr("Ball {number}", number=body + 1),
    }[space]


def readouts(sight: Sight, record: ImpactRecord | None) -> Iterator[Readout]:
    model, state, total = sight.model, sight.state, sum(sight.momenta)
    parts = [(tr("Momentum"), along(model, total))]
    if sight.space == "plane":
        parts = [(tr("Momentum x"), total.real), (tr("Momentum y"), total.imag)]
    for name, value in parts:
        yield Readout(name, round(value, 9), "kg m/s", 2, featured=True)
    yield Readout(tr("Impacts"), state.hits, decimals=0, featured=True)
    if sight.space == "upright":
        top = max(place.imag for place in sight.motion.places)
        yield Readout(tr("Top ball's centre"), top, "m", 2, featured=True)
    if sight.space == "plane":
        angle = record and parting_angle(record)
        is_pair = model.params.balls == 2
        yield Readout(tr("Parting angle"), "–" if angle is None else angle, "°", 1, is_pair)
        yield Readout(tr("Angular momentum"), round(model.momentum(state).angular, 9), "kg m²/s")


def describe(sight: Sight) -> Iterator[str]:
    model, count = sight.model, sight.model.params.balls
    yield {
        "line": trn("{count} cart on a level track.", "{count} carts on a level track.", count),
        "plane": trn("{count} puck on an air table.", "{count} pucks on an air table.", count),
        "upright": trn("{count} ball above a floor.", "{count} balls above a floor.", count),
    }[sight.space]
    for body in sight.detailed:
        name = body_name(sight.space, body)
        at, v = sight.motion.places[body], sight.velocities[body]
        if sight.space == "plane":
            yield tr(
                "{name} is at x {x:.2f} and y {y:.2f} metres, with velocity {vx:.2f} and {vy:.2f} "
                "metres a second.",
                name=name, x=at.real, y=at.imag, vx=v.real, vy=v.imag,
            )  # fmt: skip
        else:
            yield tr(
                "{name} is at {place:.2f} metres, with velocity {velocity:.2f} metres a second.",
                name=name, place=along(model, at), velocity=along(model, v),
            )  # fmt: skip

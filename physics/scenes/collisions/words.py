"""The names, numbers and sentences that go with the picture."""

from physics.language import joined, tr, trn
from physics.models.collisions import Collisions, CollisionsState
from physics.models.collisions.state import Hit, ImpactRecord
from physics.scenes.collisions.frame import Sight
from physics.scenes.collisions.results import parting_angle
from physics.scenes.dashboard import Readout

MOMENTUM_UNIT = "kg m/s"
ADD = {"line": tr("Add a cart"), "plane": tr("Add a puck"), "upright": tr("Add a ball")}
HINTS = {
    "line": tr("Drag a cart, or the tip of its arrow."),
    "plane": tr("Drag a puck, or the tip of its arrow."),
    "upright": tr("Drag a ball, or the tip of its arrow."),
}


def body_name(model: Collisions, body: int) -> str:
    if model.params.space == "line":
        return tr("Cart {number}", number=body + 1)
    if model.params.space == "plane":
        return tr("Puck {number}", number=body + 1)
    return tr("Ball {number}", number=body + 1)


def components(model: Collisions) -> list[tuple[str, complex]]:
    """Those that momentum has in this space: each one's name, and its direction."""
    if model.params.space == "plane":
        return [(tr("Momentum x"), 1), (tr("Momentum y"), 1j)]
    return [(tr("Momentum"), 1j if model.has_height else 1)]


def readouts(sight: Sight, state: CollisionsState, record: ImpactRecord | None) -> list[Readout]:
    model, total, axes = sight.model, sum(sight.momenta()), components(sight.model)
    shown = [
        Readout(name, round((total / axis).real, 9), MOMENTUM_UNIT, 2, True) for name, axis in axes
    ]
    shown.append(Readout(tr("Impacts"), state.hits, decimals=0, featured=True))
    if model.has_height:
        places = sight.motion.places
        top = max(range(len(places)), key=lambda body: places[body].imag)
        shown.append(Readout(tr("Top ball's centre"), places[top].imag, "m", 2, True))
    if model.params.space == "plane":
        angle = record and parting_angle(record)
        shown.append(
            Readout(
                tr("Parting angle"),
                "–" if angle is None else angle,
                "°",
                1,
                model.params.balls == 2,
            )
        )
        shown.append(
            Readout(tr("Angular momentum"), round(model.momentum(state).angular, 9), "kg m²/s")
        )
    return shown


def describe(sight: Sight, chosen: int) -> str:
    """Up to three bodies are gone through; of more, the chosen one."""
    model, count = sight.model, sight.model.params.balls
    sentences = [
        {
            "line": trn("{count} cart on a level track.", "{count} carts on a level track.", count),
            "plane": trn("{count} puck on an air table.", "{count} pucks on an air table.", count),
            "upright": trn("{count} ball above a floor.", "{count} balls above a floor.", count),
        }[model.params.space]
    ]
    for body in range(count) if count <= 3 else (chosen,):
        name, place, velocity = (
            body_name(model, body),
            sight.motion.places[body],
            sight.motion.velocities[body],
        )
        if model.params.space == "plane":
            sentence = tr(
                "{name} is at x {x:.2f} and y {y:.2f} metres, with velocity {vx:.2f} and {vy:.2f} "
                "metres a second.",
                name=name, x=place.real, y=place.imag, vx=velocity.real, vy=velocity.imag,
            )  # fmt: skip
        else:
            [(_, axis)] = components(model)
            sentence = tr(
                "{name} is at {place:.2f} metres, with velocity {velocity:.2f} metres a second.",
                name=name, place=(place / axis).real, velocity=(velocity / axis).real,
            )  # fmt: skip
        sentences.append(sentence)
    return joined(" ", sentences)


def announce(model: Collisions, hit: Hit) -> str:
    first, *others = (body_name(model, body) for body in hit.bodies)
    if others:
        return tr(
            "{first} and {second} collide at {speed:.2f} metres a second.",
            first=first, second=others[0], speed=hit.speed_in,
        )  # fmt: skip
    return tr("{name} bounces at {speed:.2f} metres a second.", name=first, speed=hit.speed_in)

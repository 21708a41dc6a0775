"""The parameters of carts, pucks and stacked balls."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

from physics.errors import InputError
from physics.language import tr, trc
from physics.models.collisions.layout import AXES, FARTHEST, Layout
from physics.models.quantities import FREE_FALL, Gravity, Mass, Restitution
from physics.parameters.sets import Parameters, split_name
from physics.parameters.specs import Choice, Each, Number, Toggle

MOST_BALLS = 30
FASTEST = 50  # m/s, at the release

PerBall = float | tuple[float, ...]

_BODIES, _WALLS = tr("Bodies"), tr("Walls")
_each = partial(Each.ball, group=_BODIES, thing=tr("Body"), restarts=True)
_RATES = "vx", "vy", "spin"
_SPACES_OF = {  # for the parameters that not every space has
    **dict.fromkeys(("x", "vx", "walls", "width"), ("line", "plane")),
    **dict.fromkeys(("y", "vy"), ("plane", "upright")),
    **dict.fromkeys(("spin", "depth", "friction", "inertia", "stick"), ("plane",)),
    "gravity": ("upright",),
}


def _position(label: str, meaning: str) -> Each:
    return _each(Number(label, meaning, unit="m", low=-FARTHEST, high=FARTHEST, reach=4))


def _velocity(label: str) -> Each:
    meaning = tr("A body's velocity at the release, along this axis.")
    return _each(
        Number(label, meaning, unit="m/s", low=-FASTEST, high=FASTEST, reach=3), featured=True
    )


def _side(label: str, meaning: str) -> Number:
    return Number(
        label, meaning, unit="m", low=0.1, high=FARTHEST, log=True, group=_WALLS, restarts=True
    )


@dataclass(frozen=True)
class CollisionsParams(Parameters):
    space: str = Choice(
        tr("Space"),
        tr("Carts on a level track, pucks seen from above, or balls over a floor."),
        options={"line": tr("Track"), "plane": tr("Air table"), "upright": tr("Stack")},
        featured=True,
        restarts=True,
    ).default("line")
    balls: int = Number(
        _BODIES,
        tr("How many there are. If it is not given, it is the length of the lists."),
        low=1,
        high=MOST_BALLS,
        whole=True,
        group=_BODIES,
        restarts=True,
    ).default(2)
    mass: PerBall = _each(
        Mass(tr("A body's mass.")),
        featured=True,
    ).default((1.0, 1.0))
    radius: PerBall = _each(
        Number(
            tr("Radius"),
            tr("A body's radius, or half of a cart's length."),
            unit="m",
            low=0.005,
            high=1,
            log=True,
        )
    ).default(0.1)
    x: PerBall = _position("x", tr("A body's centre, from the left wall.")).default((0.4, 1.1))
    y: PerBall = _position("y", tr("A body's centre, from the near wall or the floor.")).default(
        0.6
    )
    vx: PerBall = _velocity(tr("Velocity x")).default((0.5, 0.0))
    vy: PerBall = _velocity(tr("Velocity y")).default(0.0)
    spin: PerBall = _each(
        Number(
            tr("Spin"),
            tr("A puck's spin at the release, anticlockwise."),
            unit="rad/s",
            low=-1000,
            high=1000,
            reach=50,
        )
    ).default(0.0)
    restitution: float = Restitution(
        tr("The share of their closing speed that two bodies keep when they meet."), featured=True
    ).default(1.0)
    gravity: float = Gravity(FREE_FALL, group=_BODIES).default(9.81)
    friction: float = Number(
        tr("Friction"),
        tr("μ in an impact: the friction impulse is at most μ times the normal one."),
        low=0,
        high=2,
        group=_BODIES,
    ).default(0.0)
    inertia: float = Number(
        tr("Moment of inertia"),
        tr("I/(m r²). A solid ball is 0.4, a disc 0.5 and a ring 1."),
        low=0.01,
        high=1,
        group=_BODIES,
        restarts=True,
    ).default(0.5)
    stick: bool = Toggle(
        tr("Stick together"),
        tr("Two pucks with no walls join where they touch, and turn as one rigid body."),
        group=_BODIES,
        restarts=True,
    ).default(False)
    walls: bool = Toggle(
        _WALLS, tr("Without walls, the bodies go on for ever."), group=_WALLS, restarts=True
    ).default(True)
    width: float = _side(tr("Width"), tr("From the left wall to the right one.")).default(2.0)
    depth: float = _side(
        trc("of a table", "Depth"), tr("From the near wall to the far one.")
    ).default(1.2)
    wall_restitution: float = Number(
        tr("Wall restitution"),
        tr("The share of its speed towards a wall or the floor that a body keeps."),
        low=0,
        high=1,
        group=_WALLS,
    ).default(0.8)

    @classmethod
    def from_values(cls, values: Mapping[str, object]) -> Self:
        """Beside a list that is given, velocities and spins that are left out are zeros."""
        at_rest = dict.fromkeys(_RATES, 0.0) if cls._lengths(values) else {}
        return super().from_values({**at_rest, **values})

    @classmethod
    def _lengths(cls, values: Mapping[str, object]) -> list[int]:
        lists = {name: spec for name, spec in cls.specs().items() if isinstance(spec, Each)}
        given = (spec.read(name, values[name]) for name, spec in lists.items() if name in values)
        return [len(each) for each in given if isinstance(each, tuple)]

    def applies(self, name: str) -> bool:
        whole, _ = split_name(name)
        if whole in ("width", "depth", "wall_restitution") and self.space != "upright":
            return self.walls and (whole != "depth" or self.space == "plane")
        if self.stick and whole in ("restitution", "friction"):
            return False
        return whole not in _SPACES_OF or self.space in _SPACES_OF[whole]

    def added(self, name: str) -> object:
        """It is like the last ball, and at rest. `changed` finds it a place."""
        return 0.0 if name in _RATES else getattr(self, name)[-1]

    def scattering(self) -> Iterable[str]:
        return ("y",) if self.space == "upright" else filter(self.applies, ("vx", "vy"))

    def changed(self, changes: Mapping[str, object]) -> Self:
        """Balls make room for each other, unless their places are among the `changes`."""
        if "balls" not in changes and (lengths := self._lengths(changes)):
            changes = {"balls": lengths[0], **changes}
        result = super().changed(changes)._sticking(changes)
        before = result.layout()
        after = before.fitted(changes, self.balls)
        moved: dict[str, Any] = {"width": after.width, "depth": after.depth}
        for axis in AXES[result.space] if after.places != before.places else ():
            moved[axis] = tuple(place.real if axis == "x" else place.imag for place in after.places)
        return replace(result, **moved)

    def _sticking(self, named: Mapping[str, object]) -> Self:
        """Whichever of `stick` and the walls was not named gives way."""
        if not self.stick or (self.space, self.balls, self.walls) == ("plane", 2, False):
            return self
        if "stick" not in named:
            return super().changed({"stick": False})
        if (self.space, self.balls) == ("plane", 2) and "walls" not in named:
            return super().changed({"walls": False})
        raise InputError("{parameter} needs two pucks on the plane, with no walls", "stick")

    def layout(self) -> Layout:
        radii = self.per_body("radius")
        return Layout(self.space, self.places(), radii, self.width, self.depth, self.walls)

    def places(self) -> tuple[complex, ...]:
        """Of the centres at the release, as x + iy     [m]"""
        return self._vectors("x", "y")

    def velocities(self) -> tuple[complex, ...]:
        """At the release, as vx + i vy     [m/s]"""
        return self._vectors("vx", "vy")

    def _vectors(self, *names: str) -> tuple[complex, ...]:
        zeros = (0.0,) * self.balls
        xs, ys = (self.per_body(name) if self.applies(name) else zeros for name in names)
        return tuple(map(complex, xs, ys))

"""The state of the balls. A point or a vector of the plane is a complex number, x + iy."""

import cmath
from dataclasses import dataclass
from typing import NamedTuple

from physics.models.base import Event, Momentum

TOUCH = 1e-9  # m; surfaces that are this near are in contact, so rounding breaks no tie


class Motion(NamedTuple):
    """All the balls at one instant, and how they go on until the next impact."""

    places: tuple[complex, ...]  # m, of the centres
    velocities: tuple[complex, ...]  # m/s
    spins: tuple[float, ...]  # rad/s, anticlockwise
    angles: tuple[float, ...]  # rad, turned since the release
    accelerations: tuple[complex, ...] = ()  # m/s²; empty without gravity
    arms: tuple[complex, ...] = ()  # m, from their centre of mass, if two pucks have joined

    def after(self, t: float) -> "Motion":
        """`t` seconds later, if nothing is struck."""
        if not t:
            return self
        places, velocities, spins, angles, accelerations, arms = self
        if any(spins):
            angles = tuple([angle + spin * t for angle, spin in zip(angles, spins, strict=True)])
        places = tuple([p + v * t for p, v in zip(places, velocities, strict=True)])
        if accelerations:
            # p = p₀ + v₀ t + a t²/2     [m]
            places = tuple(
                [p + a * (t * t / 2) for p, a in zip(places, accelerations, strict=True)]
            )
            velocities = tuple([v + a * t for v, a in zip(velocities, accelerations, strict=True)])
        if arms:
            # Each arm turns at the common spin Ω: p = p₀ + v₀ t + arm (e^(iΩt) - 1 - iΩt)     [m]
            rate = 1j * spins[0]
            turn = cmath.exp(rate * t)
            offset, change = turn - 1 - rate * t, rate * (turn - 1)
            places = tuple(p + arm * offset for p, arm in zip(places, arms, strict=True))
            velocities = tuple(v + arm * change for v, arm in zip(velocities, arms, strict=True))
            arms = tuple(arm * turn for arm in arms)
        return Motion(places, velocities, spins, angles, accelerations, arms)


@dataclass(frozen=True, slots=True)
class Hit(Event):
    """A "collision" of two balls, or an "impact" of one on a wall or the floor."""

    ball: int  # counted from 1, as on the screen
    other: int  # likewise; 0 for a wall or the floor
    impulse: float  # N s, along the normal
    friction_impulse: float  # N s, across it
    speed_in: float  # m/s, at which the surfaces closed

    @property
    def bodies(self) -> tuple[int, ...]:
        return (self.ball - 1, self.other - 1) if self.other else (self.ball - 1,)


class ImpactRecord(NamedTuple):
    """All the hits of one instant, taken together."""

    time: float  # s
    bodies: tuple[int, ...]  # those that were struck, counted from 0
    before: Motion
    after: Motion


class CollisionsState(NamedTuple):
    """Ticks only add to `age`, so the motion does not depend on where they fall."""

    motion: Motion  # at the latest impact; `now` gives the present one
    waits: tuple[float, ...]  # s from then; nothing is struck before the least of them
    age: float = 0.0  # s since then
    dissipated: float = 0.0  # J
    given: Momentum = Momentum()  # by walls and gravity, up to then
    hits: int = 0  # since the release
    latest: ImpactRecord | None = None
    latest_collision: ImpactRecord | None = None  # the latest in which balls met
    held: bool = False  # a hand has stopped the clock for all the balls

    def now(self) -> Motion:
        return self.motion.after(self.age)

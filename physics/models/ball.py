"""A ball that drops, bounces and comes to rest. Every step is a closed form."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import ClassVar, NamedTuple, Self, cast

from physics.errors import InputError, ParameterName
from physics.language import tr, trc
from physics.models import flight
from physics.models.base import Centre, Column, Energies, Event, Model, Step, Value
from physics.models.quantities import FREE_FALL, Gravity, Mass, Restitution
from physics.parameters.sets import Limits, Parameters
from physics.parameters.specs import Number

WIDTH, HEIGHT = 4.0, 3.0  # m, the space in which the ball can be held
DECIMALS = 12  # sums of lengths are rounded, so that 3 - 0.2 is the 2.8 that a person types
_BALL = trc("bouncing ball", "Ball")


@dataclass(frozen=True)
class BallParams(Parameters):
    stands_for: ClassVar[Mapping[str, str]] = {"height": "y"}

    height: float = Number(
        tr("Release height"),
        tr("From the floor up to the ball's underside, as is every height of this ball."),
        unit="m",
        low=0,
        high=HEIGHT - 0.02,
        featured=True,
        restarts=True,
        derived=True,
    ).derived_field()
    restitution: float = Restitution(
        tr("The share of its speed that the ball keeps in a bounce."), featured=True
    ).default(0.65)
    gravity: float = Gravity(FREE_FALL, featured=True).default(9.81)
    y: float = Number(
        "y",
        tr("The height of the centre at release, at least a radius from floor and top."),
        unit="m",
        low=0.01,
        high=HEIGHT - 0.01,
        restarts=True,
    ).default(2.2)
    x: float = Number(
        tr("Release position"),
        tr("The centre's distance from the left edge, at least a radius from either side."),
        unit="m",
        low=0.01,
        high=WIDTH - 0.01,
        group=_BALL,
        restarts=True,
    ).default(2.0)
    radius: float = Number(
        tr("Radius"), tr("The ball's radius."), unit="m", low=0.01, high=0.5, group=_BALL
    ).default(0.2)
    mass: float = Mass(trc("bouncing ball", "The ball's mass."), featured=True).default(1.0)
    rest_speed: float = Number(
        tr("Rest speed"),
        tr("A ball that lands this slowly, or more slowly, stays down."),
        unit="m/s",
        low=0.001,
        high=1,
        log=True,
        group=_BALL,
    ).default(0.2)
    air_drag: float = Number(
        tr("Air drag"),
        tr("k in dv/dt = −g − k v |v|. It is ρ C A/(2m): about 0.125 for a table-tennis ball."),
        unit="1/m",
        low=0,
        high=5,
        group=tr("A real ball"),
    ).default(0.0)
    restitution_power: float = Number(
        tr("Restitution power"),
        tr(
            "Above 0, the loss 1 − e goes as this power of the speed, and the restitution is "
            "that at 1 m/s. A viscoelastic ball has about 0.2."
        ),
        low=0,
        high=1,
        group=tr("A real ball"),
    ).default(0.0)

    def __post_init__(self) -> None:
        object.__setattr__(self, "height", round(self.y - self.radius, DECIMALS))

    def applies(self, name: str) -> bool:
        return name != "y"  # the page has the height instead

    def scattering(self) -> Sequence[str]:
        return ("height",)

    def limits(self) -> Limits:
        r = self.radius
        right, top, drop = (round(end, DECIMALS) for end in (WIDTH - r, HEIGHT - r, HEIGHT - 2 * r))
        return {"x": (r, right), "y": (r, top), "height": (0, drop)}

    def changed(self, changes: Mapping[str, object]) -> Self:
        if "height" in changes and "y" in changes:
            raise InputError("give {parameter} or {y}, not both", "height", y=ParameterName("y"))
        result = super().changed({name: each for name, each in changes.items() if name != "height"})
        if "height" not in changes:
            return result
        _, highest = result.limits()["height"]
        spec = replace(cast(Number, self.specs()["height"]), high=highest)
        height = cast(float, spec.read("height", changes["height"]))
        return replace(result, y=max(round(height + result.radius, DECIMALS), result.radius))


@dataclass(frozen=True, slots=True)
class Contact(Event):
    speed_in: float  # m/s
    speed_out: float  # m/s
    impulse: float  # N s


class Mode(Enum):
    HELD = "held"
    FLYING = "flying"
    RESTING = "resting"


class BallState(NamedTuple):
    mode: Mode
    x: float  # m
    y: float  # m
    vy: float = 0.0  # m/s
    dissipated: float = 0.0  # J
    # Without air, a flight is reckoned from its start, so that rounding does not pile up:
    # (y in m, vy in m/s, seconds since then). None until the first step of a flight.
    launch: tuple[float, float, float] | None = None


class Ball(Model[BallParams, BallState]):
    parameters = BallParams
    columns = (
        Column("x", tr("Position"), "m"),
        Column("y", "y", "m"),  # of the centre
        Column("vy", tr("Velocity"), "m/s"),
        Column("height", tr("Height"), "m"),
        Column("ay", tr("Acceleration"), "m/s²"),
    )
    event_columns = (
        Column("speed_in", tr("Speed of impact"), "m/s"),
        Column("speed_out", tr("Rebound speed"), "m/s"),
        Column("impulse", tr("Impulse"), "N s"),
    )

    def start(self) -> BallState:
        return self.released(BallState(Mode.HELD, self.params.x, self.params.y))

    def held(self, state: BallState, x: float, y: float) -> BallState:
        """In the hand, as near to (x, y) as there is room, with zero velocity."""
        limits = self.params.limits()
        (left, right), (bottom, top) = limits["x"], limits["y"]
        x, y = min(max(x, left), right), min(max(y, bottom), top)
        return BallState(Mode.HELD, x, y, dissipated=state.dissipated)

    def released(self, state: BallState) -> BallState:
        return state._replace(mode=Mode.FLYING if state.y > self.params.radius else Mode.RESTING)

    def advance(self, state: BallState, time: float, duration: float) -> Step[BallState]:
        fly = self._fly_in_air if self.params.air_drag else self._fly_in_vacuum
        events: list[Event] = []
        knots: list[tuple[float, BallState]] = []
        while state.mode is Mode.FLYING:
            landed, taken = fly(state, duration)
            if taken is None:
                return Step(landed, events, knots)
            time += taken
            duration -= taken
            state, contact = self._bounce(landed, time)
            events.append(contact)
            knots += (time, landed), (time, state)
        return Step(state, events, knots)

    def _fly_in_vacuum(self, state: BallState, duration: float) -> tuple[BallState, float | None]:
        """The state after `duration`; or, with the seconds that it took, on landing before that."""
        g, radius = self.params.gravity, self.params.radius
        y0, v0, age = state.launch or (state.y, state.vy, 0.0)
        whole, speed = self._landing(y0 - radius, v0)
        if whole <= age + duration:
            return state._replace(y=radius, vy=-speed, launch=None), whole - age
        # y = y₀ + v₀ t - g t²/2     [m]
        t = age + duration
        y = max(radius, y0 + (v0 - 0.5 * g * t) * t)
        return state._replace(y=y, vy=v0 - g * t, launch=(y0, v0, t)), None

    def _fly_in_air(self, state: BallState, duration: float) -> tuple[BallState, float | None]:
        """As `_fly_in_vacuum`. The drag changes sign at the apex, so each way has its own form."""
        p = self.params
        g, k, y, speed = p.gravity, p.air_drag, state.y, abs(state.vy)
        rising = work = 0.0  # s, J/kg

        def reached(y: float, vy: float) -> BallState:
            return state._replace(y=y, vy=vy, dissipated=state.dissipated + p.mass * work)

        if state.vy > 0:
            rising = min(flight.rise_time(speed, g, k), duration)
            risen, slower = flight.travel(rising, speed, -g, k)
            work += flight.drag_work(risen, speed, -g, k)
            y, speed = y + risen, 0.0
            if rising == duration:
                return reached(y, slower), None
        height = y - p.radius
        fallen, final = flight.travel(duration - rising, speed, g, k)
        work += flight.drag_work(min(fallen, height), speed, g, k)
        if fallen < height:
            return reached(max(y - fallen, p.radius), -final), None
        falling, final = flight.landing(height, speed, g, k)
        return reached(p.radius, -final), min(rising + falling, duration)

    def _landing(self, height: float, vy: float) -> tuple[float, float]:
        """When (s) and how fast (m/s) a ball with its underside at `height` meets the floor."""
        g = self.params.gravity
        speed = math.sqrt(vy * vy + 2 * g * height)
        # Two forms of the same root; each avoids subtracting nearly equal numbers.
        if vy < 0 and speed > 0:
            return 2 * height / (speed - vy), speed
        return ((vy + speed) / g if g > 0 else math.inf), speed

    def _bounce(self, state: BallState, time: float) -> tuple[BallState, Contact]:
        p = self.params
        speed_in = -state.vy
        restitution = flight.restitution_at(speed_in, p.restitution, p.restitution_power)
        speed_out = restitution * speed_in if speed_in > p.rest_speed else 0.0
        impulse = p.mass * (speed_in + speed_out)  # N s
        # The floor's impulse works at the mean velocity: loss = J (v_in - v_out)/2     [J]
        loss = 0.5 * impulse * (speed_in - speed_out)
        contact = Contact("impact" if speed_out else "rest", time, speed_in, speed_out, impulse)
        after = state._replace(
            mode=Mode.FLYING if speed_out else Mode.RESTING,
            vy=speed_out,
            dissipated=state.dissipated + loss,
        )
        return after, contact

    def energies(self, state: BallState) -> Energies:
        p = self.params
        potential = p.mass * p.gravity * self.height(state)
        return Energies(0.5 * p.mass * state.vy**2, potential, state.dissipated)

    def values(self, state: BallState) -> tuple[Value, ...]:
        return state.x, state.y, state.vy, self.height(state), self.acceleration(state)

    def acceleration(self, state: BallState) -> float:
        """Between impacts:  -g - k v |v|     [m/s²]"""
        if state.mode is not Mode.FLYING:
            return 0.0
        return 0.0 - self.params.gravity - self.params.air_drag * state.vy * abs(state.vy)

    def height(self, state: BallState) -> float:
        """From the floor up to the underside     [m]"""
        return state.y - self.params.radius

    def centres(self, state: BallState) -> Sequence[Centre]:
        """The underside stands in, so that apexes, the tape and the probe all give the height."""
        return (Centre(state.x, self.height(state), 0.0, state.vy),)

    def adopt(self, state: BallState, previous: Model[BallParams, BallState]) -> BallState:
        radius, y = self.params.radius, state.y
        if growth := radius - previous.params.radius:  # it keeps its height
            y = radius if state.mode is Mode.RESTING else max(round(y + growth, DECIMALS), radius)
        if state.mode is Mode.HELD:
            return self.held(state, state.x, y)
        left, right = self.params.limits()["x"]
        return state._replace(x=min(max(state.x, left), right), y=y, launch=None)

    def is_still(self, state: BallState) -> bool:
        return state.mode is not Mode.FLYING or (self.params.gravity == 0 and state.vy == 0)

"""The coaster's parameters."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from physics.errors import InputError, ParameterName
from physics.language import tr, trc
from physics.models.quantities import FREE_FALL, Gravity, Mass, Restitution
from physics.models.tracks.builtin import BUILT_IN, TOP
from physics.models.tracks.graph import FARTHEST
from physics.models.tracks.source import Source, TrackSpec, TrackValue, build, reading_of, source_of
from physics.models.tracks.track import Track
from physics.parameters.inputs import TextInput
from physics.parameters.readings import Reading
from physics.parameters.sets import Parameters
from physics.parameters.specs import Choice, Function, Number, Toggle

ExtraForce = Callable[[float, float, float, float], tuple[float, float]]

RELEASE = ("x", "y", "speed", "launch_deg", "spin_speed")
SHAPE = ("track", "closed", "x_min", "x_max")
NARROWEST_SPAN = 0.01  # m, of a formula
SLIDER_REACH = 8  # m, the size of the usual tracks
SOLID_BALL = 0.4  # I/(m r²)
RAMPS = ("loop", "jump")  # both begin as the line y = -x, up to the height TOP
RAMP_FOOT = 0.6  # m; below this height, they curve
INSET = 1 / 60  # of a track's width: how far in from its higher end the ball starts
_RELEASE_GROUP = trc("how the ball starts", "Release")


class _Inertia(Number):
    """A number, with the usual bodies in a menu."""

    def control(self) -> TextInput:
        bodies = {
            tr("Sliding"): 0,
            tr("Solid ball"): SOLID_BALL,
            trc("hollow ball", "Shell"): 2 / 3,
            tr("Ring"): 1,
        }
        suggestions = [(self.write(value), name) for name, value in bodies.items()]
        return {"kind": "text", "suggestions": suggestions, "prompt": tr("from 0 to 1")}


def _coordinate(label: str, help: str, group: str, **options: Any) -> Number:
    span: dict[str, Any] = {"low": -FARTHEST, "high": FARTHEST, "reach": SLIDER_REACH}
    return Number(label, help, unit="m", group=group, **span, **options)


@dataclass(frozen=True)
class CoasterParams(Parameters):
    stands_for: ClassVar[Mapping[str, str]] = {"height": "x"}

    track: TrackValue = TrackSpec(
        tr("Track"), tr("A name, a formula in x, or a list of points for a spline."), featured=True
    ).default("hump")
    restitution: float = Restitution(
        tr("The share of its speed across the track that the ball keeps in a bounce."),
        group=tr("Losses"),
    ).default(0.8)
    gravity: float = Gravity(FREE_FALL, featured=True).default(9.8)
    height: float | None = Number(
        tr("Release height"),
        tr("On the ramp of the loop or the jump, in place of x. The loop's radius is 1 m."),
        unit="m",
        low=RAMP_FOOT,
        high=TOP,
        featured=True,
        restarts=True,
        derived=True,
    ).derived_field()
    x: float = _coordinate(
        tr("Release x"),
        tr("With no release y, the ball starts on the lowest point of the track at this x."),
        _RELEASE_GROUP,
        restarts=True,
    ).default(-2.9)
    y: float | None = _coordinate(
        tr("Release y"),
        tr("Give a height to start in the air; leave it empty to start on the track."),
        _RELEASE_GROUP,
        optional=True,
        restarts=True,
    ).default(None)
    speed: float = Number(
        tr("Release speed"),
        tr("Along the track, or at the launch angle in the air; positive towards +x."),
        unit="m/s",
        low=-50,
        high=50,
        group=_RELEASE_GROUP,
        restarts=True,
    ).default(0.0)
    launch_deg: float = Number(
        tr("Launch angle"),
        tr("For a release in the air, the angle of the throw above the level."),
        unit="°",
        low=-90,
        high=90,
        featured=True,
        restarts=True,
    ).default(0.0)
    spin_speed: float | None = Number(
        tr("Starting spin"),
        tr(
            "The speed at which the spin would roll the ball; below 0 is backspin. Empty is "
            "rolling on the track, and no spin in the air."
        ),
        unit="m/s",
        low=-50,
        high=50,
        reach=20,
        optional=True,
        group=_RELEASE_GROUP,
        restarts=True,
    ).default(None)
    mass: float = Mass(tr("The ball's mass."), low=0.01, featured=True).default(0.5)
    inertia: float = _Inertia(
        tr("Rolling"),
        tr("I/(m r²). At 0 the ball slides; a solid ball is 0.4, a shell 2/3 and a ring 1."),
        low=0,
        high=1,
        group=tr("Ball"),
    ).default(0.0)
    friction: float = Number(
        tr("Friction"),
        tr("The coefficient μ. Under the ideal law, a rolling ball does not feel it."),
        low=0,
        high=2,
        featured=True,
    ).default(0.0)
    friction_law: str = Choice(
        tr("Friction law"),
        tr(
            "Ideal: a rolling ball never slips, and a sliding one feels no friction in a "
            "bounce. Coulomb: friction acts everywhere, and is never more than μ times the "
            "push."
        ),
        options={"ideal": tr("Ideal"), "coulomb": tr("Coulomb")},
        group=tr("Losses"),
        restarts=True,
    ).default("ideal")
    damping: float = Number(
        tr("Damping"),
        tr("A force against the velocity and in proportion to it, on the track and in flight."),
        unit="N s/m",
        low=0,
        high=10,
        group=tr("Losses"),
    ).default(0.0)
    stickiness: float = Number(
        tr("Stickiness"),
        tr("The ball attaches if less than this share of its rebound is across the track."),
        low=0,
        high=1,
        group=tr("Losses"),
    ).default(0.1)
    rest_speed: float = Number(
        tr("Rest speed"),
        tr("The ball also attaches if it would rebound across the track no faster than this."),
        unit="m/s",
        low=0,
        high=1,
        group=tr("Losses"),
    ).default(0.01)
    spring_stiffness: float = Number(
        tr("Spring stiffness"),
        tr("Above 0, a spring joins the ball to an anchor that can be dragged."),
        unit="N/m",
        low=0,
        high=100,
        group=tr("Spring"),
    ).default(0.0)
    spring_length: float = Number(
        tr("Spring length"), tr("Its length at rest."), unit="m", low=0, high=10, group=tr("Spring")
    ).default(1.0)
    anchor_x: float = _coordinate(
        tr("Anchor x"), tr("The spring's fixed end."), tr("Spring")
    ).default(-1.8)
    anchor_y: float = _coordinate(
        tr("Anchor y"), tr("The spring's fixed end."), tr("Spring")
    ).default(3.5)
    closed: bool = Toggle(
        tr("Closed"), tr("Join a spline's last point to its first."), group=tr("Track shape")
    ).default(False)
    x_min: float = _coordinate(
        tr("From x"), tr("Where a formula starts."), tr("Track shape")
    ).default(-3.0)
    x_max: float = _coordinate(tr("To x"), tr("Where a formula ends."), tr("Track shape")).default(
        3.0
    )
    extra_force: ExtraForce | None = Function(
        tr("Extra force"),
        tr("A force of your own in newtons, on the track and in flight. Its work is dissipated."),
        signature="extra_force(x, y, vx, vy) -> (fx, fy)",
    ).default(None)

    def __post_init__(self) -> None:
        on_ramp = self.track in RAMPS and self.y is None and RAMP_FOOT <= -self.x <= TOP
        object.__setattr__(self, "height", -self.x if on_ramp else None)

    def applies(self, name: str) -> bool:
        conditions = {
            "height": self.track in RAMPS,
            "launch_deg": self.y is not None and self.speed != 0,
            "spin_speed": self.inertia > 0,
        }
        return conditions.get(name, True)

    def source(self) -> Source:
        return source_of(self.track, self.closed, self.x_min, self.x_max)

    def readings(self) -> dict[str, Reading]:
        return {"track": reading} if (reading := reading_of(self.source())) else {}

    def check(self) -> None:
        if self.x_max - self.x_min < NARROWEST_SPAN:
            raise InputError(
                "{parameter} must be at least {span:g} m more than {other}, "
                "not {end:g} with {other} at {start:g}",
                "x_max",
                span=NARROWEST_SPAN,
                other=ParameterName("x_min"),
                start=self.x_min,
                end=self.x_max,
            )

    def scattering(self) -> tuple[str, ...]:
        place = "height" if self.applies("height") else "x" if self.y is None else "y"
        return place, "speed"

    def changed(self, changes: Mapping[str, object]) -> Self:
        """A release that was not named, and that the track no longer lies under, moves onto it."""
        if "height" in changes:
            return self._from_height(changes)
        result = super().changed(changes)
        if result.y is not None and not changes.keys() & set(SHAPE):
            return result
        track = build(result.source())
        if result.y is not None or track.places_at(result.x):
            return result
        if "x" in changes:
            raise _off_the_track(result.x, track)
        usual = result.usual_release(track)
        return result.changed({name: usual[name] for name in usual.keys() - changes.keys()})

    def _from_height(self, changes: Mapping[str, object]) -> Self:
        others = {name: value for name, value in changes.items() if name != "height"}
        height = self.specs()["height"].read("height", changes["height"])
        assert isinstance(height, float)
        names = {name: ParameterName(name) for name in ("x", "y")}
        if others.keys() & names.keys():
            raise InputError("{parameter} cannot be given with {x} or {y}", "height", **names)
        if not self.changed(others).applies("height"):
            raise InputError(
                "{parameter} is for the loop and the jump; on this track, give {x}",
                "height",
                **names,
            )
        return self.changed({**others, "x": -height, "y": None})

    def usual_release(self, track: Track) -> dict[str, float]:
        """Where the ball starts on this track unless it is told otherwise."""
        if self.track in BUILT_IN:
            return {name: float(value) for name, value in BUILT_IN[self.track].release.items()}
        left, _, right, _ = track.extent
        inset = INSET * (right - left)
        first, last = track.pieces[0].point(-1), track.pieces[-1].point(1)
        higher = first if first.imag >= last.imag - track.grain else last
        x = min(max(left if track.closed else higher.real, left + inset), right - inset)
        return {"x": round(x, 3) if track.places_at(round(x, 3)) else x}


def _off_the_track(x: float, track: Track) -> InputError:
    left, _, right, _ = track.extent
    slots = {"left": left, "right": right, "x": x, "y": ParameterName("y")}
    if len(track.strands) > 1:
        return InputError(
            "{parameter} must lie over the track, from {left:.6g} to {right:.6g} m, and not in its "
            "gap, not {x:g}; or give {y} as well, to start in the air",
            "x",
            **slots,
        )
    return InputError(
        "{parameter} must lie over the track, from {left:.6g} to {right:.6g} m, not {x:g}; "
        "or give {y} as well, to start in the air",
        "x",
        **slots,
    )

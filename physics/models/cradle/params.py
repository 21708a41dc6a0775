"""The cradle's parameters."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from physics.errors import InputError, ParameterName
from physics.language import tr, trc
from physics.models.cradle.laws import UserLaw
from physics.models.cradle.materials import MATERIAL_LABELS, MATERIALS, OWN, Material, Sphere
from physics.models.quantities import Gravity, Restitution
from physics.parameters.sets import Limits, Parameters
from physics.parameters.specs import Choice, Each, Function, Number, Toggle

MOST_BALLS = 30
HIGHEST_DEG = 80
EARTH_GRAVITY = 9.81  # m/s²
_ANGLES = "angle_deg", "angle_right_deg"

Constant = float | tuple[float | None, ...] | None

# Translators: The row of balls in Newton's cradle.
_ROW = trc("of balls", "Row")
_GAP = Number(
    tr("Gap"), tr("The space between neighbouring balls at rest."), unit="m", low=0, high=0.005
)


def _constant(label: str, unit: str, low: float, high: float, log: bool = False) -> Each:
    meaning = tr(
        "Empty takes the material's value. One value goes to the balls whose material is "
        "“own”, or to every ball if none is."
    )
    return Each.ball(Number(label, meaning, unit=unit, low=low, high=high, log=log, optional=True))


@dataclass(frozen=True)
class CradleParams(Parameters):
    lifted: int = Number(
        tr("Lifted"),
        tr("How many balls are lifted from the left."),
        low=0,
        high=MOST_BALLS,
        whole=True,
        featured=True,
        restarts=True,
    ).default(1)
    angle_deg: float = Number(
        tr("Angle"),
        tr("How far from the vertical the lifted balls are released."),
        unit="°",
        low=0,
        high=HIGHEST_DEG,
        featured=True,
        restarts=True,
    ).default(30.0)
    restitution: float = Restitution(
        tr("The share of their closing speed that two balls keep when they meet at 0.5 m/s."),
        low=0.3,
        featured=True,
    ).default(0.95)
    balls: int = Number(
        tr("Balls"),
        tr("How many balls hang in the row."),
        low=1,
        high=MOST_BALLS,
        whole=True,
        group=_ROW,
        restarts=True,
    ).default(5)
    lifted_right: int = Number(
        tr("Lifted from the right"),
        tr("How many balls are lifted from the right, as well as those from the left."),
        low=0,
        high=MOST_BALLS,
        whole=True,
        group=_ROW,
        restarts=True,
    ).default(0)
    angle_right_deg: float | None = Number(
        tr("Angle on the right"),
        tr("The release angle of the balls on the right. Empty means the same as on the left."),
        unit="°",
        low=0,
        high=HIGHEST_DEG,
        optional=True,
        group=_ROW,
        restarts=True,
    ).default(None)
    strike_speed: float | None = Number(
        tr("Strike speed"),
        tr(
            "If given, the lifted balls start at the bottom, about to touch the row, at this "
            "speed and not from an angle."
        ),
        unit="m/s",
        low=0,
        high=10,
        optional=True,
        group=_ROW,
        restarts=True,
    ).default(None)
    length: float = Number(
        tr("String length"),
        tr("The distance from the pivots down to a ball's centre."),
        unit="m",
        low=0.05,
        high=3,
        log=True,
        group=_ROW,
    ).default(0.15)
    gap: float | tuple[float, ...] = Each.ball(
        _GAP, group=_ROW, between=True, thing=tr("Pair")
    ).default(0.0)
    gravity: float = Gravity(
        tr("The acceleration of free fall. At 0, only a strike speed sets the balls moving."),
        group=_ROW,
    ).default(EARTH_GRAVITY)
    drag: float = Number(
        trc("air resistance", "Drag"),
        tr("Air resistance, as the share of its speed that a ball loses in a second."),
        unit="1/s",
        low=0,
        high=2,
        group=tr("Losses"),
    ).default(0.02)
    exact_restitution: bool = Toggle(
        tr("Exact restitution"),
        tr("Off, the damping is the plain 3(1 − e)/2, and balls keep more speed than was set."),
        group=tr("Losses"),
    ).default(True)
    radius: float | tuple[float, ...] = Each.ball(
        Number(tr("Radius"), tr("A ball's radius."), unit="m", low=0.001, high=0.04)
    ).default(0.0127)
    material: str | tuple[str, ...] = Each.ball(
        Choice(
            tr("Material"),
            tr("What a ball is made of. “Own” is steel, but for the constants that you give."),
            options=MATERIAL_LABELS,
        )
    ).default("steel")
    young_modulus: Constant = _constant(tr("Young's modulus"), "Pa", 1e7, 1.2e12, True).default(
        None
    )
    poisson_ratio: Constant = _constant(tr("Poisson's ratio"), "", 0, 0.5).default(None)
    density: Constant = _constant(tr("Density"), "kg/m³", 500, 23000, True).default(None)
    contact_law: UserLaw | None = Function(
        tr("Contact law"),
        tr("Your own force between two balls, in newtons, in place of Hertz and Hunt-Crossley."),
        signature="contact_law(overlap, rate, pair)",
    ).default(None)

    def limits(self) -> Limits:
        return {"lifted": (0, self.balls), "lifted_right": (0, self.balls)}

    def applies(self, name: str) -> bool:
        return self.strike_speed is None or name not in _ANGLES

    def scattering(self) -> Iterable[str]:
        return filter(self.applies, (*_ANGLES, "strike_speed"))

    def per_body(self, name: str) -> tuple[Any, ...]:
        given, materials = getattr(self, name), super().per_body("material")
        if name in Material._fields and not isinstance(given, tuple) and OWN in materials:
            return tuple(given if each == OWN else None for each in materials)
        return super().per_body(name)

    def changed(self, changes: Mapping[str, object]) -> Self:
        result = super().changed(changes)
        if "material" in changes and isinstance(result.material, str) and result.material != OWN:
            # One named material for the whole row means its constants, not those left from before.
            result = result.changed({n: None for n in Material._fields if n not in changes})
        if "strike_speed" not in changes and any(name in changes for name in _ANGLES):
            result = replace(result, strike_speed=None)  # or the new angle would have no effect
        left, right, balls = result.lifted, result.lifted_right, result.balls
        if left + right <= balls:
            return result
        if "lifted_right" not in changes:
            return replace(result, lifted_right=balls - left)
        if "lifted" not in changes:
            return replace(result, lifted=balls - right)
        raise InputError(
            "{parameter} and {other} must add up to at most {counter} ({count}), "
            "not {left} + {right}",
            "lifted",
            other=ParameterName("lifted_right"),
            counter=ParameterName("balls"),
            count=balls,
            left=left,
            right=right,
        )

    def gaps(self) -> tuple[float, ...]:
        """Of each pair, from left to right (m)."""
        return self.per_body("gap")[: self.balls - 1]

    def spheres(self) -> list[Sphere]:
        """The balls, from left to right."""
        names = self.per_body("material")
        made_of = map(Material, *(self._constants(field, names) for field in Material._fields))
        return list(map(Sphere, self.per_body("radius"), names, made_of))

    def _constants(self, field: str, names: tuple[str, ...]) -> list[float]:
        return [
            getattr(MATERIALS[name], field) if value is None else value
            for name, value in zip(names, self.per_body(field), strict=True)
        ]

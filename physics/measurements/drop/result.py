"""What a fit gives."""

import math
from dataclasses import astuple, dataclass, field, fields
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from physics.errors import InputError
from physics.language import joined, number, tr, trc, trn, verbatim, with_error
from physics.measurements.arrays import Floats, Mask
from physics.measurements.drop.bouncing import Axis, Bouncing
from physics.measurements.drop.playback import Playback, playback_of
from physics.measurements.drop.scales import settled_scales
from physics.measurements.options import MODELS, Direction, FitOptions, ModelName, positive
from physics.measurements.report import Fit, Fitted
from physics.measurements.series import Samples
from physics.measurements.units import UNNAMED
from physics.models.base import Column

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

ROUGHEST_GRAVITY = 0.15  # relative uncertainty
UNITS = {"gravity": "m/s²", "restitution": "", "air_drag": "1/m", "restitution_power": ""}
UNITS |= {"release_time": "s", "height": "m", "floor": "m"}
LABELS = {
    "gravity": tr("Gravity"),
    "restitution": tr("Restitution"),
    "air_drag": tr("Air drag"),
    "restitution_power": tr("Speed power"),
    "height": tr("Drop height"),
}


@dataclass(frozen=True)
class Bounce:
    time: float | None  # s
    speed_in: float | None  # m/s
    speed_out: float | None  # m/s
    restitution: float
    restitution_error: float


@dataclass(frozen=True, eq=False)
class DropFit(Fit):
    """A fitted drop, in seconds and metres. Each `_error` is one standard uncertainty.

    What the record cannot measure is None, and a note says why.
    """

    titles = "Fitted drop", "Bounces"

    gravity: float | None
    gravity_error: float | None
    restitution: float | None  # the mean over the bounces
    restitution_error: float | None
    release_time: float | None  # for a record that starts in flight, the top of that flight
    release_time_error: float | None
    height: float | None  # of the release, above the floor
    height_error: float | None
    floor: float | None  # what the instrument reads with the ball on the floor
    floor_error: float | None
    time_column: str
    height_column: str | None
    time_unit: str | None
    length_unit: str | None
    direction: Direction | None  # the way in which the instrument's readings grow
    notes: tuple[str, ...]  # what was assumed or left out
    air_drag: float | None  # 1/m
    air_drag_error: float | None
    restitution_power: float
    restitution_power_error: float
    model: ModelName
    model_reason: str
    bounces: tuple[Bounce, ...]
    params: dict[str, float]  # for `simulate("ball", ..., **params)`
    slow_motion_offer: float | None  # the factor that would give the Earth's gravity
    # These three are in the record's own units where those have no known size.
    times: Floats = field(repr=False)
    heights: Floats = field(repr=False)  # as measured, but upwards from the fitted floor
    residuals: Floats = field(repr=False)  # `heights` less the fitted path
    outliers: Mask = field(repr=False)  # true for the samples that are far from that path
    # The rest is for the lab's own use.
    samples: Samples = field(repr=False)
    bouncing: Bouncing = field(repr=False)
    playback: Playback = field(repr=False)
    clock: Axis = field(repr=False)  # from the fit's own times to `times`
    height_unit: float = field(repr=False)  # the fit's unit of length, in that of `heights`
    units: tuple[str, str] = field(repr=False)  # of `times` and `heights`

    def reading_at(self, times: ArrayLike) -> Floats:
        """The fitted position at any times, both in the units of the table's own columns."""
        samples, found = self.samples, self.bouncing
        moments = found.clock.value(np.asarray(times, dtype=float) * (samples.time_unit.size or 1))
        heights, floor = found.seen(moments.ravel())
        readings = found.ruler.reading(heights + floor).reshape(moments.shape)
        return readings / (samples.length_unit.size or 1)

    def heights_at(self, times: ArrayLike) -> Floats:
        """The fitted heights at any times, in the units of `heights` and `times`."""
        moments = self.clock.value(np.asarray(times, dtype=float))
        return self.height_unit * self.bouncing.seen(moments.ravel())[0].reshape(moments.shape)

    def plot(self, ax: "Axes | None" = None) -> "Figure":
        """A matplotlib figure of the record, its fit, the residuals and each restitution.

        With `ax`, only the first of these panels is drawn, and into those axes.
        """
        from physics.display.figures import drop_figure  # it needs matplotlib

        return drop_figure(self, ax)

    def findings(self) -> list[tuple[str, str]]:
        rows: list[tuple[str, str]] = [
            (LABELS[name], joined(" ", filter(None, [with_error(value, error or None), unit])))
            for name, value, error, written in self._numbers()
            for unit in [trc("unit", "per m") if name == "air_drag" else written]
            if value and name in LABELS
        ]
        if self.height_column:
            kept = self.residuals[~self.outliers]
            factor, unit = (1000, "mm") if self.units[1] == "m" else (1, self.units[1] or UNNAMED)
            size = verbatim("{size:.3g} {unit}", size=factor * np.mean(kept**2) ** 0.5, unit=unit)
            forms = trn(
                "{size} rms over {count:,} sample",
                "{size} rms over {count:,} samples",
                len(kept),
                size=size,
            )
            rows.append((tr("Residuals"), forms))
        return [*rows, (tr("Model"), joined(". ", [MODELS[self.model].label, self.model_reason]))]

    def table(self) -> list[list[str]]:
        measured = {
            tr("Time (s)"): [bounce.time for bounce in self.bounces],
            tr("Speed in (m/s)"): [bounce.speed_in for bounce in self.bounces],
            tr("Speed out (m/s)"): [bounce.speed_out for bounce in self.bounces],
        }
        restitutions = [with_error(b.restitution, b.restitution_error) for b in self.bounces]
        columns = [
            [tr("Impact"), *(f"{n:.0f}" for n in self.bouncing.bounces[:, 0])],
            *(
                [name, *(number(v, ".3f") for v in values if v is not None)]
                for name, values in measured.items()
                if None not in values
            ),
            [tr("Restitution"), *restitutions],
        ]
        return [list(row) for row in zip(*columns, strict=True)] if self.bounces else []

    def sources(self) -> list[tuple[str, str]]:
        time, length = (unit or "no known unit" for unit in (self.time_unit, self.length_unit))
        height = ("Height column", f"{self.height_column}, in {length}, {self.direction}wards")
        clock = ("Time column", f"{self.time_column}, in {time}")
        return [clock, height] if self.height_column else [clock]

    def _numbers(self) -> list[Fitted]:
        return [
            Fitted(name, value, getattr(self, f"{name}_error"), unit)
            for name, unit in UNITS.items()
            if (value := getattr(self, name)) is not None
        ]

    def _impacts(self) -> tuple[list[Column], list[tuple[float | None, ...]]]:
        named = zip(fields(Bounce), ("s", "m/s", "m/s", "", ""), strict=True)
        return [Column(f.name, f.name, unit) for f, unit in named], [*map(astuple, self.bounces)]


def result_of(samples: Samples, found: Bouncing, options: FitOptions) -> DropFit:
    clock, ruler, values, errors, law = found[:5]
    # NaN stands for a unit of no known size, and spreads to all that needs it.
    second, metre, notes, second_error, metre_error, offer = settled_scales(samples, found, options)
    has_time, has_length = second > 0, metre > 0
    speed, has_positions = metre / second, bool(len(samples.positions))
    if not law and not (speed > 0 and options.gravity is None):
        reason = tr("The ball does not bounce, so the record can only give gravity.")
        raise InputError(joined(" ", [reason, *notes]))
    # The arrays are in seconds and metres where those are known, and else in the record's units.
    time_unit, height_unit = _known(second) or clock.unit, _known(metre) or abs(ruler.unit)
    origin = clock.origin * time_unit / clock.unit
    times = origin + time_unit * found.times
    fitted, floor = found.seen(found.times)
    heights = height_unit * (found.readings - floor)
    residuals = heights - height_unit * fitted * has_positions
    for array in times, heights, residuals, found.outliers:
        array.flags.writeable = False

    def measured(name: str, unit: float, share: float, zero: float = 0) -> dict[str, Any]:
        """A field and its error, where `share` is the relative error of the `unit`."""
        key = {"air_drag": "drag", "release_time": "release"}.get(name, name)
        value = zero + unit * getattr(values, key)
        error = _known(math.hypot(unit * getattr(errors, key), share * value))
        return {name: None if error is None else float(value), f"{name}_error": error}

    gravity = measured("gravity", speed / second, metre_error)
    if gravity["gravity"] and options.gravity is not None:
        gravity = {"gravity": positive(options.gravity, "gravity"), "gravity_error": 0.0}
    elif gravity["gravity"] and gravity["gravity_error"] > ROUGHEST_GRAVITY * gravity["gravity"]:
        gravity = dict.fromkeys(gravity)
        notes.append(tr("The record does not give gravity to 15%."))
    drag = measured("air_drag", 1 / metre, metre_error)
    signed = math.copysign(metre, ruler.unit)
    model = next(m for m in MODELS.values() if m[2:] == (values.drag > 0, bool(law and law.power)))
    bounces = tuple(
        Bounce(
            _known(origin + second * time),
            _known(speed_in * speed),
            _known(speed_out * speed),
            speed_out / speed_in,
            math.sqrt(variance),
        )
        for (_, time, speed_in, speed_out), variance in zip(
            found.bounces.tolist(), np.diag(law.covariance) if law else (), strict=True
        )
    )
    playback = playback_of(found, _known(second), _known(metre))
    return DropFit(
        **gravity,
        **(drag if model.drag else dict.fromkeys(drag, 0.0)),
        **measured("release_time", second, second_error, origin),
        **measured("height", metre, metre_error),
        **measured("floor", signed, metre_error, signed * ruler.origin / ruler.unit),
        restitution=law and law.mean,
        restitution_error=law and law.mean_error,
        time_column=samples.time_column,
        height_column=samples.height_column or None,
        time_unit=samples.time_unit.shown(has_time),
        length_unit=samples.length_unit.shown(has_length),
        direction=("up" if ruler.unit > 0 else "down") if has_positions else None,
        notes=(*samples.notes, *notes, *found.notes),
        restitution_power=law.power if law else 0.0,
        restitution_power_error=law.power_error if law else 0.0,
        model=model.name,
        model_reason=tr("You chose it.") if options.model else _reason(found, has_positions),
        bounces=bounces,
        params=playback.params,
        slow_motion_offer=offer,
        times=times,
        heights=heights,
        residuals=residuals,
        outliers=found.outliers,
        samples=samples,
        bouncing=found,
        playback=playback,
        clock=Axis(origin, time_unit),
        height_unit=height_unit,
        units=(
            "s" if has_time else samples.time_unit.shown(False) or "",
            "m" if has_length else samples.length_unit.shown(False) or "",
        ),
    )


def _reason(found: Bouncing, has_positions: bool) -> str:
    if not has_positions:
        drag = tr("Times alone cannot show air drag, whose loss counts as part of each bounce's.")
    elif found.values.drag:
        drag = tr("The flights show air drag.")
    else:
        drag = tr("The flights show no clear sign of air drag.")
    if not found.law:
        power = tr("The ball does not bounce, so the record can only give gravity.")
    elif found.law.power:
        power = tr("Restitution falls with speed.")
    else:
        power = tr("Restitution does not clearly fall with speed.")
    return joined(" ", [drag, power])


def _known(value: float) -> float | None:
    return None if math.isnan(value) else float(value)

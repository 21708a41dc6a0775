"""What a fit gives."""

import math
from dataclasses import astuple, dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from physics.errors import InputError
from physics.language import joined, number, tr, trn, verbatim, with_error
from physics.measurements.arrays import Floats, Mask
from physics.measurements.drop.bouncing import Axis, Bouncing
from physics.measurements.drop.playback import Playback, playback_of
from physics.measurements.drop.scales import settled_scales
from physics.measurements.options import MODELS, Direction, FitOptions, ModelName, positive
from physics.measurements.report import Fit, quantities, quantity
from physics.measurements.series import Samples
from physics.measurements.units import UNNAMED
from physics.models.base import Column

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

ROUGHEST_GRAVITY = 0.15  # relative uncertainty
NO_BOUNCE = tr("The ball does not bounce, so the record can only give gravity.")


@dataclass(frozen=True)
class Bounce:
    time: float | None = quantity(tr("Time (s)"), "s")
    speed_in: float | None = quantity(tr("Speed in (m/s)"), "m/s")
    speed_out: float | None = quantity(tr("Speed out (m/s)"), "m/s")
    restitution: float = quantity()
    restitution_error: float = quantity()


@dataclass(frozen=True, eq=False, kw_only=True)
class DropFit(Fit):
    """A fitted drop, in seconds and metres. What the record cannot measure is None."""

    titles = "Fitted drop", "Bounces"

    gravity: float | None = quantity(tr("Gravity"), "m/s²")
    gravity_error: float | None
    restitution: float | None = quantity(tr("Restitution"))  # the mean over the bounces
    restitution_error: float | None
    air_drag: float | None = quantity(tr("Air drag"), "1/m")
    air_drag_error: float | None
    restitution_power: float = quantity(tr("Speed power"))
    restitution_power_error: float
    release_time: float | None = quantity(unit="s")  # or the top of the first flight
    release_time_error: float | None
    height: float | None = quantity(tr("Drop height"), "m")  # of the release, above the floor
    height_error: float | None
    floor: float | None = quantity(unit="m")  # what the instrument reads with the ball on it
    floor_error: float | None
    height_column: str | None
    time_unit: str | None
    length_unit: str | None
    direction: Direction | None  # the way in which the instrument's readings grow
    model: ModelName
    model_reason: str
    bounces: tuple[Bounce, ...]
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
        rows = super().findings()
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
        if not self.bounces:
            return []
        first = self.bounces[0]
        known = [c for c in quantities(Bounce) if c.label and getattr(first, c.name) is not None]
        table = [[tr("Impact"), *(column.label for column in known), tr("Restitution")]]
        for n, b in zip(self.bouncing.bounces[:, 0], self.bounces, strict=True):
            cells = (number(getattr(b, column.name), ".3f") for column in known)
            table.append([f"{n:.0f}", *cells, with_error(b.restitution, b.restitution_error)])
        return table

    def sources(self) -> list[tuple[str, str]]:
        time, length = (unit or "no known unit" for unit in (self.time_unit, self.length_unit))
        height = ("Height column", f"{self.height_column}, in {length}, {self.direction}wards")
        clock = ("Time column", f"{self.time_column}, in {time}")
        return [clock, height] if self.height_column else [clock]

    def _impacts(self) -> tuple[list[Column], list[tuple[float | None, ...]]]:
        return quantities(Bounce), [*map(astuple, self.bounces)]


def result_of(samples: Samples, found: Bouncing, options: FitOptions) -> DropFit:
    clock, ruler, values, errors, law = found[:5]
    # NaN stands for a unit of no known size, and spreads to all that needs it.
    second, metre, notes, second_error, metre_error, offer = settled_scales(samples, found, options)
    has_time, has_length = second > 0, metre > 0
    speed, has_positions = metre / second, bool(len(samples.positions))
    if not law and not (speed > 0 and options.gravity is None):
        raise InputError(joined(" ", [NO_BOUNCE, *notes]))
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
    _, moments, speeds_in, speeds_out = found.bounces.T
    timed = origin + second * moments, speed * speeds_in, speed * speeds_out
    spreads = np.diag(law.covariance) ** 0.5 if law else np.empty(0)
    rows = np.column_stack([*timed, speeds_out / speeds_in, spreads]).tolist()
    time_name = samples.time_unit.shown(has_time)
    length_name = samples.length_unit.shown(has_length)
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
        time_unit=time_name,
        length_unit=length_name,
        direction=("up" if ruler.unit > 0 else "down") if has_positions else None,
        notes=(*samples.notes, *notes, *found.notes),
        restitution_power=law.power if law else 0.0,
        restitution_power_error=law.power_error if law else 0.0,
        model=model.name,
        model_reason=tr("You chose it.") if options.model else _reason(found, has_positions),
        bounces=tuple(Bounce(_known(t), _known(u), _known(v), *e) for t, u, v, *e in rows),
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
        units=("s" if has_time else time_name or "", "m" if has_length else length_name or ""),
    )


def _reason(found: Bouncing, has_positions: bool) -> str:
    if not has_positions:
        drag = tr("Times alone cannot show air drag, whose loss counts as part of each bounce's.")
    elif found.values.drag:
        drag = tr("The flights show air drag.")
    else:
        drag = tr("The flights show no clear sign of air drag.")
    if not found.law:
        power = NO_BOUNCE
    elif found.law.power:
        power = tr("Restitution falls with speed.")
    else:
        power = tr("Restitution does not clearly fall with speed.")
    return joined(" ", [drag, power])


def _known(value: float) -> float | None:
    return None if math.isnan(value) else float(value)

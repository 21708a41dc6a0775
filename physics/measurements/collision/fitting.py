"""Velocities, restitution, momentum and energy from two tracked bodies."""

import os
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from physics.errors import InputError, quote
from physics.language import any_of, tr
from physics.measurements.arrays import Floats
from physics.measurements.collision.bodies import body_series, side_by_side
from physics.measurements.collision.measures import estimate, track_direction
from physics.measurements.collision.paths import Paths, fit_paths, without_strays
from physics.measurements.collision.playback import playback_of
from physics.measurements.collision.result import CollisionFit
from physics.measurements.collision.search import Track, find_contact
from physics.measurements.frames import without_doubled
from physics.measurements.noise import resolution
from physics.measurements.options import FitOptions, positive
from physics.measurements.recordings import open_table
from physics.measurements.report import Trace, quantities, quietly
from physics.measurements.series import Samples
from physics.measurements.units import UNNAMED
from physics.models.base import Work, finish

LIKELY_TRAVEL, LIKELY_DURATION = 5.0, 100.0  # m and s; beyond them, no unit is assumed
LEAST_NOISE = 1e-5  # of the distance travelled
CURVE_POINTS = 20


def fit_collision(
    source: str | os.PathLike[str] | Mapping[str, ArrayLike],
    masses: Sequence[float] | None = None,
    *,
    columns: Sequence[str | int] | None = None,
    time_column: str | int | None = None,
    time_unit: str | None = None,
    length_unit: str | None = None,
    scale: float | None = None,
    slow_motion: float | None = None,
    start: float | None = None,
    end: float | None = None,
) -> CollisionFit:
    """Fit one collision to two bodies' positions on a line or a plane, in a file or a data frame.

    With their `masses`, in kg, it also gives the shares of momentum and kinetic energy that were
    kept. `columns` are x₁ and x₂, or x₁, y₁, x₂ and y₂. The other options are those of `fit_drop`.
    A record with no collision, or with several, raises an InputError that says so.
    """
    wanted: list[Any] = [None] * 4 if columns is None else _listed(columns, "columns", (2, 4))
    wanted = wanted if len(wanted) == 4 else [wanted[0], "", wanted[1], ""]
    options = FitOptions(time_column, None, time_unit, length_unit, None, start, end, scale)
    options = options._replace(slow_motion=slow_motion)
    series = body_series(side_by_side(open_table(source)), wanted, options)
    return finish(fit_series(series, masses))


def _listed(given: Any, name: str, counts: tuple[int, ...]) -> list[Any]:
    """From a list, or from text with semicolons or else commas."""
    parts = given.split(";" if ";" in given else ",") if isinstance(given, str) else given
    if not isinstance(parts, Collection) or len(parts) not in counts:
        slots = {"counts": any_of(map(str, counts)), "value": quote(given)}
        raise InputError("{parameter} must list {counts} values, not {value}.", name, **slots)
    return list(parts)


@quietly
def fit_series(series: Sequence[Samples], given: object) -> Work[CollisionFit]:
    masses = None
    if given is not None:
        masses = np.array([positive(str(m), "masses") for m in _listed(given, "masses", (2,))])
    size = max(float(np.ptp(each.positions)) for each in series)
    notes = [note for each in series for note in each.notes]
    units = _units(series, size, notes)
    tracks = [_cleaned(each, size, notes) for each in series]
    steps = [resolution(each.positions, size) for each in series]
    rounding = max(min(filter(None, steps), default=0), LEAST_NOISE * size)
    time, sign = find_contact(tracks, rounding, series[0].moment)
    if sign < 0:
        tracks[1] = tracks[1][0], -tracks[1][1]
        notes.append(tr("The second sensor faces the other way, so its readings were reversed."))
    paths = yield from fit_paths(tracks, time, size, rounding)

    line = track_direction(paths)
    values, errors = estimate(paths, line, masses, notes)
    bodies = []  # each one's times, and its place at each
    for axes in tracks[: len(tracks) // 2], tracks[len(tracks) // 2 :]:
        times = axes[0][0]
        bodies.append((times, np.column_stack([np.interp(times, *axis) for axis in axes])))
    masses_played = np.array([1, values["mass_ratio"]]) if masses is None else masses
    playback = playback_of(bodies, paths, line, values, units, masses_played)
    numbers: dict[str, Any] = {}
    names = [column.name for column in quantities(CollisionFit)]
    for name in *names, "velocities_before", "velocities_after":
        for key, found in (name, values), (f"{name}_error", errors):
            numbers[key] = np.squeeze(found[name]).tolist() if name in found else None
    return CollisionFit(
        **numbers,
        masses=None if masses is None else masses.tolist(),
        time_column=series[0].time_column,
        columns=[each.height_column for each in series],
        units=units,
        notes=tuple(dict.fromkeys(notes)),
        params=playback.params,
        start_time=playback.start,
        traces=[_trace(paths, body, *track, values["normal"]) for body, track in enumerate(bodies)],
        playback=playback,
    )


def _units(series: Sequence[Samples], size: float, notes: list[str]) -> tuple[str, str]:
    """Seconds and metres, unless the record has no scale, or would be absurd in an assumed one."""
    time, length = series[0].time_unit, series[0].length_unit
    kinds = {(not s.time_unit.size, not s.length_unit.size, s.length_unit.assumed) for s in series}
    if len(kinds) > 1:
        raise InputError(
            "Only some of the columns have a known unit. Choose the others, or a unit."
        )
    units = [time.shown(False) or UNNAMED, length.shown(False) or UNNAMED]
    if time.size and not (time.assumed and np.ptp(series[0].times) > LIKELY_DURATION):
        units[0] = "s"
        notes += [tr("No unit of time is stated, so it took seconds.")] * time.assumed
    else:
        notes.append(tr("For velocities in m/s, give the time unit or the frame rate."))
    if length.size and not (length.assumed and size > LIKELY_TRAVEL):
        units[1] = "m"
        notes += [tr("No unit of length is stated, so it took metres.")] * length.assumed
    else:
        notes.append(tr("For velocities in m/s, give the length unit or the scale."))
    return units[0], units[1]


def _cleaned(series: Samples, size: float, notes: list[str]) -> Track:
    times, kept = without_doubled(series.times, series.positions)
    # A coarse clock gives several frames one time.
    ticks, tick, counts = np.unique(times, return_inverse=True, return_counts=True)
    track = without_strays(ticks, np.bincount(tick, series.positions[kept]) / counts, size)
    if count := int((~kept).sum()) + len(ticks) - len(track[0]):
        slots = {"name": series.height_column, "count": count}
        notes.append(tr("Strays or doubled frames left out of {name!r}: {count}.", **slots))
    return track


def _trace(paths: Paths, body: int, times: Floats, points: Floats, normal: Floats) -> Trace:
    curve = []
    for side, reach in enumerate(paths.reaches[:, body].min(axis=1)):
        since = reach * np.linspace(side - 1, side, CURVE_POINTS)
        x, v, a = normal @ paths.states[side, body]
        curve.append(np.c_[paths.time + since, x + v * since + a * since**2 / 2])
    label = tr("Body {number}", number=body + 1)
    return Trace(label, np.c_[times, points @ normal], np.concatenate(curve))

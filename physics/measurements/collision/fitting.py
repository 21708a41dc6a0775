"""Velocities, restitution, momentum and energy from two tracked bodies."""

import os
from collections.abc import Mapping, Sequence
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from physics.display.fits import Trace
from physics.errors import InputError, quote
from physics.language import any_of, tr, with_error
from physics.measurements.arrays import Floats
from physics.measurements.collision.bodies import body_series, side_by_side
from physics.measurements.collision.paths import Paths, fit_paths, meeting, without_strays
from physics.measurements.collision.playback import playback_of
from physics.measurements.collision.result import LABELS, CollisionFit
from physics.measurements.collision.search import Track, find_contact, no_collision
from physics.measurements.frames import without_doubled
from physics.measurements.noise import resolution
from physics.measurements.options import FitOptions, positive
from physics.measurements.recordings import open_table
from physics.measurements.report import quietly
from physics.measurements.series import Samples
from physics.measurements.units import FRAMES, UNNAMED, USUAL_RATE
from physics.models.base import Work, finish

LIKELY_TRAVEL, LIKELY_DURATION = 5.0, 100.0  # m and s; beyond them, no unit is assumed
CLEAR_CHANGE = 3.0  # standard deviations, of each body's change of velocity
STRAIGHT = 0.05  # rad; motion that keeps so near to one line is on a track
LEAST_NOISE = 1e-5  # of the distance travelled
CURVE_POINTS = 20
ROUGHEST_SHARE = 0.25  # uncertainty of the share of momentum

Measures = dict[str, Floats]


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
    wanted: list[str | int | None] = [None] * 4
    if columns is not None:
        wanted = [*_listed(columns, "columns", (2, 4))]
        wanted = wanted if len(wanted) == 4 else [wanted[0], "", wanted[1], ""]
    options = FitOptions(time_column, None, time_unit, length_unit, None, start, end, scale)
    options = options._replace(slow_motion=slow_motion)
    return finish(
        fit_series(body_series(side_by_side(open_table(source)), wanted, options), masses)
    )


def _listed(given: Any, name: str, counts: tuple[int, ...]) -> list[Any]:
    """From a list, or from text with semicolons or else commas."""
    parts = given.split(";" if ";" in given else ",") if isinstance(given, str) else given
    if np.ndim(parts) != 1 or len(parts) not in counts:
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
    half = len(series) // 2
    bodies = [_cleaned(body, size, notes) for body in (series[:half], series[half:])]
    rounding = max(min(resolution(each.positions, size) for each in series), LEAST_NOISE * size)
    contact = find_contact(bodies, rounding, series[0].moment)
    if contact.sign < 0:
        bodies[1] = [(times, -positions) for times, positions in bodies[1]]
        notes.append(tr("The second sensor faces the other way, so its readings were reversed."))
    paths = yield from fit_paths(bodies, contact, size, rounding)

    line = _track_direction(paths)
    values, errors = _estimates(paths, line, masses, notes)
    if not (values["changes"] > CLEAR_CHANGE * errors["changes"]).all():
        raise no_collision()
    if masses is not None and not errors["momentum_kept"] < ROUGHEST_SHARE:
        del values["momentum_kept"], errors["momentum_kept"]
        notes.append(tr("The total momentum is too near to zero for a share of it."))
    if masses is None:
        notes.append(tr("For momentum and energy, give both masses. Until then, m₁ plays as 1 kg."))

    normal = values.pop("normal")
    tracks = [
        (times, np.column_stack([np.interp(times, *axis) for axis in body]))
        for body in bodies
        for times in [body[0][0]]
    ]
    axes = np.eye(2) if line is None else line[:, None]
    playback = playback_of(
        [(times, points @ axes) for times, points in tracks],
        np.einsum("sbak,an->sbnk", paths.states, axes),
        float(values["time"]),
        float(paths.reaches[0].min()),
        (1 / USUAL_RATE if units[0] == FRAMES else 1.0, 1.0 if units[1] == "m" else None),
        np.array([1, values["mass_ratio"]]) if masses is None else masses,
        float(values["restitution"]),
    )
    numbers: dict[str, Any] = {}
    for name in (*LABELS, "velocities_before", "velocities_after"):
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
        traces=[_trace(paths, body, *track, normal) for body, track in enumerate(tracks)],
        playback=playback,
    )


def _units(series: Sequence[Samples], size: float, notes: list[str]) -> tuple[str, str]:
    """Seconds and metres, unless the record has no scale, or would be absurd in an assumed one."""
    time, length = series[0].time_unit, series[0].length_unit
    if len({(each.time_unit.size is None, each.length_unit.size is None) for each in series}) > 1:
        raise InputError(
            "Only some of the columns have a known unit. Choose the others, or a unit."
        )
    has_time = time.size and not (time.assumed and np.ptp(series[0].times) > LIKELY_DURATION)
    has_length = length.size and not (length.assumed and size > LIKELY_TRAVEL)
    if has_time and time.assumed:
        notes.append(tr("No unit of time is stated, so it took seconds."))
    if has_length and length.assumed:
        notes.append(tr("No unit of length is stated, so it took metres."))
    if not has_time:
        notes.append(tr("For velocities in m/s, give the time unit or the frame rate."))
    if not has_length:
        notes.append(tr("For velocities in m/s, give the length unit or the scale."))
    return "s" if has_time else time.shown(False) or UNNAMED, "m" if has_length else length.shown(
        False
    ) or UNNAMED


def _cleaned(body: Sequence[Samples], size: float, notes: list[str]) -> list[Track]:
    tracks = []
    for each in body:
        times, kept = without_doubled(each.times, each.positions)
        tracks.append(without_strays(times, each.positions[kept], size))
        if count := len(each.times) - len(tracks[-1][0]):
            slots = {"name": each.height_column, "count": count}
            notes.append(tr("Strays or doubled frames left out of {name!r}: {count}.", **slots))
    return tracks


def _track_direction(paths: Paths) -> Floats | None:
    """The line along which all velocities and their changes lie, or None on a plane.

    Marks on carts are seldom level with each other, so the line between them is of no use.
    """
    before, after = paths.states[..., 1]
    vectors = np.r_[before, after, after - before]
    line = np.linalg.svd(vectors)[2][0]
    line *= np.sign(line[np.abs(line).argmax()])
    across = np.eye(len(line)) - np.outer(line, line)
    noise = np.sqrt(paths.covariances[..., 1, 1].max())
    change = np.linalg.norm(vectors[-1] - vectors[-2])
    is_straight = np.linalg.norm(vectors @ across, axis=1).max() < STRAIGHT * change / 2 + 2 * noise
    return line if is_straight else None


def _measures(
    paths: Paths, shift: Floats | float, line: Floats | None, masses: Floats | None
) -> Measures:
    """e = -(u' · n)/(u · n), for the relative velocities as the contact starts and ends."""
    states = paths.states + shift
    delay, half = meeting(states), paths.duration / 2
    places = (states @ [1, delay, delay**2 / 2]).mean(axis=0)
    before, after = velocities = np.array(
        [states[0] @ [0, 1, delay - half], states[1] @ [0, 1, delay + half]]
    )
    normal = places[1] - places[0] if line is None else line
    normal = normal / np.linalg.norm(normal)
    closing, parting = (velocities[:, 0] - velocities[:, 1]) @ normal
    changes = np.abs((after - before) @ normal)
    found = {
        "time": paths.time + delay,
        "velocities_before": before,
        "velocities_after": after,
        "restitution": -parting / closing,
        "mass_ratio": changes[0] / changes[1],
        "changes": changes,
        "normal": normal,
    }
    if masses is not None:
        momenta, energies = masses @ velocities, (velocities**2).sum(axis=2) @ masses
        found["momentum_kept"] = momenta[1] @ momenta[0] / (momenta[0] @ momenta[0])
        found["energy_kept"] = energies[1] / energies[0]
    return found


def _estimates(
    paths: Paths, line: Floats | None, masses: Floats | None, notes: list[str]
) -> tuple[Measures, Measures]:
    """The measures and their uncertainties, from their shifts under each independent error.

    No collision has e > 1. Where the noise alone reaches past that, the paths are moved to the mean
    of those with e ≤ 1: by φ(z)/Φ(z) standard deviations of e, for z = (1 - e)/σ.
    """
    steps = []
    for path in np.ndindex(paths.states.shape[:3]):
        for column in np.linalg.cholesky(paths.covariances[path]).T:
            steps.append(np.zeros_like(paths.states))
            steps[-1][path] = column
    own = _measures(paths, 0, line, masses)
    moved = [_measures(paths, step, line, masses) for step in steps]
    shifts = {name: np.array([each[name] - own[name] for each in moved]) for name in own}
    errors = {name: np.linalg.norm(shift, axis=0) for name, shift in shifts.items()}
    found, error = float(own["restitution"]), float(errors["restitution"])
    if not (z := (1 - found) / error) > -CLEAR_CHANGE:
        notes.append(
            tr("The bodies part faster than they met. The scene plays a restitution of 1.")
        )
        return own, errors
    if z < 1:
        note = tr(
            "No restitution is above 1, and the fit allows for that. Without this bound it would "
            "be {value}.",
            value=with_error(found, error),
        )
        notes.append(note)
    pull = NormalDist().pdf(z) / NormalDist().cdf(z) / error
    return _measures(
        paths, -pull * np.tensordot(shifts["restitution"], steps, 1), line, masses
    ), errors


def _trace(paths: Paths, body: int, times: Floats, points: Floats, normal: Floats) -> Trace:
    curve = []
    for side, reach in enumerate(paths.reaches[:, body].min(axis=1)):
        since = reach * np.linspace(side - 1, side, CURVE_POINTS)
        x, v, a = normal @ paths.states[side, body]
        curve.append(np.c_[paths.time + since, x + v * since + a * since**2 / 2])
    label = tr("Body {number}", number=body + 1)
    return Trace(label, np.c_[times, points @ normal], np.concatenate(curve))

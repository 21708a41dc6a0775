"""A fit in words and figures, for the page and the command line."""

from collections.abc import Sequence

import numpy as np

from physics.language import joined, number, tr, trc, trn, verbatim, with_error
from physics.measurements.drop.options import MODELS
from physics.measurements.drop.result import DropFit
from physics.measurements.units import UNNAMED


def findings(fit: DropFit) -> list[tuple[str, str]]:
    """The fitted numbers, each with its label. Those that the record cannot give are left out."""
    model = MODELS[fit.model]
    numbers = [
        (tr("Gravity"), fit.gravity, fit.gravity_error, "m/s²"),
        (tr("Restitution"), fit.restitution, fit.restitution_error, ""),
        (
            tr("Air drag"),
            fit.air_drag if model.drag else None,
            fit.air_drag_error,
            trc("unit", "per m"),
        ),
        (
            tr("Speed power"),
            fit.restitution_power if model.power else None,
            fit.restitution_power_error,
            "",
        ),
        (tr("Drop height"), fit.height, fit.height_error, "m"),
    ]
    rows: list[tuple[str, str]] = [
        (label, joined(" ", filter(None, [with_error(value, error), unit])))
        for label, value, error, unit in numbers
        if value is not None and error is not None
    ]
    if fit.height_column:
        kept = fit.residuals[~fit.outliers]
        scatter = float(np.sqrt(np.mean(kept**2)))
        size = (
            verbatim("{size:.2g} {unit}", size=scatter, unit=fit.length_unit or UNNAMED)
            if fit.units[1] != "m"
            else verbatim("{size:.2f} mm", size=1000 * scatter)
        )
        words = trn(
            "{size} rms over {count:,} sample",
            "{size} rms over {count:,} samples",
            len(kept),
            size=size,
        )
        rows.append((tr("Residuals"), words))
    return [*rows, (tr("Model"), joined(". ", [model.label, fit.model_reason]))]


def bounce_rows(fit: DropFit) -> list[list[str]]:
    """The headings, then a row for each bounce."""
    measured = {
        tr("Time (s)"): [bounce.time for bounce in fit.bounces],
        tr("Speed in (m/s)"): [bounce.speed_in for bounce in fit.bounces],
        tr("Speed out (m/s)"): [bounce.speed_out for bounce in fit.bounces],
    }
    columns: list[Sequence[str]] = [
        [tr("Impact"), *(f"{n:.0f}" for n in fit.bouncing.bounces[:, 0])],
        *(
            [name, *(number(v, ".3f") for v in values if v is not None)]
            for name, values in measured.items()
            if None not in values
        ),
        [tr("Restitution"), *(with_error(b.restitution, b.restitution_error) for b in fit.bounces)],
    ]
    return [list(row) for row in zip(*columns, strict=True)]

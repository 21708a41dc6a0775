"""A fit in words and figures, for the page and the command line."""

from collections.abc import Sequence

import numpy as np

from physics.language import joined, number, tr, trc, trn, verbatim, with_error
from physics.measurements.drop.options import MODELS
from physics.measurements.drop.result import DropFit
from physics.measurements.units import UNNAMED


def findings(fit: DropFit) -> list[tuple[str, str]]:
    """The fitted numbers, each with its label. Those that the record cannot give are left out."""
    numbers = {
        "gravity": (tr("Gravity"), "m/s²"),
        "restitution": (tr("Restitution"), ""),
        "air_drag": (tr("Air drag"), trc("unit", "per m")),
        "restitution_power": (tr("Speed power"), ""),
        "height": (tr("Drop height"), "m"),
    }
    rows: list[tuple[str, str]] = []
    for name, (label, unit) in numbers.items():
        if value := getattr(fit, name):
            text = with_error(value, getattr(fit, f"{name}_error") or None)
            rows.append((label, joined(" ", filter(None, [text, unit]))))
    if fit.height_column:
        kept = fit.residuals[~fit.outliers]
        factor, unit = (1000, "mm") if fit.units[1] == "m" else (1, fit.units[1] or UNNAMED)
        size = verbatim("{size:.3g} {unit}", size=factor * np.mean(kept**2) ** 0.5, unit=unit)
        forms = trn(
            "{size} rms over {count:,} sample",
            "{size} rms over {count:,} samples",
            len(kept),
            size=size,
        )
        rows.append((tr("Residuals"), forms))
    return [*rows, (tr("Model"), joined(". ", [MODELS[fit.model].label, fit.model_reason]))]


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

"""A fitted drop as CSV."""

from physics.measurements.drop.result import DropFit
from physics.models.base import Column
from physics.simulation.tables import Cell, to_csv

# Fields of `Bounce` and of `DropFit`, with their units.
BOUNCE = {
    "time": "s",
    "speed_in": "m/s",
    "speed_out": "m/s",
    "restitution": "",
    "restitution_error": "",
}
FIT = {
    "gravity": "m/s²",
    "restitution": "",
    "air_drag": "1/m",
    "restitution_power": "",
    "release_time": "s",
    "height": "m",
}


def fit_csv(fit: DropFit, decimal_comma: bool) -> str:
    """The bounces, an empty line, and those numbers that were fitted."""

    def table(units: dict[str, str], rows: list[list[Cell]]) -> str:
        return to_csv(
            [Column(name, name, unit) for name, unit in units.items()], rows, decimal_comma
        )

    bounces = [
        ["" if (cell := getattr(each, name)) is None else cell for name in BOUNCE]
        for each in fit.bounces
    ]
    fitted = [
        [name, getattr(fit, name), error, unit]
        for name, unit in FIT.items()
        if (error := getattr(fit, f"{name}_error"))
    ]
    headings = dict.fromkeys(["quantity", "value", "uncertainty", "unit"], "")
    return f"{table(BOUNCE, bounces)}\n{table(headings, fitted)}"

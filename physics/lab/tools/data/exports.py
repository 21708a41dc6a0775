"""A fitted drop as CSV."""

from physics.measurements.drop.result import DropFit
from physics.models.base import Column
from physics.simulation.tables import to_csv

BOUNCE = "time", "speed_in", "speed_out", "restitution", "restitution_error"
FITTED = "gravity", "restitution", "air_drag", "restitution_power", "release_time", "height"
UNITS = {"time": "s", "speed_in": "m/s", "speed_out": "m/s"}
UNITS |= {"gravity": "m/s²", "air_drag": "1/m", "release_time": "s", "height": "m"}


def fit_csv(fit: DropFit, decimal_comma: bool) -> str:
    """The bounces, an empty line, and those numbers that were fitted."""
    values = [[getattr(each, name) for name in BOUNCE] for each in fit.bounces]
    bounces = [["" if value is None else value for value in row] for row in values]
    errors = {name: error for name in FITTED if (error := getattr(fit, f"{name}_error"))}
    fitted = [[name, getattr(fit, name), errors[name], UNITS.get(name, "")] for name in errors]
    return "\n".join(
        to_csv([Column(name, name, UNITS.get(name, "")) for name in names], rows, decimal_comma)
        for names, rows in ((BOUNCE, bounces), (("quantity", "value", "error", "unit"), fitted))
    )

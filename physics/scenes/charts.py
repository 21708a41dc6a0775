"""The charts that a link or a picture can ask a scene for, by name."""

from physics.errors import InputError, quote
from physics.language import tr
from physics.models.base import Column
from physics.scenes.base import AnyScene
from physics.scenes.dashboard import TimeChart
from physics.simulation.tables import flat_columns
from physics.simulation.timeline import AnySimulation

BARS, FIGURES, PHASE = "bars", "figures", "phase"


def charted_columns(scene: AnyScene, run: AnySimulation | None = None) -> dict[str, list[Column]]:
    """By name, each with one entry for each body. Of the scene's own run, or of another."""
    simulation = run or scene.simulation
    row = 0.0, *scene.sample(simulation, simulation.now, simulation.state)
    columns = zip(scene.chart_columns(simulation.model), row, strict=True)
    return {column.name: flat_columns([column], [value]) for column, value in columns}


def find_chart(scene: AnyScene, name: str) -> TimeChart:
    """`bars` and `figures` have no columns. "phase:x:vx" has x across and vx up."""
    families = charted_columns(scene)
    flat = {name: family[0] for name, family in families.items() if family}
    flat |= {column.name: column for family in families.values() for column in family}
    kind, *axes = name.split(":")
    if kind == PHASE:
        if len(axes := axes or [*scene.phase]) != 2 or not flat.keys() >= {*axes}:
            raise InputError(
                "a phase plot is written phase:ACROSS:UP, with two of {known}, not {value}",
                known=", ".join(families),
                value=quote(name),
            )
        across, up = (flat[axis] for axis in axes)
        return TimeChart(PHASE, tr("Phase plot"), (up.name,), across.name, up.label)
    labels = {column.name: column.label for column in scene.chart_columns(scene.model)}
    charts = [*scene.time_charts(), *(TimeChart(each, "", ()) for each in (BARS, PHASE, FIGURES))]
    charts += [TimeChart(each, label, (each,)) for each, label in labels.items()]
    for chart in charts:
        if chart.id == name:
            return chart
    known = ", ".join(dict.fromkeys(chart.id for chart in charts))
    raise InputError(
        "{parameter} must be from {known}, not {value}", "charts", known=known, value=quote(name)
    )

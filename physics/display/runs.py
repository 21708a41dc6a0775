"""A run as tables and as charts."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, cast

import numpy as np
from numpy.typing import NDArray

from physics.display.tables import long_table
from physics.errors import InputError, quote
from physics.language import with_unit
from physics.models.base import Column, Event
from physics.scenes import scene_type
from physics.scenes.dashboard import TimeChart
from physics.simulation.tables import event_header, event_row, flat_columns, flatten

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Arrays = Mapping[str, NDArray[np.float64]]


def run_html(scene: str, columns: Sequence[Column], arrays: Arrays, events: Sequence[Event]) -> str:
    def row(index: int) -> list[float]:
        return [array[index].tolist() for array in arrays.values()]

    found, count = scene_type(scene), len(arrays["time"])
    header = [with_unit(name, unit) for name, _, unit in flat_columns(columns, row(0))]
    html = long_table(
        f"{found.title}. Samples: {count:,}", header, count, lambda n: flatten(row(n))
    )
    if not events:
        return html
    fields = event_header(found.model_type.event_columns)
    header = [with_unit(name, unit) for name, _, unit in fields]
    title = f"Events: {len(events):,}"
    return html + long_table(title, header, len(events), lambda n: event_row(fields, events[n]))


def run_figure(
    scene: str, columns: Sequence[Column], arrays: Arrays, names: Sequence[str], ax: "Axes | None"
) -> "Figure":
    """A panel for each column that is named; with no names, the scene's own charts."""
    from physics.display.figures import add_legend, panel_column

    offered = {name: TimeChart(name, label, (name,)) for name, label, _ in columns}
    for name in names:
        if not isinstance(name, str) or name not in offered:
            raise InputError(
                "plot takes the names {known}, not {value}",
                known=", ".join(offered),
                value=quote(name),
            )
    charts = [offered[name] for name in names] or scene_type(scene).charts
    if ax:
        charts, panels = charts if names else charts[:1], [ax] * len(charts)
    else:
        panels = panel_column([1] * len(charts), share_x=True)
    by_name = {column.name: column for column in columns}
    labels = [with_unit(chart.title, by_name[chart.columns[0]].unit) for chart in charts]
    for chart, panel, label in zip(charts, panels, labels, strict=False):
        for name in chart.columns:
            flat = flat_columns([by_name[name]], [arrays[name][0].tolist()])
            for line, column in zip(panel.plot(arrays["time"], arrays[name]), flat, strict=True):
                line.set_label(column.label)
        if len(panel.lines) > 1 and not ax:
            add_legend(panel)
        panel.set_ylabel(", ".join(labels) if ax else label)
    panels[-1].set_xlabel("Time (s)")
    return cast("Figure", panels[0].figure)

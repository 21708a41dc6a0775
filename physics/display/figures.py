"""Matplotlib figures with panels one above another."""

from collections.abc import Sequence

from physics.pictures.looks import COLOURS

try:
    import matplotlib
    from matplotlib import pyplot
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
except ModuleNotFoundError as error:
    raise ImportError("plot needs matplotlib: install contact-lab[notebook]") from error

WIDTH, PANEL_HEIGHT, MARGINS = 7.5, 1.9, 0.8  # inches
PENS = ("blue", "amber", "green", "red", "violet", "muted")


class NotebookFigure(Figure):
    def _repr_mimebundle_(self, **_: object) -> None:
        """A notebook shows a cell's value and then all open figures, which would be this twice."""
        if "inline" in matplotlib.get_backend():
            pyplot.close(self)


def panel_column(heights: Sequence[float], share_x: bool) -> list[Axes]:
    """Panels of these relative heights."""
    size = WIDTH, PANEL_HEIGHT * sum(heights) + MARGINS
    figure = pyplot.figure(FigureClass=NotebookFigure, figsize=size, layout="constrained")
    grid = figure.subplots(len(heights), sharex=share_x, squeeze=False, height_ratios=heights)
    panels: list[Axes] = list(grid[:, 0])
    for panel in panels:
        panel.set_prop_cycle(color=[COLOURS[pen].light for pen in PENS])
        panel.spines[["top", "right"]].set_visible(False)
        panel.grid(alpha=0.25)
    return panels


def add_legend(panel: Axes) -> None:
    """Beside the panel, where it covers no curve."""
    columns = 1 + len(panel.lines) // 11
    panel.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False, ncols=columns, fontsize=8)

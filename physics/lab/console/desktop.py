"""`lab` and `plot` where there is no page."""

import atexit
import sys
from functools import cache
from importlib import import_module
from types import ModuleType

from physics.lab.console.charts import Plotter
from physics.lab.console.remote import ScriptLab
from physics.lab.session import Session


@cache
def stand_ins() -> dict[str, object]:
    """A scene whose clock never runs, and charts that are shown when the program or cell ends."""
    plotter = Plotter()
    try:
        # Now rather than at exit, when parts of the standard library refuse to be imported.
        pyplot = import_module("matplotlib.pyplot")
    except ImportError:
        pyplot = None
    if shell := "IPython" in sys.modules and sys.modules["IPython"].get_ipython():
        shell.events.register("post_execute", lambda: _show(plotter, pyplot))
    else:
        atexit.register(_show, plotter, pyplot)
    return {"lab": ScriptLab(Session()), "plot": plotter.plot}


def _show(plotter: Plotter, pyplot: ModuleType | None) -> None:
    charts, plotter.by_title = plotter.by_title, {}
    if not charts:
        return
    if pyplot is None:
        print(f"Install matplotlib to see: {'; '.join(charts)}", file=sys.stderr)
        return
    for chart in charts.values():
        _, axes = pyplot.subplots()
        for each in chart.series:
            axes.plot(each.x, each.y, "o" if each.style == "points" else "-", label=each.label)
        axes.set(title=chart.title, xlabel=chart.x_label, ylabel=chart.y_label)
        axes.legend()
    pyplot.show()

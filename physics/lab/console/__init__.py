"""The Python panel. `lab` and `plot` are public, so that one script runs in and out of the page."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from physics.lab.console.charts import Charts
    from physics.lab.console.remote import Lab

    lab: Lab
    plot = Charts().plot

__all__ = ["lab", "plot"]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from physics.lab.console.desktop import stand_ins
    from physics.lab.console.script import Script

    return (Script.active.given if Script.active else stand_ins())[name]

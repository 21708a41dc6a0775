"""Running a scene's model from a script, with numpy results."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from physics.display.tables import run_html
from physics.errors import InputError, quote
from physics.models.base import TICK, AnyModel, Event, Value, finish
from physics.scenes import scene_type
from physics.scenes.results import ResultValue
from physics.setups.setup import Setup
from physics.simulation.ledger import all_columns
from physics.simulation.sampling import DURATION, LONGEST_RUN, Sampling
from physics.simulation.tables import flat_columns

if TYPE_CHECKING:
    import pandas
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Row = tuple[Value, ...]


class Run(Mapping[str, NDArray[np.float64]]):
    """The samples of one run, by column name, and its `events` in order of time."""

    def __init__(
        self, scene: str, model: AnyModel, rows: Iterable[Row], events: Iterable[Event]
    ) -> None:
        """`events` are read after the rows, which may be what finds them."""
        self.scene = scene
        self.params: dict[str, Any] = model.params.saved()
        self.masses = np.array(getattr(model, "masses", None) or [self.params["mass"]])  # kg
        self._parameters = model.params
        self._columns = all_columns(model)
        self.units = {column.name: column.unit for column in self._columns}
        first = next(rest := iter(rows))
        shapes = [(name, float, np.shape(v)) for name, v in zip(self.units, first, strict=True)]
        samples = np.fromiter(chain([first], rest), shapes)
        self._arrays = {name: samples[name].copy() for name in self.units}  # each contiguous
        self.events: list[Any] = sorted(events, key=lambda event: event.time)

    def __getitem__(self, name: str) -> NDArray[np.float64]:
        if name not in self._arrays:
            raise KeyError(f"{name!r} is not a column; choose from {', '.join(self)}")
        return self._arrays[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._arrays)

    def __len__(self) -> int:
        return len(self._arrays)

    def __repr__(self) -> str:
        samples = f"{len(self['time'])} samples of {', '.join(self)}"
        return f"<Run of {self.scene}: {samples}; {len(self.events)} events>"

    @cached_property
    def results(self) -> dict[str, ResultValue]:
        """What a trial of this set-up gives, such as "rebound_height"; None if it does not occur.

        They come from a run of their own, and so do not depend on `duration`, `dt` or `start`.
        """
        scene = scene_type(self.scene)
        return finish(scene.results.find(scene.model_type(self._parameters)))

    def __getstate__(self) -> dict[str, object]:
        """A user's function may not be picklable, so the results that need it go in its place."""
        if "results" in vars(self) or self._parameters.functions():
            return {**vars(self), "results": self.results, "_parameters": None}
        return vars(self)

    def _repr_html_(self) -> str:
        return run_html(self, self._columns)

    def plot(self, *columns: str, ax: "Axes | None" = None) -> "Figure":
        """A matplotlib figure of `columns` against time, or else of the scene's usual charts.

        With `ax`, the columns or the first of those charts are drawn into those axes.
        """
        from physics.display.figures import run_figure  # it needs matplotlib

        return run_figure(self, self._columns, columns, ax)

    def to_pandas(self) -> "pandas.DataFrame":
        """A frame with one row a sample. A column for each body becomes `angle_1`, `angle_2`, …"""
        import pandas  # it is optional

        first = [array[0].tolist() for array in self.values()]
        columns = flat_columns(self._columns, first)
        names = [column.name for column in columns]
        frame = pandas.DataFrame(np.column_stack(list(self.values())), columns=names)
        frame.attrs["units"] = {column.name: column.unit for column in columns}
        return frame


def collect(scene: str, sampling: Sampling, on_tick: Callable[[], object] = lambda: None) -> Run:
    events: list[Event] = []
    return Run(scene, sampling.model, sampling.rows(events.append, on_tick), events)


def simulate(
    scene: str,
    duration: float | None = None,
    *,
    dt: float = TICK,
    start: float = 0,
    t_eval: ArrayLike | None = None,
    preset: object = None,
    **params: object,
) -> Run:
    """Run `scene` ("ball", "coaster", "cradle" or "collisions") from t = 0 to `duration` seconds.

    There is a sample every `dt` seconds from `start` on, or else at each time of `t_eval`, whose
    last is then the default `duration`. The motion depends on none of them. The `params` apply on
    top of a `preset`, and `vx_2` is the second body's `vx`. A bad name or value raises an
    InputError that names the parameter and what it accepts.
    """
    found = scene_type(scene)
    if preset is None:
        values = found.model_type.parameters.from_values(params)
    else:
        values = Setup.from_preset(found.name, preset).params.changed(params)
    times = None
    if t_eval is not None:
        if (dt, start) != (TICK, 0):
            raise InputError("{parameter} takes the place of dt and start", "t_eval")
        times = _times(t_eval, LONGEST_RUN if duration is None else duration)
        duration = times[-1] if duration is None else duration
    sampling = Sampling(found.model_type(values), duration, dt, start, times)
    run = collect(found.name, sampling)
    for message in sampling.warnings():
        warnings.warn(message, stacklevel=2)
    return run


def _times(t_eval: ArrayLike, duration: object) -> list[float]:
    end, times = DURATION.read("duration", duration) or 0.0, np.empty(0)
    with suppress(TypeError, ValueError):
        times = np.array(t_eval, float, ndmin=1)
    if times.ndim > 1 or not times.size:
        slots = {"value": quote(t_eval)}
        raise InputError("{parameter} must be a list of times, not {value}", "t_eval", **slots)
    # A time that was summed, such as 3 × 0.1, may pass the end by its rounding.
    for time in times[~((times >= 0) & (times <= end * (1 + 1e-12)))][:1].tolist():
        raise InputError(
            "{parameter} must lie between 0 and the end at {end:g} s, but it has {time}",
            "t_eval",
            end=end,
            time=time,
        )
    for n in np.flatnonzero(np.diff(times) < 0)[:1]:
        raise InputError(
            "{parameter} must be in rising order, but {later} follows {earlier}",
            "t_eval",
            earlier=float(times[n]),
            later=float(times[n + 1]),
        )
    return [float(time) for time in times]

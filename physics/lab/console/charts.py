"""What a script plots."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from physics.errors import InputError, quote
from physics.language import tr, trc
from physics.scenes.dashboard import PlotFigure, Series

MOST_CHARTS = 12
MOST_SERIES = 30  # in one chart: one for each ball of the longest cradle
MOST_POINTS = 400_000  # in all charts together: the whole history of that cradle fits
LONGEST_LABEL = 120  # characters
LARGEST = 1e300  # beyond this the length of an axis overflows, so it is left out as infinity is

Array = NDArray[np.float64]


class Plotter:
    def __init__(self) -> None:
        self.by_title: dict[str, PlotFigure] = {}  # a chart that changes is replaced

    def plot(
        self,
        x: ArrayLike,
        y: ArrayLike,
        *,
        label: str = "",
        style: str = "line",
        title: str = "",
        xlabel: str = "",
        ylabel: str = "",
    ) -> None:
        """Draw y against x, as a "line" in the order given or as "points".

        A y with several columns gives a series for each. A new `title` starts a new chart; without
        one, the series joins the latest chart. NaN and infinity leave a gap.
        """
        if not isinstance(style, str) or style not in ("line", "points"):
            raise InputError('style must be "line" or "points", not {value}', value=quote(style))
        xs, ys = _numbers("x", x), _numbers("y", y)
        if xs.ndim != 1 or ys.ndim > 2 or len(xs) != len(ys):
            raise InputError(
                "x must be a list of numbers, and y must have a number or a row for each of them, "
                "but their shapes are {x} and {y}",
                x=xs.shape,
                y=ys.shape,
            )
        label, title, xlabel, ylabel = (
            str(text)[:LONGEST_LABEL] for text in (label, title, xlabel, ylabel)
        )
        title = title or next(reversed(self.by_title), trc("a chart with no title", "Plot"))
        old = self.by_title.get(title, PlotFigure(title))
        columns = ys.T if ys.ndim == 2 else ys[np.newaxis]
        if title not in self.by_title and len(self.by_title) >= MOST_CHARTS:
            raise InputError("a script can draw at most {most} charts", most=MOST_CHARTS)
        if len(old.series) + len(columns) > MOST_SERIES:
            raise InputError(
                "a chart holds at most {most} series: collect a sweep's results in a list "
                "and plot that, or start another chart with title=...",
                most=MOST_SERIES,
            )
        _check_points(ys.size + sum(len(s.y) for e in self.by_title.values() for s in e.series))
        curves = list(old.series)
        for number, column in enumerate(columns, 1):
            name = f"{label} {number}" if label and ys.ndim == 2 else label
            name = name or tr("Series {number}", number=len(curves) + 1)
            curves.append(_curve(name, style == "points", len(curves), xs, column))
        self.by_title[title] = PlotFigure(
            title, xlabel or old.x_label, ylabel or old.y_label, curves
        )


def _check_points(count: int) -> None:
    if count > MOST_POINTS:
        raise InputError(
            "a script can plot at most {most:,} points, not {count:,}: "
            "take every tenth, say, with x[::10] and y[::10]",
            most=MOST_POINTS,
            count=count,
        )


def _numbers(name: str, values: object) -> Array:
    """A copy, with NaN for each gap."""
    if isinstance(values, range):
        _check_points(len(values))  # before it fills the memory
    try:
        if not isinstance(values, Sequence) and not hasattr(values, "__array__"):
            values = list(values) if isinstance(values, Iterable) else [values]
        if isinstance(values, str) or np.iscomplexobj(values):
            raise TypeError
        if isinstance(values, np.ma.MaskedArray):
            values = np.ma.filled(values.astype(float), np.nan)
        array = np.array(values, dtype=float, ndmin=1)
    except (TypeError, ValueError, OverflowError):
        raise InputError(
            "{name} must hold real numbers, not {value}", name=name, value=quote(values)
        ) from None
    array[np.abs(array) > LARGEST] = np.nan
    return array


def _curve(label: str, dotted: bool, pen: int, x: Array, y: Array) -> Series:
    """The page's cursor can read a curve whose x rises, so x is made to rise where it can be."""
    if dotted:
        order = np.argsort(x, kind="stable")[: np.count_nonzero(~np.isnan(x))]
        x, y = x[order], y[order]
    elif np.all(np.diff(x) < 0):
        x, y = x[::-1], y[::-1]
    dotted |= bool(np.count_nonzero(~np.isnan(x + y)) == 1)  # a line would show nothing
    rising = bool(np.all(np.diff(x) > 0) and not np.isnan(x).any())
    xs, ys = ([n if n == n else None for n in each.tolist()] for each in (x, y))
    return Series(label, ys, pen, "points" if dotted else "line", xs, rising)

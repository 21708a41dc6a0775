"""Editing the track as the points of a spline, while the ball goes on moving."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from physics.language import tr
from physics.models.coaster import Coaster
from physics.models.coaster.state import CoasterState
from physics.models.tracks.source import MOST_POINTS, build
from physics.models.tracks.spline import distinct
from physics.scenes.base import Scene
from physics.scenes.coaster import drawing
from physics.scenes.coaster.drawing import MOST_CLICKS, Click
from physics.scenes.coaster.rail import Path, outline
from physics.scenes.handling import PEN, Action, Change, Handle
from physics.scenes.shapes import pair

PREFIX = "point-"
DECIMALS = 4  # a tenth of a millimetre is finer than a hand, and keeps a link short
TRACE_SAG = 1e-4  # of the track's size
END_INSET = 1e-3  # of the track's width: a release that is moved stays this far from an end


def handle_of(index: int) -> str:
    return f"{PREFIX}{index + 1}"


def _rounded(point: complex) -> complex:
    return complex(round(point.real, DECIMALS) + 0.0, round(point.imag, DECIMALS) + 0.0)


@lru_cache(maxsize=1)
def _points_of(model: Coaster) -> Path:
    """A named track or a formula is traced: a gap is bridged, and a corner rounded."""
    if not isinstance(model.params.track, str):
        return [complex(*point) for point in model.params.track]
    track = model.track
    sag = TRACE_SAG * track.size
    path = distinct([p for strand in track.strands for p in outline(strand, sag)], False)
    return distinct([_rounded(point) for point in drawing.thinned(path, track.size)], track.closed)


@lru_cache(maxsize=1)
def handles_of(model: Coaster) -> list[Handle]:
    return [
        Handle(handle_of(n), tr("Point {number}", number=n + 1), *pair(point), 0.0)
        for n, point in enumerate(_points_of(model))
    ]


class TrackEditor:
    """Its points are controls: they are those of the set-up, wherever the timeline stands.

    A named track or a formula stays as it is until the first edit makes a spline of it.
    """

    def __init__(self, scene: Scene[Coaster, CoasterState, Any]) -> None:
        self._scene = scene  # each edit selects a handle there
        self._clicks: list[Click] = []  # those since any other edit
        self._clicked_to: Path = []  # the points after the last of them
        self._grabbed = self._model  # as it was when the latest drag began
        self.stroke: Path = []  # where that drag has been

    @property
    def _model(self) -> Coaster:
        return self._scene.simulation.latest.model

    @property
    def closed(self) -> bool:
        return self._model.track.closed

    @property
    def points(self) -> Path:
        return _points_of(self._model)

    def index_of(self, handle: str | None) -> int | None:
        if handle is None or not handle.startswith(PREFIX):
            return None
        index = int(handle.removeprefix(PREFIX)) - 1
        return index if index < len(self.points) else None

    def point_of(self, handle: str | None) -> complex | None:
        return None if (index := self.index_of(handle)) is None else self.points[index]

    def _through(self, points: Path, start: Coaster | None = None) -> Change | None:
        """A release that the track no longer reaches goes to the nearest point that it does."""
        if len(distinct(points, self.closed)) < 2 + self.closed:
            return None  # the track would shrink to nothing
        params, pairs = (start or self._model).params, tuple(pair(_rounded(p)) for p in points)
        shape = {"track": pairs, "closed": self.closed}
        if params.y is not None or len(points) > MOST_POINTS:
            return Change(shape)
        track = build(replace(params, track=pairs, closed=self.closed).source())
        left, _, right, _ = track.extent
        x, inset = params.x, END_INSET * (right - left)
        x = x if track.places_at(x) else min(max(x, left + inset), right - inset)
        return Change({**shape, "x": x})

    def grab(self, handle: str) -> None:
        point = self.point_of(handle)
        self._grabbed, self.stroke = self._model, [] if point is None else [point]

    def drag(self, handle: str, to: complex) -> Change | None:
        self.stroke.append(to)
        index, points = self.index_of(handle), self.points
        if index is None or _rounded(to) == points[index]:
            return None
        return self._through([*points[:index], to, *points[index + 1 :]], self._grabbed)

    def drop(self, handle: str, view_size: float) -> Change | None:
        """A loop may be begun on a point, which is then no drag of that point."""
        before, track = _points_of(self._grabbed), self._grabbed.track
        points = drawing.stroked(before, track, self.stroke, view_size, loop_only=handle != PEN)
        return self._through(points, self._grabbed) if points else None

    def click(self, point: complex) -> Change | None:
        """Add a point, or choose the one that is there. Either may go on round a loop."""
        point, before = _rounded(point), [*map(_rounded, self.points)]
        clicks = self._clicks if before == self._clicked_to else []
        self._clicks = [*clicks, Click(point, before)][-MOST_CLICKS:]
        after = drawing.looped(self._clicks, self.closed) or before
        if point not in after:
            index = drawing.cheapest_index(after, self.closed, point)
            after = [*after[:index], point, *after[index:]]
        self._clicked_to, self._scene.selected = after, handle_of(after.index(point))
        return None if after is before else self._through(after)

    def actions(self) -> list[Action]:
        count, closed = len(self.points), self.closed
        removable = self.index_of(self._scene.selected) is not None and count > 2 + closed
        return [
            Action("add", tr("Add"), "a", count < MOST_POINTS),
            Action("delete", tr("Delete"), "Delete", removable),
            Action("close", tr("Closed"), "c", count > 2, closed),
        ]

    def act(self, action: str) -> Change | None:
        """Do one of `actions`."""
        points, index = self.points.copy(), self.index_of(self._scene.selected) or 0
        if action == "close":
            return Change({"track": [*map(pair, points)], "closed": not self.closed})
        self._scene.selected = handle_of(index + 1 if action == "add" else max(index - 1, 0))
        if action == "delete":
            del points[index]
        elif index + 1 == len(points) and not self.closed:
            points.append(points[-1] + (points[-1] - points[-2]) / 2)
        else:
            track, following = self._model.track, points[(index + 1) % len(points)]
            points.insert(index + 1, track.point(track.nearest((points[index] + following) / 2)))
        return self._through(points)

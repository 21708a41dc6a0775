"""One contact between two neighbours, from first touch to parting."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import NamedTuple, TypeAlias

from physics.models.base import Event
from physics.models.cradle.laws import Law
from physics.models.cradle.row import Compression
from physics.numerics.hermite import cubic

# A contact at the end of a substep: time (s), δ (m), δ' (m/s), force (N).
TracePoint: TypeAlias = tuple[float, float, float, float]

KEPT_WITHIN = 16
KEPT_POINTS = 400  # for a plot; an ordinary contact has about 25
_POINT_BYTES = 4 * array("d").itemsize


@dataclass(frozen=True, slots=True)
class PairContact(Event):
    """`time` is its start."""

    pair: int  # the left ball's index, from 0
    duration: float  # s
    peak_overlap: float  # m
    peak_force: float  # N
    impulse: float  # N s
    speed_in: float  # m/s, at which the two were closing
    angle: float  # rad, at which the left one was

    @property
    def bodies(self) -> tuple[int, int]:
        return self.pair, self.pair + 1

    @property
    def balls(self) -> str:
        return pair_name(self.pair)

    @property
    def end(self) -> float:
        return self.time + self.duration


def pair_name(pair: int) -> str:
    """The page counts balls from 1."""
    return f"{pair + 1}–{pair + 2}"


class OpenContact(NamedTuple):
    """A contact as far as it has got."""

    pair: int
    start: float  # s
    angle: float  # rad
    impulse: float = 0.0  # N s
    peak_overlap: float = 0.0  # m
    peak_force: float = 0.0  # N
    trace: bytes = b""  # its first points, packed because history keeps many
    latest: tuple[TracePoint, ...] = ()  # the last two, since a peak may lie between two ticks
    before: tuple[float, ...] = ()  # every θ' at its start, if that was in an earlier tick
    # Other contacts, with their traces, that came and went while it lasted, in earlier ticks.
    within: tuple[tuple[PairContact, bytes], ...] = ()

    def extended(self, law: Law, points: Sequence[TracePoint], impulse: float) -> "OpenContact":
        """With further points, the first of which repeats the last one so far."""
        fresh = points[1:] if self.latest else points
        joined = [*self.latest, *fresh]
        room = KEPT_POINTS - len(self.trace) // _POINT_BYTES
        return OpenContact(
            self.pair,
            self.start,
            self.angle,
            self.impulse + impulse,
            max(self.peak_overlap, _peak_overlap(joined)),
            max(self.peak_force, _peak_force(law, joined)),
            self.trace + array("d", list(chain.from_iterable(fresh[:room]))).tobytes(),
            tuple(joined[-2:]),
            self.before,
            self.within,
        )

    def event(self, end: float) -> PairContact:
        sizes = end - self.start, self.peak_overlap, self.peak_force, self.impulse
        _, _, speed, _ = array("d", self.trace[:_POINT_BYTES])
        return PairContact("contact", self.start, self.pair, *sizes, speed, self.angle)


class ContactLog:
    """The contacts of one tick, as the solver reports them step by step."""

    def __init__(self, laws: Sequence[Law], contacts: Sequence[OpenContact]) -> None:
        self._laws = laws
        self.open = {contact.pair: contact for contact in contacts}
        self.ended: list[tuple[PairContact, OpenContact]] = []
        self._points: dict[int, list[TracePoint]] = {}
        self._impulses: dict[int, float] = {}

    def note(
        self,
        pair: int,
        angle: float,
        start: float,
        h: float,
        before: Compression,
        after: Compression,
        impulse: float,
    ) -> None:
        """A step of `h` seconds from `start`, at one end of which at least the pair overlaps."""
        if pair not in self._points:
            overlap, rate, force, _ = before
            self._points[pair], self._impulses[pair] = [(start, overlap, rate, force)], 0.0
            if pair not in self.open:
                offset = _crossing(before, after, h) if overlap <= 0.0 else 0.0
                self.open[pair] = OpenContact(pair, start + offset, angle)
        overlap, rate, force, _ = after
        self._points[pair].append((start + h, overlap, rate, force))
        self._impulses[pair] += impulse
        if overlap <= 0.0:
            contact = self._pop(pair)
            self.ended.append((contact.event(start + _crossing(before, after, h)), contact))

    def close(self) -> None:
        """At the end of the tick, bring the open contacts up to date and put the rest in order."""
        self.ended.sort(key=_start_of)
        for pair in list(self._points):
            contact = self._pop(pair)
            brief = [(c, record.trace) for c, record in self.ended if c.time >= contact.start]
            self.open[pair] = contact._replace(within=(*contact.within, *brief)[:KEPT_WITHIN])

    def _pop(self, pair: int) -> OpenContact:
        points, impulse = self._points.pop(pair), self._impulses[pair]
        return self.open.pop(pair).extended(self._laws[pair], points, impulse)


def _start_of(ended: tuple[PairContact, OpenContact]) -> float:
    contact, _ = ended
    return contact.time


def unpack(trace: bytes) -> list[TracePoint]:
    numbers = array("d", trace)
    return list(zip(numbers[::4], numbers[1::4], numbers[2::4], numbers[3::4], strict=True))


def _crossing(before: Compression, after: Compression, h: float) -> float:
    """How far into a step of `h` the overlap passed zero. Steps end close to such an edge."""
    (overlap0, rate0, _, _), (overlap1, rate1, _, _) = before, after
    if abs(overlap0) < abs(overlap1):
        offset = -overlap0 / rate0 if rate0 else h
    else:
        offset = h - overlap1 / rate1 if rate1 else h
    return offset if 0 <= offset <= h else h * overlap0 / (overlap0 - overlap1)


def _overlap_between(first: TracePoint, second: TracePoint, time: float) -> tuple[float, float]:
    """δ and δ'."""
    (t0, overlap0, rate0, _), (t1, overlap1, rate1, _) = first, second
    if t1 <= t0:
        return overlap0, rate0
    return cubic(overlap0, rate0, overlap1, rate1, t1 - t0, time - t0)


def force_between(law: Law, first: TracePoint, second: TracePoint, time: float) -> float:
    overlap, rate = _overlap_between(first, second, time)
    force, _ = law.forces(overlap, rate) if overlap > 0 else (0.0, 0.0)
    return force


def _peak_overlap(points: Sequence[TracePoint]) -> float:
    """The deepest of the points, and of the turns between them."""
    peak = max(0.0, *[overlap for _, overlap, _, _ in points])
    for first, second in pairwise(points):
        (t0, _, rate0, _), (t1, _, rate1, _) = first, second
        if rate0 > 0.0 >= rate1:
            overlap, _ = _overlap_between(first, second, t0 + (t1 - t0) * rate0 / (rate0 - rate1))
            peak = max(peak, overlap)
    return peak


def _peak_force(law: Law, points: Sequence[TracePoint]) -> float:
    """The force at the top of the parabola through the strongest point and its neighbours."""
    forces = [force for _, _, _, force in points]
    peak = max(forces)
    index = forces.index(peak)
    if not 0 < index < len(points) - 1:
        return peak
    before, top, after = points[index - 1 : index + 2]
    (t0, _, _, force0), (time, _, _, _), (t1, _, _, force1) = before, top, after
    early, late = time - t0, t1 - time
    rise, fall = (peak - force0) * late, (peak - force1) * early
    if rise + fall <= 0:
        return peak
    shift = (rise * late - fall * early) / (2 * (rise + fall))
    ends = (before, top) if shift < 0 else (top, after)
    return max(peak, force_between(law, *ends, time + shift))

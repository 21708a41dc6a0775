"""One contact between two neighbours, from first touch to parting."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple, TypeAlias

from physics.models.base import Event
from physics.models.cradle.laws import Law
from physics.models.cradle.row import Gauge
from physics.numerics.hermite import cubic

Sample: TypeAlias = tuple[float, float, float, float]  # time (s), δ (m), δ' (m/s), force (N)

KEPT_SAMPLES = 400  # for a plot; an ordinary contact has about 25
_SAMPLE_BYTES = 4 * array("d").itemsize


@dataclass(frozen=True, slots=True)
class Contact(Event):
    """`time` is its start."""

    pair: int  # the left ball's index, from 0
    duration: float  # s
    peak_overlap: float  # m
    peak_force: float  # N
    impulse: float  # N s

    @property
    def end(self) -> float:
        return self.time + self.duration


class Touch(NamedTuple):
    """A contact as far as it has got."""

    pair: int
    start: float  # s
    impulse: float = 0.0  # N s
    peak_overlap: float = 0.0  # m
    peak_force: float = 0.0  # N
    trace: bytes = b""  # its first samples, packed because history keeps many
    latest: tuple[Sample, ...] = ()  # the last two, since a peak may lie between two ticks
    before: tuple[float, ...] = ()  # every θ' at its start, if that was in an earlier tick

    def extended(self, law: Law, samples: Sequence[Sample], impulse: float) -> "Touch":
        """With further samples, the first of which repeats the last one so far."""
        fresh = samples[1:] if self.latest else samples
        joined = [*self.latest, *fresh]
        room = KEPT_SAMPLES - len(self.trace) // _SAMPLE_BYTES
        return Touch(
            self.pair,
            self.start,
            self.impulse + impulse,
            max(self.peak_overlap, _peak_overlap(joined)),
            max(self.peak_force, _peak_force(law, joined)),
            self.trace + array("d", chain.from_iterable(fresh[:room])).tobytes(),
            tuple(joined[-2:]),
            self.before,
        )

    def event(self, end: float) -> Contact:
        duration = end - self.start
        peaks = self.peak_overlap, self.peak_force
        return Contact("contact", self.start, self.pair, duration, *peaks, self.impulse)


class TouchLog:
    """The contacts of one tick, as the solver reports them step by step."""

    def __init__(self, laws: Sequence[Law], touches: Sequence[Touch]) -> None:
        self._laws = laws
        self.on = {touch.pair: touch for touch in touches}
        self.parted: list[tuple[Contact, Touch]] = []
        self._samples: dict[int, list[Sample]] = {}
        self._impulses: dict[int, float] = {}

    def note(
        self, pair: int, start: float, h: float, before: Gauge, after: Gauge, impulse: float
    ) -> None:
        """A step of `h` seconds from `start`, at one end of which at least the pair overlaps."""
        if pair not in self._samples:
            self._samples[pair], self._impulses[pair] = [(start, *before[:3])], 0.0
            if pair not in self.on:
                offset = _crossing(before, after, h) if before[0] <= 0.0 else 0.0
                self.on[pair] = Touch(pair, start + offset)
        self._samples[pair].append((start + h, after[0], after[1], after[2]))
        self._impulses[pair] += impulse
        if after[0] <= 0.0:
            touch = self._take(pair)
            self.parted.append((touch.event(start + _crossing(before, after, h)), touch))

    def gather(self) -> None:
        """Bring the contacts that are still on up to date, at the end of the tick."""
        for pair in list(self._samples):
            self.on[pair] = self._take(pair)
        self.parted.sort(key=lambda ended: ended[0].time)

    def _take(self, pair: int) -> Touch:
        samples, impulse = self._samples.pop(pair), self._impulses[pair]
        return self.on.pop(pair).extended(self._laws[pair], samples, impulse)


def unpack(trace: bytes) -> list[Sample]:
    numbers = array("d", trace)
    return list(zip(numbers[::4], numbers[1::4], numbers[2::4], numbers[3::4], strict=True))


def _crossing(before: Gauge, after: Gauge, h: float) -> float:
    """How far into a step of `h` the overlap passed zero. Steps end close to such an edge."""
    (overlap0, rate0), (overlap1, rate1) = before[:2], after[:2]
    if abs(overlap0) < abs(overlap1):
        offset = -overlap0 / rate0 if rate0 else h
    else:
        offset = h - overlap1 / rate1 if rate1 else h
    return offset if 0 <= offset <= h else h * overlap0 / (overlap0 - overlap1)


def _overlap_between(first: Sample, second: Sample, time: float) -> tuple[float, float]:
    """δ and δ'."""
    (t0, overlap0, rate0, _), (t1, overlap1, rate1, _) = first, second
    return cubic(overlap0, rate0, overlap1, rate1, t1 - t0, time - t0) if t1 > t0 else first[1:3]


def force_between(law: Law, first: Sample, second: Sample, time: float) -> float:
    overlap, rate = _overlap_between(first, second, time)
    return law.forces(overlap, rate)[0] if overlap > 0 else 0.0


def _peak_overlap(samples: Sequence[Sample]) -> float:
    peak, last = 0.0, samples[0]
    for sample in samples:
        if last[2] > 0 >= sample[2]:
            turn = last[0] + (sample[0] - last[0]) * last[2] / (last[2] - sample[2])
            peak = max(peak, _overlap_between(last, sample, turn)[0])
        if sample[1] > peak:
            peak = sample[1]
        last = sample
    return peak


def _peak_force(law: Law, samples: Sequence[Sample]) -> float:
    """The force at the top of the parabola through the strongest sample and its neighbours."""
    forces = [sample[3] for sample in samples]
    peak = max(forces)
    index = forces.index(peak)
    if not 0 < index < len(samples) - 1:
        return peak
    before, top, after = samples[index - 1 : index + 2]
    early, late = top[0] - before[0], after[0] - top[0]
    rise, fall = (peak - before[3]) * late, (peak - after[3]) * early
    if rise + fall <= 0:
        return peak
    shift = (rise * late - fall * early) / (2 * (rise + fall))
    ends = (before, top) if shift < 0 else (top, after)
    return max(peak, force_between(law, *ends, top[0] + shift))

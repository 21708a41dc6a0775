"""A ball's impacts among the other onsets of a sound: each interval is a share of the last."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

from physics.errors import InputError
from physics.measurements.sound.onsets import Onset, find_onsets, loudness
from physics.measurements.sound.samples import Sound
from physics.measurements.tables.table import MeasuredTable, table_from

SEEDS = 20  # the loudest onsets, of which every three are tried as impacts in a row
SHORTEST, LONGEST = 0.04, 3.0  # s between impacts
RATIOS = (0.2, 1.02)  # of one interval to the last, which is the restitution
FIRST_SLACK, SLACK = 0.16, 0.07  # in that ratio; it changes most at high speed
TIMING = 0.004  # s
LEVEL_STEP = 14  # dB between one impact and the next, at most
ECHO_TIME, ECHO_DROP = 0.3, 2.0  # s and dB: so soon after a louder onset, it may be its echo
ECHO_WITNESSES = 5  # the loudest onsets, from which the delays of echoes are learnt
RIVAL_DROP = 3.0  # dB; an onset that is so nearly as loud as the impacts around it counts against
LEAST_SHRINKING = 0.9  # from the first interval to the last


class _Answer(NamedTuple):
    """How a softer onset follows a louder one."""

    delay: float  # s
    drop: float  # dB

    def is_like(self, other: "_Answer") -> bool:
        return abs(self.delay - other.delay) < TIMING / 2 and abs(self.drop - other.drop) < 3


def find_clicks(sound: Sound) -> list[float]:
    """The times (s) of the impacts of one drop: the clearest, if there are several."""
    loud = loudness(sound)
    if loud.is_steady:
        raise InputError(
            "The recording is silent, or holds only steady noise. "
            "Record the bounces with the microphone near the floor."
        )
    onsets = _without_echoes(find_onsets(loud))
    train = max(_trains(onsets), key=lambda train: _merit(train, onsets), default=None)
    if not train or not _is_convincing(train, onsets):
        raise InputError(
            "No bouncing is heard: there is no run of three or more sharp clicks that come ever "
            "faster. Speech and music have none. Record one drop onto a hard floor in a quiet room."
        )
    return [onset.time for onset in train]


def click_table(clicks: Sequence[float]) -> MeasuredTable:
    return table_from({"Impact (s)": np.array(clicks)})


def _without_echoes(onsets: Sequence[Onset]) -> list[Onset]:
    """A wall answers every click after the same delay, and by as much more softly."""
    loudest = sorted(onsets, key=lambda onset: -onset.level)[:ECHO_WITNESSES]
    answers = [answer for onset in loudest for answer in _answers(onset, onsets).values()]
    walls = [one for one, other in combinations(answers, 2) if one.is_like(other)]
    echoes: set[Onset] = set()
    for onset in onsets:
        if onset not in echoes:
            heard = _answers(onset, onsets).items()
            echoes.update(later for later, answer in heard if any(map(answer.is_like, walls)))
    return [onset for onset in onsets if onset not in echoes]


def _answers(onset: Onset, onsets: Sequence[Onset]) -> dict[Onset, _Answer]:
    return {
        later: _Answer(later.time - onset.time, onset.level - later.level)
        for later in _between(onsets, onset.time + TIMING, onset.time + ECHO_TIME)
        if later.level < onset.level
    }


def _trains(onsets: Sequence[Onset]) -> Iterator[list[Onset]]:
    direct = [onset for onset in onsets if not _may_be_echo(onset, onsets)]
    seeds = sorted(sorted(direct, key=lambda onset: -onset.level)[:SEEDS])
    for first, second, third in combinations(seeds, 3):
        before, after = second.time - first.time, third.time - second.time
        steps = abs(first.level - second.level), abs(second.level - third.level)
        if (
            before < LONGEST
            and after > SHORTEST
            and RATIOS[0] < after / before < RATIOS[1]
            and max(steps) < LEVEL_STEP
        ):
            earlier = _continued([third, second, first], onsets)[::-1]
            yield _continued(earlier, onsets)


def _continued(train: list[Onset], onsets: Sequence[Onset]) -> list[Onset]:
    """With the onsets that carry its rhythm on, in whichever direction it runs."""
    train, times = list(train), [onset.time for onset in train]  # `times` has the missed ones too
    missed = False
    while True:
        count = min(len(times) - 2, 3)  # of the ratios that are averaged
        interval = times[-1] - times[-2]
        ratio = (interval / (times[-1 - count] - times[-2 - count])) ** (1 / count)
        step = interval * ratio
        if not SHORTEST < abs(step) < LONGEST:
            return train
        share = FIRST_SLACK if len(times) < 5 and step > 0 else SLACK
        slack, expected = min(share * abs(interval) + TIMING, abs(step) / 3), times[-1] + step
        near = [
            onset
            for onset in _between(onsets, expected - slack, expected + slack)
            if -(LEVEL_STEP if step > 0 else RIVAL_DROP * 2)
            < onset.level - train[-1].level
            < LEVEL_STEP
        ]
        if near:
            train.append(max(near, key=lambda o: o.level - 6 * abs(o.time - expected) / slack))
        elif missed or len(train) < 4 or step < 0:
            return train
        missed = not near
        times.append(expected if missed else train[-1].time)


def _between(onsets: Sequence[Onset], start: float, end: float) -> Sequence[Onset]:
    return onsets[bisect_left(onsets, (start,)) : bisect_right(onsets, (end,))]


def _may_be_echo(onset: Onset, onsets: Sequence[Onset]) -> bool:
    """The nearer it follows a louder onset, the less it need fall short of it."""
    return any(
        earlier.level - onset.level > ECHO_DROP + 30 * (onset.time - earlier.time)
        for earlier in _between(onsets, onset.time - ECHO_TIME, onset.time)
    )


def _rivals(train: Sequence[Onset], onsets: Sequence[Onset]) -> int:
    """How many loud onsets it passes over, without counting those that may be echoes."""
    return sum(
        onset.level > min(first.level, second.level) - RIVAL_DROP
        and onset.time - first.time > min(ECHO_TIME / 2, (second.time - first.time) / 2)
        for first, second in pairwise(train)
        for onset in _between(onsets, first.time + TIMING, second.time - TIMING)
    )


def _merit(train: Sequence[Onset], onsets: Sequence[Onset]) -> float:
    """Long and loud, so that the same rhythm in its echoes loses."""
    level = sum(onset.level for onset in train) / len(train)
    jolts = sum(change > 2 * SLACK for change in _ratio_changes(train))
    return (len(train) - 2 - _rivals(train, onsets) - 1.2 * jolts) * 10 ** (level / 30)


def _ratio_changes(train: Sequence[Onset]) -> list[float]:
    times = [onset.time for onset in train]
    changes: list[float] = np.abs(np.diff(np.log(np.diff(times)), 2)).tolist()
    return changes


def _is_convincing(train: Sequence[Onset], onsets: Sequence[Onset]) -> bool:
    """Any three onsets fit some restitution, so a short train must be nearly all that is heard."""
    intervals = [second.time - first.time for first, second in pairwise(train)]
    if min(intervals[-2:]) > LEAST_SHRINKING * intervals[0]:
        return False
    quietest = min(onset.level for onset in train[:3]) - LEVEL_STEP
    others = sum(
        onset.level > quietest and onset not in train and not _may_be_echo(onset, onsets)
        for onset in onsets
    )
    smooth = sum(change < SLACK for change in _ratio_changes(train))
    return _rivals(train, onsets) <= len(train) / 3 and (smooth >= 4 or 2 * others <= smooth)

"""An undisturbed run as samples, worked out as they are asked for."""

from collections.abc import Callable, Iterator, Sequence

from physics.errors import InputError, ParameterName
from physics.models.base import TICK, TICKS_PER_SECOND, AnyModel, Event, Step, Value
from physics.parameters.specs import Number
from physics.simulation.ledger import Ledger
from physics.simulation.stepping import AnyMoment, release

LONGEST_RUN = 10_000  # s
DURATION = Number("Duration", "The simulated time.", unit="s", low=0, high=LONGEST_RUN)
SPACING = Number("Spacing", "The time between samples.", unit="s", low=1e-7, high=LONGEST_RUN)
START = Number("Start", "The time of the first sample.", unit="s", low=0, high=LONGEST_RUN)
MOST_SAMPLES = 10_000_000
# A duration such as 0.1 s is 12 ticks, though 0.1 is inexact.
COUNT_ROUNDING = 1e-6  # of a tick or of the spacing
ON_TICK = 1e-9  # of a tick: a sample this near to one is that tick's state


class Sampling:
    """The model always moves in whole ticks. A sample between two is read off the step that
    crosses it and is never built upon, so the motion does not depend on the sampling."""

    def __init__(
        self,
        model: AnyModel,
        duration: object,
        dt: object = TICK,
        start: object = 0,
        times: Sequence[float] | None = None,
    ) -> None:
        """`times`, which rise and lie within the duration, take the place of `dt` and `start`."""
        self.model, self._times = model, times
        self.cautions: dict[str, float] = {}  # those met so far, each with its first time in s
        self.duration = DURATION.read("duration", duration) or 0.0
        self.ticks = int(self.duration * TICKS_PER_SECOND + COUNT_ROUNDING)  # whole ones
        self._dt = SPACING.read("dt", dt) or TICK
        self._start = START.read("start", start) or 0.0
        if self._start > self.duration:
            raise InputError(
                "{parameter} must be at most {other}, which is {duration:g} s, not {start:g}",
                "start",
                other=ParameterName("duration"),
                duration=self.duration,
                start=self._start,
            )
        self.count = int((self.duration - self._start) / self._dt + COUNT_ROUNDING) + 1
        self.count = self.count if times is None else len(times)
        if self.count > MOST_SAMPLES:
            raise InputError(
                "a run can have at most {most:,} samples, not {count:,}: make {parameter} larger, "
                "or {other} later",
                "dt",
                other=ParameterName("start"),
                most=MOST_SAMPLES,
                count=self.count,
            )

    def rows(
        self,
        on_event: Callable[[Event], None] = lambda _: None,
        on_tick: Callable[[], object] = lambda: None,
    ) -> Iterator[tuple[Value, ...]]:
        """One of `all_columns` for each sample. Events are those of the whole run, from t = 0."""
        now = release(self.model)
        ledger = Ledger(now)
        ticks = self._ticks(now, on_event, on_tick)
        crossing = None  # the tick that follows `now`, once a sample has lain inside it
        for index in range(self.count):
            time = self._times[index] if self._times else self._start + index * self._dt
            while now.tick < int(time * TICKS_PER_SECOND + ON_TICK):
                (now, _), crossing = crossing or next(ticks), None
            if time - now.time < ON_TICK * TICK:
                yield (time if self._times else now.time, *ledger.sample(now, now.state))
            else:
                crossing = crossing or next(ticks)
                inside = now.state_at(time - now.time, crossing[1])
                yield (time, *ledger.sample(now, inside))
        for _ in range(now.tick + bool(crossing), self.ticks):  # for the events that remain
            next(ticks)

    def warnings(self) -> list[str]:
        readings = self.model.params.readings().values()
        return [
            *(warning for reading in readings for warning in reading.warnings),
            *(f"From t = {time:.3g} s: {caution}" for caution, time in self.cautions.items()),
        ]

    def _ticks(
        self, start: AnyMoment, on_event: Callable[[Event], None], on_tick: Callable[[], object]
    ) -> Iterator[tuple[AnyMoment, Step[object]]]:
        for moment, step in filter(None, start.ticks()):
            for event in step.events:
                if moment.tick <= self.ticks or event.time <= self.duration:
                    on_event(event)
            for caution in self.model.cautions(step):
                self.cautions.setdefault(caution, (moment.tick - 1) / TICKS_PER_SECOND)
            on_tick()
            yield moment, step

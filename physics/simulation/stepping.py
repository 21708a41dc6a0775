"""Moving a model on tick by tick. Every run, in the page or in a script, is made of these."""

from collections.abc import Iterator, Sequence
from typing import Any, Generic, NamedTuple, TypeAlias

from physics.models.base import TICK, TICKS_PER_SECOND, M, Momentum, S, Step, Work

KNOTS_PER_TICK = 8  # more than a chart can tell apart; it bounds memory when a ball chatters


class Moment(NamedTuple, Generic[M, S]):
    """All that is needed to go on from one tick."""

    tick: int
    model: M
    state: S
    hand_work: float = 0.0  # J
    released: int = 0  # the tick of the latest release
    disturbed: bool = False  # whether a drag or an edit has changed the run since that release
    knots: Sequence[tuple[float, S]] = ()  # the kinks in the tick that led here
    hand_impulse: Momentum = Momentum()

    @property
    def time(self) -> float:
        return self.tick / TICKS_PER_SECOND

    def step(self) -> Step[S]:
        return self.model.advance(self.state, self.time, TICK)

    def step_in_parts(self) -> Work[Step[S]]:
        return self.model.advance_in_parts(self.state, self.time, TICK)

    def after(self, step: Step[S]) -> "Moment[M, S]":
        """The next moment, given the step that the model took from this one."""
        tick, model, _, hand_work, released, disturbed, _, impulse = self
        knots = step.knots[:KNOTS_PER_TICK]
        return Moment(tick + 1, model, step.state, hand_work, released, disturbed, knots, impulse)

    def state_at(self, offset: float, step: Step[S] | None = None) -> S:
        """`offset` seconds into the next tick. Give its `step` if that is known."""
        if offset <= 0:
            return self.state
        state: S = self.model.state_inside(step or self.step(), self.state, self.time, offset)
        return state

    def ticks(self) -> Iterator[tuple["Moment[M, S]", Step[S]] | None]:
        """The endless undisturbed run from here: each moment, with the step that led to it.

        A long step is broken by Nones, at which the caller may stop to draw a frame.
        """
        moment = self
        while True:
            step = yield from moment.step_in_parts()
            moment = moment.after(step)
            yield moment, step

    def onwards(self) -> Iterator["Moment[M, S]"]:
        """The moments of `ticks` alone."""
        return (tick[0] for tick in self.ticks() if tick)


AnyMoment: TypeAlias = Moment[Any, Any]


def release(model: M) -> Moment[M, Any]:
    return Moment(0, model, model.start())

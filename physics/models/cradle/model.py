"""Newton's cradle: pendulums that feel each other only through contact forces.

m L² θ'' = -m g L sin θ - m L² drag θ' + L F·t        t = (cos θ, sin θ)
"""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from operator import add
from typing import NamedTuple

from physics.language import tr
from physics.models.base import Centre, Column, Energies, Model, Step, Value, Work, finish
from physics.models.cradle.contacts import OpenContact, PairContact
from physics.models.cradle.group import group_maker
from physics.models.cradle.impacts import Impact, latest_impact
from physics.models.cradle.interpolant import swung_freely
from physics.models.cradle.params import HIGHEST_DEG, CradleParams
from physics.models.cradle.row import BELOW_LEVEL, Compression, Row
from physics.models.cradle.solver import Solver
from physics.models.cradle.swing import Swing, first_meetings, series_lasts, swing_from
from physics.models.cradle.validity import AT_PIVOTS, BEYOND_HERTZ, above_pivots, beyond_hertz
from physics.numerics.roots import find_root

VISIBLE_JUMP = 0.01  # of the fastest speed; a contact that changes less gets no knots
KNOTTED_BALLS = 20  # knots are whole states, so a longer row gets fewer: this many balls' worth
MOST_JUMPS = 4  # in a tick, with two knots each
END_TOLERANCE = 1e-13  # s
ANGLE_DECIMALS = 2  # a lift by hand is rounded, so that its link is short and exact


class Hold(NamedTuple):
    """A hand holds `ball`, and with it those that it pushes."""

    ball: int
    degrees: float  # positive to the right


class CradleState(NamedTuple):
    angles: tuple[float, ...]  # rad, positive to the right
    rates: tuple[float, ...]  # rad/s
    dissipated: float = 0.0  # J
    open_contacts: tuple[OpenContact, ...] = ()
    impact: Impact | None = None  # the latest, shared from state to state
    hold: Hold | None = None
    lost: bool = False  # a ball has risen to its pivots, and the row is followed no further


class Cradle(Model[CradleParams, CradleState]):
    parameters = CradleParams
    columns = (
        Column("angle", tr("Angle"), "rad"),
        Column("speed", tr("Velocity"), "m/s"),  # along the arc, positive to the right
        Column("force", tr("Contact force"), "N"),
        Column("overlap", tr("Overlap"), "m"),
        Column("momentum", tr("Momentum"), "kg m/s"),
        Column("lost", tr("Lost"), ""),
        Column("x", "x", "m"),  # of the centres, as in `centres`
        Column("y", "y", "m"),
    )
    event_columns = (
        Column("pair", tr("Left ball, counted from 0"), ""),
        Column("balls", tr("Balls"), ""),
        Column("duration", tr("Contact time"), "s"),
        Column("peak_overlap", tr("Peak overlap"), "m"),
        Column("peak_force", tr("Peak force"), "N"),
        Column("impulse", tr("Impulse"), "N s"),
        Column("speed_in", tr("Speed of impact"), "m/s"),
    )

    def __init__(self, params: CradleParams) -> None:
        super().__init__(params)
        self.row = Row(params)
        self.masses = self.row.masses
        self._group_of = group_maker(self.row)
        self._no_meetings = [math.inf] * len(self.row.pairs)
        self._series_lasts = series_lasts(self.row)

    def start(self) -> CradleState:
        p = self.params
        if p.strike_speed is not None:
            return self._striking(p.strike_speed / p.length)
        right = p.angle_deg if p.angle_right_deg is None else p.angle_right_deg
        hanging = p.balls - p.lifted - p.lifted_right
        degrees = [0.0 - p.angle_deg] * p.lifted + [0.0] * hanging + [right] * p.lifted_right
        return CradleState(tuple(map(math.radians, degrees)), (0.0,) * p.balls)

    def _striking(self, rate: float) -> CradleState:
        """The lifted balls have crossed the gap to the row, or half of the gap to each other."""
        left, right, gaps = self.params.lifted, self.params.lifted_right, self.row.gaps
        hanging = self.params.balls - left - right

        def across(pair: int) -> float:
            gap = gaps[pair] if rate and 0 <= pair < len(gaps) else 0.0
            return math.asin((gap if hanging else gap / 2) / self.row.length)

        def spread(from_left: float, from_right: float) -> tuple[float, ...]:
            return (from_left,) * left + (0.0,) * hanging + (0.0 - from_right,) * right

        angles = spread(across(left - 1), across(left + hanging - 1))
        return CradleState(angles, spread(rate, rate))

    # Lifting by hand

    def held(self, state: CradleState, ball: int, angle: float) -> CradleState:
        """`ball` and those that it pushes are at `angle`, and the others hang still."""
        degrees = round(min(max(math.degrees(angle), -HIGHEST_DEG), HIGHEST_DEG), ANGLE_DECIMALS)
        balls = range(self.params.balls)
        lifted = balls[: ball + 1] if degrees < 0 else balls[ball:]
        angles = tuple(math.radians(degrees) if i in lifted else 0.0 for i in balls)
        rates = (0.0,) * len(balls)
        return CradleState(angles, rates, state.dissipated, (), state.impact, Hold(ball, degrees))

    def lift_of(self, hold: Hold) -> dict[str, float | None]:
        """The parameters whose start is the position that `hold` holds."""
        if hold.degrees == 0:
            return {"lifted": 0, "lifted_right": 0}
        left = hold.degrees < 0
        return {
            "lifted": hold.ball + 1 if left else 0,
            "lifted_right": 0 if left else self.params.balls - hold.ball,
            "angle_deg": abs(hold.degrees),
            "angle_right_deg": None,
            "strike_speed": None,
        }

    def adopt(self, state: CradleState, previous: Model[CradleParams, CradleState]) -> CradleState:
        assert isinstance(previous, Cradle)
        old, new = previous.row, self.row
        same_law = previous.params.contact_law is self.params.contact_law
        if same_law and (old.spheres, old.length, old.gaps) == (new.spheres, new.length, new.gaps):
            # An impact's forces are plotted through the law, so it goes when the damping changes.
            return state if old.damping == new.damping else state._replace(impact=None)
        # A swing keeps its amplitude. Balls that would now overlap are put side by side, since
        # even a tenth of a millimetre would store enough energy to fling them over the top.
        rates = tuple(rate * math.sqrt(old.length / new.length) for rate in state.rates)
        angles = list(state.angles)
        for pair in range(len(new.pairs)):
            overlap, _, _, _ = new.compression(pair, angles, rates)
            if overlap > 0:
                angles[pair + 1] = angles[pair]
        return CradleState(tuple(angles), rates, state.dissipated, hold=state.hold, lost=state.lost)

    # What a state amounts to

    def is_still(self, state: CradleState) -> bool:
        if state.hold or state.lost:
            return True
        if any(state.rates):
            return False
        return not (any(state.angles) if self.row.pull else self.pressed(state))

    def pressed(self, state: CradleState) -> list[tuple[int, Compression]]:
        """The pairs that overlap."""
        angles, found = state.angles, []
        for pair in range(len(angles) - 1):
            if not -BELOW_LEVEL < angles[pair] <= angles[pair + 1] < BELOW_LEVEL:
                overlap, _, _, _ = compression = self.row.compression(pair, angles, state.rates)
                if overlap > 0:
                    found.append((pair, compression))
        return found

    def energies(self, state: CradleState) -> Energies:
        kinetic, potential = self.row.swing_energies(state.angles, state.rates)
        for pair, (overlap, _, _, _) in self.pressed(state):
            potential += self.row.laws[pair].energy(overlap)
        return Energies(kinetic, potential, state.dissipated)

    def values(self, state: CradleState) -> tuple[Value, ...]:
        row = self.row
        speeds = tuple([row.length * rate for rate in state.rates])
        forces, overlaps = [0.0] * len(row.pairs), [0.0] * len(row.pairs)
        for pair, (overlap, _, force, _) in self.pressed(state):
            forces[pair], overlaps[pair] = force, overlap
        momenta = row.momenta(state.rates)
        across = [row.length * math.sin(angle) for angle in state.angles]
        y = tuple([row.length - row.length * math.cos(angle) for angle in state.angles])
        x, lost = tuple(map(add, row.pivots, across)), float(state.lost)
        return state.angles, speeds, tuple(forces), tuple(overlaps), momenta, lost, x, y

    def centres(self, state: CradleState) -> Sequence[Centre]:
        """x is from the middle of the row, and y is up from the resting balls' centres."""
        length, found = self.row.length, []
        for pivot, angle, rate in zip(self.row.pivots, state.angles, state.rates, strict=True):
            across, down = length * math.sin(angle), length * math.cos(angle)
            found.append(Centre(pivot + across, length - down, rate * down, rate * across))
        return found

    def cautions(self, step: Step[CradleState]) -> Iterator[str]:
        if step.state.lost:
            yield AT_PIVOTS
        if step.events and beyond_hertz(self.row, step.events):
            yield BEYOND_HERTZ

    # Time

    def advance(self, state: CradleState, time: float, duration: float) -> Step[CradleState]:
        return finish(self.advance_in_parts(state, time, duration))

    def advance_in_parts(
        self, state: CradleState, time: float, duration: float
    ) -> Work[Step[CradleState]]:
        if duration <= 0 or self.is_still(state):
            return Step(state, record=lambda _: state)
        longest = self._series_lasts
        if self.params.strike_speed:  # a light ball may leave at twice the speed of a heavy one
            longest = series_lasts(self.row, 2 * max(map(abs, state.rates)))
        if duration <= longest:
            return (yield from self._tick(state, time, duration))
        count = math.ceil(duration / longest)
        return (yield from self._long_step(state, time, duration, count))

    def _long_step(
        self, state: CradleState, time: float, duration: float, count: int
    ) -> Work[Step[CradleState]]:
        """A step that would outlast a swing's series is cut into `count` equal parts."""
        offsets = [duration * part / count for part in range(count)]
        parts: list[tuple[CradleState, Step[CradleState]]] = []
        for offset in offsets:
            step = yield from self._tick(state, time + offset, duration / count)
            parts.append((state, step))
            if (state := step.state).lost:
                break
            yield

        def record(offset: float) -> CradleState:
            part = max(bisect_right(offsets, offset, hi=len(parts)) - 1, 0)
            (start, step), begun = parts[part], offsets[part]
            return self.state_inside(step, start, time + begun, offset - begun)

        events = [event for _, step in parts for event in step.events]
        knots = [knot for _, step in parts for knot in step.knots]
        return Step(state, sorted(events, key=lambda event: event.time), knots, record)

    def _tick(self, state: CradleState, time: float, duration: float) -> Work[Step[CradleState]]:
        """It is cut short where a ball rises to its pivots."""
        whole = yield from self._motion(state, time, duration)
        if (past := above_pivots(whole.state.angles)) < 0:
            return whole

        def height(offset: float) -> float:
            return above_pivots(self.state_inside(whole, state, time, offset).angles)

        end = find_root(height, 0.0, duration, above_pivots(state.angles), past, END_TOLERANCE)
        cut = yield from self._motion(state, time, end)
        final = cut.state._replace(lost=True)

        def record(offset: float) -> CradleState:
            return self.state_inside(cut, state, time, offset) if offset < end else final

        return Step(final, cut.events, [*cut.knots, (time + end, final)], record)

    def _motion(self, state: CradleState, time: float, duration: float) -> Work[Step[CradleState]]:
        row, rates = self.row, state.rates
        swings = [swing_from(row, 0.0, angle, rates[i]) for i, angle in enumerate(state.angles)]
        meetings = first_meetings(row, swings, duration)
        if not state.open_contacts and meetings == self._no_meetings:
            return self._free_tick(state, swings, duration)
        solver = Solver(row, self._group_of, swings, meetings, state.open_contacts, time, duration)
        return (yield from self._contact_tick(state, solver, time, duration))

    def _free_tick(
        self, state: CradleState, swings: list[Swing], duration: float
    ) -> Step[CradleState]:
        def record(offset: float) -> CradleState:
            angles, rates, lost = swung_freely(self.row, swings, offset)
            return CradleState(angles, rates, state.dissipated + lost, (), state.impact)

        return Step(record(duration), (), (), record)

    def _contact_tick(
        self, state: CradleState, solver: Solver, time: float, duration: float
    ) -> Work[Step[CradleState]]:
        # 1. Solve the motion.
        yield from solver.run()
        interpolant, log = solver.interpolant, solver.log
        angles, rates, lost = interpolant.at(duration)

        def rates_at(date: float) -> tuple[float, ...]:
            _, rates, _ = interpolant.at(max(date - time, 0.0))
            return rates

        def record(offset: float) -> CradleState:
            """For showing only: it does not know which contacts are open."""
            if not 0 < offset < duration:
                return state if offset <= 0 else final
            angles, rates, lost = interpolant.at(offset)
            impact = final.impact
            shown = impact if impact and time + offset >= impact.start else state.impact
            return CradleState(angles, rates, state.dissipated + lost, (), shown)

        # 2. Sort the contacts that ended into impacts, and carry the others over.
        impact = latest_impact(self.row, state.impact, log.ended, rates_at)
        still_open = tuple(
            contact if contact.before else contact._replace(before=rates_at(contact.start))
            for contact in log.open.values()
        )
        final = CradleState(angles, rates, state.dissipated + lost, still_open, impact)
        yield

        # 3. Keep the states on both sides of the largest jumps in speed, for the charts.
        events, end = [contact for contact, _ in log.ended], time + duration
        jumps = events + [contact.event(end) for contact in still_open]
        dates = _jump_dates(self.row, jumps, final.rates)
        knots = [(date, record(date - time)) for date in dates if time < date < end]
        return Step(final, events, knots, record)


class _Jump(NamedTuple):
    """Contacts that overlap in time, which a chart shows as one jump in speed."""

    impulse: float  # N s; first, so that sorting puts the largest last
    start: float  # s
    end: float  # s


def _jump_dates(row: Row, contacts: Sequence[PairContact], rates: Sequence[float]) -> list[float]:
    """When the largest jumps start and end."""
    least = VISIBLE_JUMP * row.length * max(map(abs, rates))
    jumps: list[_Jump] = []
    for contact in sorted(contacts, key=lambda contact: contact.time):
        if contact.impulse < 2 * least * row.pairs[contact.pair].mass:
            continue
        if jumps and contact.time <= jumps[-1].end:
            impulse, start, end = jumps.pop()
            jumps.append(_Jump(impulse + contact.impulse, start, max(end, contact.end)))
        else:
            jumps.append(_Jump(contact.impulse, contact.time, contact.end))
    kept = min(max(KNOTTED_BALLS // len(row.masses), 1), MOST_JUMPS)
    return sorted(date for jump in sorted(jumps)[-kept:] for date in (jump.start, jump.end))

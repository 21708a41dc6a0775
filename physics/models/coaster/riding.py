"""Riding: along one piece after another, until the tick ends or something happens."""

import math
from collections.abc import Callable

from physics.models.coaster.coasting import coast
from physics.models.coaster.contact import airborne, at_rest, bearing, seated
from physics.models.coaster.impacts import hit_corner
from physics.models.coaster.state import CoasterState, Riding
from physics.models.coaster.tick import METRE, SLOW, TOLERANCE, Tick
from physics.models.tracks.track import Place
from physics.numerics.extrapolation import extrapolated_step
from physics.numerics.hermite import cubic
from physics.numerics.roots import find_minimum, find_root

PULL_TOLERANCE = 1e-8  # of the forces; a pull this small is the error of the track's curvature
LEVEL = 1e-12  # rad; a slope this small is rounding, and holds a ball that has stopped
CREEP = 1e-5  # m/s; a slower ball could not clear a protruding corner by a grain, so rides round
STEADY = 0.5  # the share by which v² may change in a step that is measured in distance
OVERSHOOT = 0.2  # in s; how far past the end of a piece a step in time may look
EVENT_TOLERANCE = 1e-13  # of the step in which an event is located
DIP_SAMPLES = 8
STEPS_AT_ONCE = 32


class _Ride:
    """The ball's coordinates (s, speed) on a piece, and the equation of motion for them."""

    def __init__(self, tick: Tick, state: CoasterState, mode: Riding) -> None:
        self.tick, self.forces, self.origin = tick, tick.forces, state
        self.index, self.s, self.side = mode.place
        self.piece = tick.track.pieces[self.index]
        self.speed = mode.speed
        self.heading = 1  # the sign of the speed, which is fixed through a step
        self.loss = 0.0  # J/kg
        self.by_distance = False  # whether s, and not time, is the independent variable
        self.is_simple = self.forces.is_uniform and not self.forces.friction
        self.share = 1 / (1 + self.forces.inertia)

    def rates(self, s: float, speed: float) -> tuple[float, float, complex]:
        """The rates of s, of the speed, and of (the energy lost per kg) + i (the time).

        m (1 + β) dv/dt = F·t - b v - μ N sign v
        """
        forces, slope = self.forces, 0j
        for coefficient in self.piece.slope:
            slope = slope * s + coefficient
        stretch = abs(slope)
        if self.is_simple:
            drag = forces.damping * speed
            along, power = forces.gravity.imag * slope.imag / stretch - drag, drag * speed
        else:
            point, tangent, curvature = self.piece.frame(s)
            pull, power = forces.at(point, speed * tangent)
            pull /= tangent
            push = self.side * (curvature * speed * speed - pull.imag)
            rub = forces.friction * push * self.heading
            along, power = pull.real - rub, power + rub * speed
        if self.by_distance:
            slowness = stretch / speed if speed else math.inf
            return 1.0, along * self.share * slowness, (power + 1j) * slowness
        return speed / stretch, along * self.share, power

    def push(self, s: float, speed: float) -> float:
        return bearing(self.forces, self.piece, s, self.side, speed)[2]

    def moved(self, step: float, trial: bool = False) -> tuple[float, float, complex, bool]:
        """The s and the speed after a step from here, the integrals, and whether they are good."""
        tolerance = TOLERANCE * (SLOW + abs(self.speed))
        weight = METRE * self.piece.half
        ds, dv, integrals, accurate = extrapolated_step(
            self.rates, self.s, self.speed, step, weight, tolerance, hasty=trial
        )
        return self.s + ds, self.speed + dv, integrals, accurate

    def state(self) -> CoasterState:
        state = self.origin
        if self.loss:
            state = state._replace(dissipated=state.dissipated + self.forces.loss(self.loss))
        return seated(self.forces, self.tick.track, state, self.place, self.speed)

    @property
    def place(self) -> Place:
        return Place(self.index, self.s, self.side)

    def take_off(self) -> CoasterState:
        before = self.state()
        return self.tick.record("takeoff", before, airborne(self.tick.track, before, self.place))

    def rest(self) -> CoasterState:
        tick = self.tick
        before = self.state()
        after = at_rest(self.forces, tick.track, before, self.place)
        time = tick.end - tick.left
        tick.knots += (time, before), (time, after)
        return after

    def run(self) -> CoasterState:
        tick, stalled = self.tick, 0
        may_coast = self.is_simple and not self.forces.damping
        for _ in range(STEPS_AT_ONCE):
            if may_coast and self.coast():
                if state := self.cross_joint():
                    return state
                continue
            _, _, push, pull = bearing(self.forces, self.piece, self.s, self.side, self.speed)
            slack = PULL_TOLERANCE * (abs(pull) + self.speed**2 / tick.track.size)
            if push < -slack:
                return self.take_off()
            hold = self.forces.friction * max(push, 0.0) + LEVEL * abs(pull)
            heading = 1 if (self.speed or pull.real) > 0 else -1
            # A ball that has stopped on a joint may be pushed back from both sides of it.
            if not self.speed and (abs(pull.real) <= hold or stalled == -heading):
                return self.rest()
            self.heading = heading
            tick.effort += 1
            stalled = heading if self.s == heading and not self.speed else 0
            if self.s != heading and self.step(push, slack):
                return self.take_off()
            if self.s == heading and (state := self.cross_joint()):
                return state
            if tick.left <= 0:
                break
        return self.state()

    def coast(self) -> bool:
        """Go to the end of the piece in closed form, if the ball gets there within the tick."""
        tick, heading = self.tick, 1 if self.speed > 0 else -1
        if not 0 < (1 - heading * self.s) * self.piece.half < abs(self.speed) * tick.left:
            return False
        found = coast(self.forces, self.piece, self.s, self.side, self.speed)
        if found is None or found[0] >= tick.left:
            return False
        tick.left -= found[0]
        tick.effort += 1
        self.s, self.heading, self.speed = heading, heading, found[1]
        return True

    def cross_joint(self) -> CoasterState | None:
        """Go on to the next piece, or give the state in which the ride ends here."""
        joint = self.tick.track.joint(self.index, self.heading, self.side)
        if joint and joint.hollow:
            return hit_corner(self.tick, self.state(), self.place, joint.beyond)
        if not joint or (not joint.smooth and abs(self.speed) > CREEP):
            return self.take_off()
        self.index, self.s, _ = joint.beyond
        self.piece = self.tick.track.pieces[self.index]
        return None

    def step(self, push: float, slack: float) -> bool:
        """Try one step, cut short at a stop, a joint or a take-off. True if it is a take-off."""
        tick, heading, speed = self.tick, self.heading, self.speed
        start_rates = self.rates(self.s, speed)
        acceleration = start_rates[1]
        step = min(tick.left, tick.stride)
        stretch = speed / start_rates[0] if start_rates[0] else self.piece.half
        way = (heading - self.s) * stretch  # m to the joint, roughly, and signed
        gain = 2 * acceleration * way  # in v²
        landed = False
        if abs(gain) < STEADY * speed * speed and way / speed * (1 - gain / (4 * speed**2)) < step:
            # Hénon's trick: with s as the independent variable, one step ends on the joint.
            self.by_distance = True
            s, v, integrals, landed = self.moved(heading - self.s, trial=True)
            self.by_distance = False
            landed = landed and 0 < integrals.imag <= tick.left and v * heading > 0
            if landed:
                s, step = heading, integrals.imag
            else:
                step = min(step, way / speed / 2) if integrals.imag <= tick.left else step
        if not landed:
            room = abs(way) + OVERSHOOT * stretch
            pace = abs(speed) + math.sqrt(speed * speed + 2 * abs(acceleration) * room)
            step = min(step, 2 * room / pace) if pace else step
            s, v, integrals, accurate = self.moved(step, trial=True)
            if not tick.accepts(step, accurate):
                return False
            if v * heading < 0:
                if not speed:  # it set off and stopped again, which a shorter step tells apart
                    tick.stride = step / 3
                    return False
                step = self.when(lambda _, v: v, step, v)
                s, _, integrals, _ = self.moved(step)
                v = 0.0
            if s * heading > 1:
                step = self.when(lambda s, _: s - heading, step, s - heading)
                _, v, integrals, _ = self.moved(step)
                s = heading

        leaves = self.take_off_time(push, slack, step, (s, v), start_rates)
        if leaves is not None:
            step = leaves
            s, v, integrals, _ = self.moved(step)
        self.s, self.speed = min(max(s, -1.0), 1.0), v
        self.loss += integrals.real
        tick.left -= step
        return leaves is not None

    def when(self, sign: Callable[[float, float], float], step: float, at_end: float) -> float:
        """The time within a step at which a function of s and the speed is zero."""

        def later(time: float) -> float:
            return sign(*self.moved(time)[:2])

        return find_root(later, 0, step, sign(self.s, self.speed), at_end, EVENT_TOLERANCE * step)

    def take_off_time(
        self,
        push: float,
        slack: float,
        step: float,
        end: tuple[float, float],
        start_rates: tuple[float, float, complex],
    ) -> float | None:
        """When, if at all, the push first passes below zero, even if it soon recovers."""
        if step <= 0:
            return None
        end_rates = self.rates(*end)

        def sketch(time: float) -> float:
            s = cubic(self.s, start_rates[0], end[0], end_rates[0], step, time)[0]
            v = cubic(self.speed, start_rates[1], end[1], end_rates[1], step, time)[0]
            return self.push(s, v)

        last = self.push(*end)
        three = push, sketch(step / 2), last
        lowest = min(three)
        if lowest + slack >= 2 * (max(three) - lowest):
            return None
        part = step / DIP_SAMPLES
        samples = [push, *[sketch(n * part) for n in range(1, DIP_SAMPLES)], last]
        level = 0.0 if push > 0 else -slack
        for n, sample in enumerate(samples):
            time = n * part
            if sample >= -slack:
                if sample > min(samples[max(n - 1, 0) : n + 2]):
                    continue
                time = find_minimum(sketch, max(time - part, 0), min(time + part, step), part / 1e3)
            if (exact := self.push(*self.moved(time)[:2])) < -slack:
                return self.when(lambda s, v: self.push(s, v) - level, time, exact - level)
        return None


def ride(tick: Tick, state: CoasterState, mode: Riding) -> CoasterState:
    return _Ride(tick, state, mode).run()

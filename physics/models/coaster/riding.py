"""Riding: along one piece after another, until the tick ends or something happens."""

from physics.models.coaster.coasting import coast
from physics.models.coaster.contact import (
    LEVEL,
    airborne,
    at_rest,
    contact_forces,
    friction_to_roll,
    seated,
)
from physics.models.coaster.corners import hit_corner, spinning
from physics.models.coaster.pressing import stays_pressed
from physics.models.coaster.state import CoasterState, Riding
from physics.models.coaster.stepping import Arrival, Departure
from physics.models.coaster.tick import SLOW, TickWorkspace
from physics.models.tracks.track import Place

PULL_TOLERANCE = 1e-8  # of the forces; a pull this small is the error of the track's curvature
SLIP_TOLERANCE = 1e-12  # of the speed; a slip this small the wrong way is the error of a step
CREEP = 1e-5  # m/s; a slower ball could not clear a protruding corner by a grain, so rides round
STEPS_AT_ONCE = 32


class _Ride:
    """The ball's coordinates on a piece, and the events that change its equation of motion."""

    def __init__(self, tick: TickWorkspace, state: CoasterState, mode: Riding) -> None:
        self.tick, self.forces, self.origin = tick, tick.forces, state
        (self.index, self.s, self.side), self.speed, self.slip = mode
        self.piece = tick.track.pieces[self.index]
        self.rolling_speed = -self.side * state.spin  # m/s: u, which is kept only while it slips
        self.heading = 1  # the sign of the speed, which is fixed through a step
        self.stalled = 0  # the way that it has just crossed a joint without moving
        self.loss = 0.0  # J/kg

    def run(self) -> CoasterState:
        tick, forces = self.tick, self.forces
        for _ in range(STEPS_AT_ONCE):
            tick.effort += 1
            if self.speed:
                self.heading, self.stalled = 1 if self.speed > 0 else -1, 0

            # 1. Move on: in closed form, by a step in which nothing can happen, or with care.
            if forces.is_gravity_alone and self.coast():
                pass
            elif self.is_safe():
                if end := self.departure().longest():
                    self.move(end)
            elif state := self.watchful_step():
                return state

            # 2. Go on to the next piece if that reached a joint.
            if self.s == self.heading and (state := self.cross_joint()):
                return state
            if tick.left <= 0:
                break
        return self.state()

    def coast(self) -> bool:
        """Go to the end of the piece in closed form, if the ball gets there within the tick."""
        tick = self.tick
        if not 0 < (1 - self.heading * self.s) * self.piece.half < abs(self.speed) * tick.left:
            return False
        time, speed = coast(self.forces, self.piece, self.s, self.side, self.speed)
        if time >= tick.left:
            return False
        tick.left -= time
        self.s, self.speed = self.heading, speed
        return True

    def is_safe(self) -> bool:
        """Whether the ball is under way, and can neither leave nor slip on this piece."""
        forces = self.forces
        return (
            self.speed != 0
            and self.s != self.heading
            and forces.is_uniform
            and not forces.can_slip
            and stays_pressed(self.piece, self.side, self.speed, -forces.gravity.imag)
        )

    def departure(self) -> Departure:
        return Departure(
            self.tick, self.piece, self.s, self.side, self.speed, self.heading, self.slip
        )

    def move(self, end: Arrival) -> None:
        self.s, self.speed = -1.0 if end.s < -1 else 1.0 if end.s > 1 else end.s, end.speed
        self.loss += end.work
        if end.impulse:  # of the work done against friction, what went into the spin is not lost
            gain = end.impulse / self.forces.inertia
            self.loss -= end.impulse * (self.rolling_speed + gain / 2)
            self.rolling_speed += gain
        self.tick.left -= end.duration

    def watchful_step(self) -> CoasterState | None:
        """Try one step. If an event comes first or cuts it short, give the state after that."""
        forces = self.forces

        # 1. Leave if the track would have to pull; slip or grip if the friction says so.
        _, _, push, pull = contact_forces(forces, self.piece, self.s, self.side, self.speed)
        slack = PULL_TOLERANCE * (abs(pull) + self.speed**2 / self.tick.track.size)
        if push < -slack:
            return self.take_off()
        if forces.can_slip:
            grip, allowance = self.grip_event(self.s, self.speed, 0.0), self.allowance(slack)
            if grip < -allowance:
                return self.slip_or_grip(slack)

        # 2. From a standstill, set off or stay.
        if not self.speed and not self.sets_off(push, pull):
            return self.rest()
        if self.s == self.heading:
            return None

        # 3. Step as far as the first event.
        start = self.departure()
        end = start.longest()
        if end is None:
            return None
        leaving = start.first_dip(self.push, push, slack, end)
        change = None
        if forces.can_slip:
            change = start.first_dip(self.grip_event, grip, allowance, leaving or end)
        self.move(change or leaving or end)
        if change:
            return self.slip_or_grip(slack)
        return self.take_off() if leaving else None

    def sets_off(self, push: float, pull: complex) -> bool:
        """Whether a ball that has stopped moves again. If so, this sets its heading."""
        forces = self.forces
        along = pull.real - forces.friction * self.slip * push
        hold = 0.0 if forces.inertia else forces.friction * max(push, 0.0)
        heading = 1 if along > 0 else -1
        held = not self.slip and abs(along) <= hold + LEVEL * abs(pull)
        if held or self.stalled == -heading:  # on a joint, it may be pushed back from both sides
            return False
        self.heading, self.stalled = heading, heading if self.s == heading else 0
        return True

    def cross_joint(self) -> CoasterState | None:
        """Go on to the next piece, or give the state in which the ride ends here."""
        joint = self.tick.track.joint(self.index, self.heading, self.side)
        if not joint and 0 < abs(self.speed) <= CREEP and not self.slip:
            # A ball that was released on an open end comes back to it, give or take rounding.
            self.loss += (1 + self.forces.inertia) * self.speed**2 / 2
            self.speed = 0.0
            return None
        if joint and joint.hollow:
            return hit_corner(self.tick, self.state(), self.place, joint.beyond)
        if not joint or (not joint.smooth and abs(self.speed) > CREEP):
            return self.take_off()
        self.index, self.s, _ = joint.beyond
        self.piece = self.tick.track.pieces[self.index]
        return None

    # The functions whose zeros are events

    def push(self, s: float, speed: float, impulse: float) -> float:
        """N/m, in m/s²."""
        _, _, push, _ = contact_forces(self.forces, self.piece, s, self.side, speed)
        return push

    def grip_event(self, s: float, speed: float, impulse: float) -> float:
        """For a slipping ball β |v - u|, in m/s. For a rolling one, its friction to spare."""
        if self.slip:
            return self.slip * (self.forces.inertia * (speed - self.rolling_speed) - impulse)
        _, _, push, pull = contact_forces(self.forces, self.piece, s, self.side, speed)
        return self.forces.friction * max(push, 0.0) - abs(friction_to_roll(self.forces, pull))

    def allowance(self, slack: float) -> float:
        """How far below zero `grip_event` must go to count. That gap prevents chatter."""
        if self.slip:
            return SLIP_TOLERANCE * self.forces.inertia * (SLOW + abs(self.speed))
        return slack

    # The states in which a ride ends

    @property
    def place(self) -> Place:
        return Place(self.index, self.s, self.side)

    def state(self) -> CoasterState:
        state = self.origin
        if self.loss:
            state = state._replace(dissipated=state.dissipated + self.forces.loss(self.loss))
        if self.slip:
            state = state._replace(spin=-self.side * self.rolling_speed)
        return seated(self.forces, self.tick.track, state, self.place, self.speed, self.slip)

    def take_off(self) -> CoasterState:
        before = self.state()
        return self.tick.record("takeoff", before, airborne(self.tick.track, before, self.place))

    def slip_or_grip(self, slack: float) -> CoasterState:
        """With no slip at this instant, the ball rolls on, or slips the way that it is pulled."""
        before, was_slipping = self.state(), self.slip
        self.slip, self.rolling_speed = 0, self.speed
        if was_slipping and self.grip_event(self.s, self.speed, 0.0) >= -slack:
            return self.tick.record("grip", before, self.state())
        _, _, _, pull = contact_forces(self.forces, self.piece, self.s, self.side, self.speed)
        self.slip = 1 if pull.real > 0 else -1
        return self.state() if was_slipping else self.tick.record("slip", before, self.state())

    def rest(self) -> CoasterState:
        tick = self.tick
        before = self.state()
        if before.spin and (joint := tick.track.joint(self.index, int(self.s), self.side)):
            after = spinning(tick, before, self.place, joint.beyond)
        else:
            after = at_rest(self.forces, tick.track, before, self.place)
        time = tick.end - tick.left
        tick.knots += (time, before), (time, after)
        return after


def ride(tick: TickWorkspace, state: CoasterState, mode: Riding) -> CoasterState:
    return _Ride(tick, state, mode).run()

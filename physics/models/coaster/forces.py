"""Every force on the ball but the track's, as accelerations in m/s²."""

import math

from physics.errors import InputError, quote
from physics.models.coaster.params import CoasterParams, ExtraForce

LARGEST_FORCE = 1e12  # N; past this, a user's force has run away and would soon overflow


class Forces:
    def __init__(self, params: CoasterParams) -> None:
        self.mass = params.mass
        self.gravity = complex(0, -params.gravity)
        self.stiffness = params.spring_stiffness / params.mass  # 1/s²
        self.length = params.spring_length
        self.anchor = complex(params.anchor_x, params.anchor_y)
        self.damping = params.damping / params.mass  # 1/s
        self.extra = params.extra_force
        self.inertia = params.inertia
        self.rolling_share = 1 / (1 + params.inertia)  # of a pull, which speeds up a rolling ball
        self.is_coulomb = params.friction_law == "coulomb"
        self.can_slip = self.is_coulomb and params.inertia > 0
        self.friction = params.friction if self.is_coulomb or not params.inertia else 0.0
        self.is_uniform = not self.stiffness and self.extra is None  # the same at every point
        self.is_gravity_alone = self.is_uniform and not (
            self.damping or self.friction or self.can_slip
        )

    def spring(self, position: complex) -> complex:
        """F = k (r - L) towards the anchor, and nothing on it, where there is no direction."""
        reach = self.anchor - position
        distance = abs(reach)
        return reach / distance * (self.stiffness * (distance - self.length)) if distance else 0j

    def acceleration(self, position: complex, velocity: complex) -> complex:
        if self.is_uniform:
            return self.gravity - self.damping * velocity
        total, _ = self.acceleration_and_power(position, velocity)
        return total

    def acceleration_and_power(self, position: complex, velocity: complex) -> tuple[complex, float]:
        """The power, in W/kg, is what damping and the extra force take out."""
        drag = -self.damping * velocity
        if self.extra is not None:
            drag += _users_force(self.extra, position, velocity) / self.mass
        total = self.gravity + drag
        if self.stiffness:
            total += self.spring(position)
        return total, -drag.real * velocity.real - drag.imag * velocity.imag

    def loss(self, integral: float) -> float:
        """The joules that an integral of that power stands for. Only a user's force gives any."""
        return self.mass * (integral if self.extra is not None else max(integral, 0.0))

    def spring_energy(self, position: complex) -> float:
        return 0.5 * self.mass * self.stiffness * (abs(self.anchor - position) - self.length) ** 2


def _users_force(function: ExtraForce, position: complex, velocity: complex) -> complex:
    result = function(position.real, position.imag, velocity.real, velocity.imag)
    try:
        fx, fy = result
        usable = math.hypot(fx, fy) <= LARGEST_FORCE and not isinstance(result, set | dict)
    except (TypeError, ValueError, OverflowError):
        usable = False
    if not usable:
        raise InputError(
            "{parameter} must return two finite numbers (fx, fy) of at most {largest:g} N, "
            "not {result}, at x = {x:.4g}, y = {y:.4g}, vx = {vx:.4g}, vy = {vy:.4g}",
            "extra_force",
            largest=LARGEST_FORCE,
            result=quote(result),
            x=position.real,
            y=position.imag,
            vx=velocity.real,
            vy=velocity.imag,
        )
    return complex(fx, fy)

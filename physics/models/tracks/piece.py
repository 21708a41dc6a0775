"""The one kind of thing that every track is made of: a gently curved polynomial arc."""

from physics.numerics.polynomials import Polynomial, derivative, evaluate, evaluate_with_slopes
from physics.numerics.roots import find_minimum, find_root
from physics.numerics.vectors import cross, dot

# A piece's derivative strays from its middle value by this share at most. Its direction then stays
# within 20° of its axis, so it is the graph of a function over that axis and cannot cross itself.
GENTLE = 0.35
NEWTON_STEP = 1e-9  # in s; the error left after a step this small is below rounding
MOST_NEWTON_STEPS = 12


def is_gentle(shape: Polynomial) -> bool:
    *bends, middle = derivative(shape)
    return sum(map(abs, bends)) < GENTLE * abs(middle)


class Piece:
    """The points `shape(s)` for s from -1 to 1. Its own frame has `axis` as the real direction."""

    __slots__ = ("axis", "band", "blunt", "box", "half", "local", "shape", "slope", "span")

    def __init__(self, shape: Polynomial, blunt: bool = False) -> None:
        self.shape = shape
        self.blunt = blunt  # it stands, as a straight line, for the last few µm of a cusp
        self.slope = derivative(shape)
        self.half = abs(shape[-2])  # m, about half of its length
        self.axis = shape[-2] / self.half
        back = self.axis.conjugate()
        self.local = (*[c * back for c in shape[:-2]], complex(self.half), 0j)
        self.span = evaluate(self.local, -1).real, evaluate(self.local, 1).real  # m along the axis
        # No power of s strays further than 1 from its own chord, which bounds the sag.
        self.band = sag_x = sag_y = 0.0  # m; the piece lies within `band` of its axis
        for c in shape[:-2]:
            self.band += abs((c * back).imag)
            sag_x += abs(c.real)
            sag_y += abs(c.imag)
        a, b = self.point(-1), self.point(1)
        self.box = (
            min(a.real, b.real) - sag_x,
            min(a.imag, b.imag) - sag_y,
            max(a.real, b.real) + sag_x,
            max(a.imag, b.imag) + sag_y,
        )

    def point(self, s: float) -> complex:
        return evaluate(self.shape, s)

    def tangent(self, s: float) -> complex:
        slope = evaluate(self.slope, s)
        return slope / abs(slope)

    def frame(self, s: float) -> tuple[complex, complex, float]:
        """The point, the unit tangent, and the curvature in 1/m, positive in a left turn."""
        point, first, second = evaluate_with_slopes(self.shape, s)
        stretch = abs(first)
        return point, first / stretch, (second / first).imag / stretch

    def graph(self, along: float) -> tuple[float, float, float, float]:
        """At a distance `along` the axis: s, the height above the axis, and its two derivatives."""
        s = along / self.half
        for _ in range(MOST_NEWTON_STEPS):
            s = -1.0 if s < -1 else 1.0 if s > 1 else s
            point, first, second = evaluate_with_slopes(self.local, s)
            step = (along - point.real) / first.real
            s += step
            if abs(step) < NEWTON_STEP or abs(s - step) == 1 < abs(s):
                break
        height = point.imag + first.imag * step
        bend = cross(first, second) / first.real**3
        return min(max(s, -1.0), 1.0), height, first.imag / first.real, bend

    def nearest(self, point: complex) -> float:
        """The s of its point that is nearest to `point`."""

        def approach(s: float) -> float:
            return dot(self.point(s) - point, self.tangent(s))

        before, after = approach(-1), approach(1)
        if before < 0 < after:
            return find_root(approach, -1, 1, before, after, 1e-16)
        return min(-1.0, 1.0, key=lambda s: abs(self.point(s) - point))

    def furthest(self, direction: complex) -> complex:
        """Its point that lies furthest in a direction."""
        inner = find_minimum(lambda s: -dot(direction, self.point(s)), -1, 1, 1e-8)
        return max(map(self.point, (-1, 1, inner)), key=lambda point: dot(direction, point))

    def crossings(self, x: float, slack: float) -> list[float]:
        """The s of its points on the vertical line at x. One `slack` away counts as on it."""

        def offset(s: float) -> float:
            return self.point(s).real - x

        stops = [-1.0, 1.0]
        before, after = self.tangent(-1).real, self.tangent(1).real
        if before * after < 0:
            stops.insert(1, find_root(lambda s: self.tangent(s).real, -1, 1, before, after, 1e-16))
        offsets = [offset(s) for s in stops]
        found = [s for s, miss in zip(stops, offsets, strict=True) if abs(miss) <= slack]
        for a, b, fa, fb in zip(stops, stops[1:], offsets, offsets[1:], strict=False):
            if min(fa, fb) < -slack and max(fa, fb) > slack:
                found.append(find_root(offset, a, b, fa, fb, 1e-17))
        return found


def straight(start: complex, end: complex, blunt: bool = False) -> Piece:
    return Piece(((end - start) / 2, (end + start) / 2), blunt)

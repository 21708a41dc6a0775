"""The line at which potential energy is zero, and the handle that moves it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from physics.language import tr, trc
from physics.numerics.roots import find_root
from physics.scenes import shapes
from physics.scenes.energy import FARTHEST_ZERO
from physics.scenes.handling import Change, Handle
from physics.scenes.shapes import Box, Shape

HANDLE = "zero"
INSET = 0.04  # of the view's height: the handle stays this far inside
LABEL_ROOM = 0.17  # of the view's width
SNAP = 0.008  # of the view's height: a drag that ends this near to the model's own zero is at it
FINENESS = 400  # a drag sets a round height, in about this many steps to the view's height


@dataclass(frozen=True)
class ZeroLine:
    """Lengths are the model's, in metres. The handle and the label are at the end `right`."""

    left: float
    right: float
    height: float
    usual: float  # the model's own zero
    view: Box
    project: Callable[[float, float], tuple[float, float]]

    @cached_property
    def handle(self) -> Handle:
        """A line that is out of view is taken at the edge that it lies beyond."""
        x, y = self.project(self.right, self.height)
        left, bottom, right, top = self.view
        inset = INSET * (top - bottom)
        x, y = min(max(x, left + inset), right - inset), min(max(y, bottom + inset), top - inset)
        return Handle(HANDLE, tr("Zero of potential energy"), x, y, 0.0)

    def draw(self) -> list[Shape]:
        ends = [self.project(x, self.height) for x in (self.left, self.right)]
        _, _, x, y, _ = self.handle
        room = LABEL_ROOM * (self.view.right - self.view.left)
        # Translators: beside the line at which potential energy is zero. Keep it as short.
        words = trc("potential energy", "PE = 0")
        return [
            shapes.line("zero", ends),
            shapes.marks("zero", [(x, y)], "diamond", 5.5),
            shapes.text("zero", x, y, words, "right", (2, 15), room),
        ]

    def dragged_to(self, y: float) -> Change:
        """`y` is in the plane of the picture."""
        _, bottom, _, top = self.view
        size = top - bottom
        y = min(max(y, bottom + INSET * size), top - INSET * size)

        def miss(height: float) -> float:
            return self.project(self.right, height)[1] - y

        # Seen from above, a height is foreshortened, so the search reaches well beyond the view.
        low, high = bottom - size, top + size
        below, above = miss(low), miss(high)
        if below < 0 < above:
            height = find_root(miss, low, high, below, above, 1e-6 * size)
        else:
            height = low if below >= 0 else high
        if abs(height - self.usual) < SNAP * size:
            return Change({"potential_zero": None})
        step = shapes.round_step_above(size / FINENESS)
        height = round(round(height / step) * step, 9) + 0.0
        return Change({"potential_zero": min(max(height, -FARTHEST_ZERO), FARTHEST_ZERO)})

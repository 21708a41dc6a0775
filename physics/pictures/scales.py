"""The axes of a plot: where each value goes along one, and its ticks."""

import math
from collections.abc import Callable, Sequence
from typing import Literal, TypeAlias

from physics.language import power_of_ten, tr
from physics.scenes.dashboard import signed
from physics.scenes.shapes import round_numbers, round_step_above

ScaleKind: TypeAlias = Literal["linear", "measured", "logarithmic", "yes or no"]

FLAT = 1e-7  # a spread below this share of the values is the solver's, and does not fill the plot
TINY = 1e-200  # keeps the step between ticks from underflowing
NEAR_ZERO = 0.4  # "measured" values start at zero if they come nearer to it than this share


def scale(
    kind: ScaleKind, values: Sequence[float], pad: float, most_ticks: float
) -> tuple[Callable[[float], float], dict[float, str]]:
    """A value's share of the way along the axis, and the ticks. `pad` is a share of the spread."""
    if kind == "yes or no":
        return lambda value: (value + 0.3) / 1.6, {0: tr("No"), 1: tr("Yes")}
    is_log, most_ticks = kind == "logarithmic", max(most_ticks, 5)
    along: Callable[[float], float] = (lambda value: math.log10(value + TINY)) if is_log else float
    least, most = along(min(values, default=0)), along(max(values, default=0))
    size = 1 if is_log else max(-least, most)
    room = TINY + (pad * (most - least) if most - least > FLAT * size else 0.1 * size or 1)
    low = 0 if kind == "measured" and 0 <= least < NEAR_ZERO * most else least - room
    span = most + room - low
    first, last = (10**low, 10 ** (low + span)) if is_log else (low, low + span)
    ticks = round_numbers(first, last, round_step_above((last - first) / most_ticks))
    if is_log and span > 1:
        factors = (1, 2, 5) if 3 * span <= most_ticks else (1,)
        decades = round_numbers(low - 1, low + span, math.ceil(span / most_ticks))
        ticks = [tick for n in decades for f in factors if first <= (tick := f * 10.0**n) <= last]
    return lambda value: (along(value) - low) / span, {tick: _label(tick) for tick in ticks}


def _label(value: float) -> str:
    digits, _, power = f"{value:.12g}".partition("e")
    text = signed(float(digits), ".12g")
    return power_of_ten(text, int(power)) if power else text

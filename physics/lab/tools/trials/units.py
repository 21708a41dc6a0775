"""Products and powers of units. A unit is never converted, so cm/m stays cm/m."""

import re
from collections import defaultdict
from collections.abc import Mapping

from physics.language import joined, verbatim

_PLAIN = str.maketrans("¹²³⁴⁻−,", "1234--.")
_FACTOR = re.compile(r"(/)|([^\s\d·*/()^.-]+)\^?(-?\d+(?:\.\d+)?)?")
_DERIVED = {"N": {"kg": 1, "m": 1, "s": -2}, "J": {"kg": 1, "m": 2, "s": -2}}


def product(*factors: tuple[str, float]) -> str:
    """Of units, each to a power, as briefly as it can be written: N/kg is m/s², kg·m/s² is N."""
    in_base = _powers(*factors, expand=True)
    named = [name for name, powers in _DERIVED.items() if powers == in_base]
    return min([*named, _written(in_base), _written(_powers(*factors, expand=False))], key=len)


def _powers(*factors: tuple[str, float], expand: bool) -> dict[str, float]:
    powers: dict[str, float] = defaultdict(float)
    for unit, power in factors:
        sign = 1
        for slash, name, exponent in _FACTOR.findall(unit.translate(_PLAIN)):
            sign = -1 if slash else sign  # all that follows divides, as in kg/(m·s)
            for base, times in ((expand and _DERIVED.get(name)) or {name: 1}).items():
                powers[base] += sign * power * times * float(exponent or 1)
    return {name: round(power, 9) for name, power in powers.items() if name and round(power, 9)}


def _written(powers: Mapping[str, float]) -> str:
    def raised(name: str, power: float) -> str:
        sign = {1.0: "", 2.0: "²", 3.0: "³"}.get(power, "^{power:g}")
        return verbatim("{name}" + sign, name=name, power=power)

    top = joined("·", (raised(name, power) for name, power in powers.items() if power > 0))
    below = [raised(name, -power) for name, power in powers.items() if power < 0]
    pattern = "{top}/({bottom})" if len(below) > 1 else "{top}/{bottom}"
    return verbatim(pattern, top=top or "1", bottom=joined("·", below)) if below else top

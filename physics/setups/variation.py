"""How a lesson differs between students, and a release between tries."""

import unicodedata
from contextlib import suppress
from hashlib import sha256
from math import cos, log, sqrt, tau
from typing import cast

from physics.errors import InputError
from physics.parameters.specs import Number
from physics.setups.setup import Setup

OWN_DIGITS = 4
SCATTER_TRIES = 20


def plain_name(name: str) -> str:
    """For comparing. Case and spacing do not matter, nor how a keyboard composes an accent."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def _uniform(*seed: object) -> float:
    """Between 0 and 1, and the same for a seed in every release and on every machine."""
    digest = sha256(":".join(map(str, seed)).encode(errors="replace")).digest()
    return (int.from_bytes(digest[:6]) + 0.5) / 2**48


def _normal(*seed: object) -> float:
    """Box and Muller's transform."""
    return sqrt(-2 * log(_uniform(*seed, "radius"))) * cos(tau * _uniform(*seed, "angle"))


def for_student(setup: Setup, student: str) -> Setup:
    """With this student's own values. Marks depend on them, so the method never changes."""
    if not setup.assignment.varied:
        return setup
    key, values = setup.assignment_key(), {}
    for name, low, high in setup.assignment.varied:
        share, spec = _uniform(key, name, plain_name(student)), setup.spec(name)
        if cast(Number, getattr(spec, "item", spec)).whole:
            values[name] = low + int(share * (high - low + 1))
        else:
            values[name] = min(
                max(float(f"{low + share * (high - low):.{OWN_DIGITS}g}"), low), high
            )
    return setup._replace(params=setup.params.changed(values))


def scattered(setup: Setup, seed: object) -> Setup:
    """One real release: each of its numbers times 1 + scatter × a standard normal deviate."""
    params, scatter = setup.params, setup.assignment.scatter
    if not scatter:
        return setup
    names = [each for name in params.scattering() for each in params.body_names(name) or [name]]
    values = {name: params.value(name) for name in names if params.value(name)}
    for attempt in range(SCATTER_TRIES):
        with suppress(InputError):  # it is out of range, so draw again
            drawn = {n: v * (1 + scatter * _normal(seed, attempt, n)) for n, v in values.items()}
            return setup._replace(params=params.changed(drawn))
    return setup

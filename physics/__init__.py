"""Contact Lab's physics: a bouncing ball, a flying coaster and a Newton's cradle.

The names in `__all__` are the public interface. Every submodule is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from physics.errors import InputError

if TYPE_CHECKING:
    from physics.api import Run, simulate
    from physics.hosts.notebook import show
    from physics.measurements.collision.fitting import fit_collision
    from physics.measurements.collision.result import CollisionFit
    from physics.measurements.drop.fitting import fit_drop
    from physics.measurements.drop.result import DropFit
    from physics.pictures.svg import picture

__all__ = [
    "CollisionFit",
    "DropFit",
    "InputError",
    "Run",
    "fit_collision",
    "fit_drop",
    "picture",
    "show",
    "simulate",
]

# Each is imported when it is first used, as the page starts without them, and without numpy.
_HOMES = {
    "CollisionFit": "physics.measurements.collision.result",
    "DropFit": "physics.measurements.drop.result",
    "Run": "physics.api",
    "fit_collision": "physics.measurements.collision.fitting",
    "fit_drop": "physics.measurements.drop.fitting",
    "picture": "physics.pictures.svg",
    "show": "physics.hosts.notebook",
    "simulate": "physics.api",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'physics' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__

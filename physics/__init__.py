"""Contact Lab's physics: a bouncing ball, a flying coaster and a Newton's cradle.

The names in `__all__` are the public interface. Every submodule is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from physics.run import Run, simulate

__all__ = ["Run", "simulate"]

# These need numpy, which the page loads only when it is first used.
_HOMES = {"Run": "physics.run", "simulate": "physics.run"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'physics' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__

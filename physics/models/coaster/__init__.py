"""A ball that rides a track, takes off, bounces and attaches again."""

from physics.models.coaster.model import Coaster
from physics.models.coaster.params import CoasterParams

__all__ = ["Coaster", "CoasterParams"]

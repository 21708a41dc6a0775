from physics.models.cradle.model import Cradle, CradleState
from physics.models.cradle.params import CradleParams

__all__ = ["Cradle", "CradleParams", "CradleState"]

from physics.models.collisions.model import Collisions
from physics.models.collisions.params import CollisionsParams
from physics.models.collisions.state import CollisionsState

__all__ = ["Collisions", "CollisionsParams", "CollisionsState"]

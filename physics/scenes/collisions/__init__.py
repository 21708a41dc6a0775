from physics.scenes.collisions.scene import CollisionsScene

__all__ = ["CollisionsScene"]

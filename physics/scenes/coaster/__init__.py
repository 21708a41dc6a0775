from physics.scenes.coaster.scene import CoasterScene

__all__ = ["CoasterScene"]

from physics.scenes.cradle.scene import CradleScene

__all__ = ["CradleScene"]

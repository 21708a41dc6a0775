from physics.scenes.ball.scene import BallScene

__all__ = ["BallScene"]

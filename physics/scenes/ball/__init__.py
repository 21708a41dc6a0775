from physics.scenes.ball.scene import BallScene as BallScene

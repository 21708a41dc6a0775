from physics.scenes.cradle.scene import CradleScene as CradleScene

from physics.scenes.coaster.scene import CoasterScene as CoasterScene

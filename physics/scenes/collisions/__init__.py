from physics.scenes.collisions.scene import CollisionsScene as CollisionsScene

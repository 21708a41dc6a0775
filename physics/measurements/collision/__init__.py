"""Two tracked bodies, and the collision between them."""

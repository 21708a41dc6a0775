"""The live lab that the page drives: clock, commands, and what goes into each frame."""

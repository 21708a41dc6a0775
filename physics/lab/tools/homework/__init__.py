"""The teacher's tools: setting a lesson, and marking it."""

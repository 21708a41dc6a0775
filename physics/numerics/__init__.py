"""Integrators and root finders. Nothing here knows a scene."""

"""Sounds and videos in the Data panel. The page decodes them, and shows their editor."""

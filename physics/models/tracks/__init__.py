"""Tracks: thin, two-sided curves in the plane. A point or a vector is the complex number x + iy."""

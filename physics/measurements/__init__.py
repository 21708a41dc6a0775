"""Measured data: tables as instruments write them, the fit of a drop, and points as a track."""

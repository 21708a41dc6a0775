"""What an instrument reads, in the form that a table takes it in."""

from typing import NamedTuple

from physics.language import tr

BODY, LEVEL = "body", "level"  # kinds of place, beside those of the key events


class Quantity(NamedTuple):
    label: str
    symbol: str
    unit: str


# Lab books hold these names, so they never change.
QUANTITIES = {
    "tape": Quantity(tr("Tape"), "d", "m"),
    "stopwatch": Quantity(tr("Stopwatch"), "t", "s"),
    "time": Quantity(tr("Since release"), "t", "s"),
    "height": Quantity(tr("Height"), "y", "m"),
    "speed": Quantity(tr("Speed"), "v", "m/s"),
    "position": Quantity(tr("Position"), "x", "m"),
    "velocity": Quantity(tr("Velocity"), "v", "m/s"),
    "x": Quantity("x", "x", "m"),
    "y": Quantity("y", "y", "m"),
    "vx": Quantity(tr("Velocity x"), "vx", "m/s"),
    "vy": Quantity(tr("Velocity y"), "vy", "m/s"),
    "spin": Quantity(tr("Spin"), "w", "rad/s"),
}


class Reading(NamedTuple):
    quantity: str
    value: float  # rounded as the instrument shows it
    places: list[tuple[str, int]]  # each a kind and a number, as for Ball 2 or Bounce 1
    side: str = ""  # "before" or "after" the last of them

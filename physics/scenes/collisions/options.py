"""How the collisions are looked at."""

from dataclasses import dataclass

from physics.language import tr
from physics.scenes.dashboard import layer, view_number
from physics.scenes.energy import ViewOptions


@dataclass(frozen=True)
class CollisionsOptions(ViewOptions):
    kinematic = "show_velocity", "show_paths"

    show_velocity: bool = layer(
        tr("Velocity arrows"), tr("Drag an arrow's tip to set that velocity.")
    ).default(True)
    show_momentum: bool = layer(
        tr("Momentum arrows"), tr("Each body's mass times its velocity.")
    ).default(False)
    show_change: bool = layer(
        tr("Change of momentum"), tr("What each body gained in the latest impact.")
    ).default(False)
    show_sum: bool = layer(
        tr("Momenta, tip to tail"), tr("The bodies' momenta, added as arrows.")
    ).default(True)
    show_table: bool = layer(
        tr("Before and after"), tr("A table of the latest collision.")
    ).default(True)
    show_masses: bool = layer(tr("Masses"), tr("A label on each body.")).default(True)
    show_paths: bool = layer(
        tr("Paths"), tr("Where the bodies have been. On a line, it is a graph against time.")
    ).default(False)
    show_centre: bool = layer(
        tr("Centre of mass"), tr("No collision between the bodies changes its motion.")
    ).default(False)
    centre_frame: bool = layer(
        tr("Ride with the centre of mass"), tr("In its frame, the total momentum is zero.")
    ).default(False)
    view_height: float = view_number(
        tr("Height in view"), tr("For a stack. The view widens when a ball goes higher."), 0.1, 100
    ).default(1.5)

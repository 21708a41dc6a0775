"""What the coaster's picture shows."""

from dataclasses import dataclass, replace

from physics.language import tr
from physics.models.tracks.graph import FARTHEST
from physics.parameters.specs import Number, Toggle
from physics.scenes.dashboard import layer, view_number
from physics.scenes.energy import ViewOptions

LEAST_VIEW, MOST_VIEW = 0.001, 10_000  # m
_CENTRE = tr("The view's centre while the track is edited; leave it empty to fit the track.")
_WIDTH = tr("The width in view while the track is edited; leave it empty to fit the track.")
_HEIGHT = tr("The height in view while the track is edited; leave it empty to fit the track.")


def _view(label: str, help: str, low: float, high: float) -> Number:
    return replace(view_number(label, help, low, high), optional=True, group=tr("Editor's view"))


@dataclass(frozen=True)
class CoasterOptions(ViewOptions):
    viewpoint = "edit_track", "view_x", "view_y", "view_width", "view_height"
    kinematic = (
        "edit_track",
        "show_trail",
        "show_marks",
        "show_velocity",
        "show_components",
        "show_rivals",
        "show_grid",
    )

    edit_track: bool = Toggle(
        tr("Edit the track"),
        tr("Show its points, to move, add or delete."),
        group=tr("Track shape"),
    ).default(False)
    show_trail: bool = layer(
        tr("Trail"), tr("The recent path: solid blue riding, amber slipping, dashed red in flight.")
    ).default(True)
    show_marks: bool = layer(
        tr("Take-offs and impacts"),
        tr(
            "A triangle at a take-off, a cross at an impact, a diamond at a slip, "
            "and a ring at a grip."
        ),
    ).default(True)
    show_gauge: bool = layer(
        tr("Gauges"),
        tr(
            "The track's push, which reaches zero at take-off; and the friction that a ball "
            "needs to roll, against what Coulomb's law allows."
        ),
    ).default(True)
    show_velocity: bool = Toggle(
        tr("Velocity arrows"), tr("An arrow for the velocity."), featured=True
    ).default(False)
    show_components: bool = layer(
        tr("Velocity components"), tr("Arrows for the level and upright parts of the velocity.")
    ).default(False)
    show_acceleration: bool = layer(
        tr("Acceleration arrow"), tr("An arrow for the acceleration between impacts.")
    ).default(False)
    show_forces: bool = Toggle(
        tr("Forces"), tr("An arrow for each force, to one scale."), featured=True
    ).default(False)
    show_curvature: bool = layer(
        tr("Circle of curvature"), tr("The circle that best fits the ball's path.")
    ).default(False)
    show_rivals: bool = layer(
        tr("Race three more balls"), tr("Three balls, let go at the same time from lower down.")
    ).default(False)
    show_grid: bool = layer(tr("Grid"), tr("Lines at round numbers of metres.")).default(True)
    view_x: float | None = _view(tr("Centre x"), _CENTRE, -FARTHEST, FARTHEST).default(None)
    view_y: float | None = _view(tr("Centre y"), _CENTRE, -FARTHEST, FARTHEST).default(None)
    view_width: float | None = _view(tr("Width"), _WIDTH, LEAST_VIEW, MOST_VIEW).default(None)
    view_height: float | None = _view(tr("Height"), _HEIGHT, LEAST_VIEW, MOST_VIEW).default(None)

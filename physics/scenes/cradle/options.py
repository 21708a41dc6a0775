"""How the cradle is looked at."""

import math
from dataclasses import dataclass
from functools import partial

from physics.language import tr, trc
from physics.parameters.specs import Choice, Toggle
from physics.scenes.dashboard import layer, view_number
from physics.scenes.energy import ViewOptions
from physics.scenes.handling import CameraMove

HIGHEST_TILT = 80.0  # °
ORBIT_DEG = 150.0  # for a drag of one height of the canvas
LEAST_ZOOM, MOST_ZOOM = 0.5, 200.0

# Name: (turn in °, tilt in °, zoom). The first is the default.
CAMERAS = {
    trc("camera", "Corner"): (20.0, 15.0, 1.0),
    trc("camera", "Above"): (-18.0, 48.0, 1.0),
    trc("camera", "Along"): (66.0, 12.0, 1.0),
    trc("camera", "Front"): (0.0, 6.0, 1.0),
    trc("camera", "Close-up"): (10.0, 8.0, 2.4),
}
_TURN, _TILT, _ZOOM = next(iter(CAMERAS.values()))
_angle = partial(view_number, unit="°")


@dataclass(frozen=True)
class CradleOptions(ViewOptions):
    viewpoint = "view", "turn_deg", "tilt_deg", "zoom"
    kinematic = "show_frame", "show_strings", "show_velocity", "show_labels"

    view: str = Choice(
        tr("View"),
        tr("In perspective, or flat from the side and to scale."),
        options={"perspective": tr("Perspective"), "side": tr("Side")},
        group=tr("View"),
    ).default("perspective")
    turn_deg: float = _angle(
        trc("camera", "Turn"), tr("How far the camera stands to the right of the front."), -180, 180
    ).default(_TURN)
    tilt_deg: float = _angle(
        tr("Tilt"), tr("How steeply the camera looks down."), 0, HIGHEST_TILT
    ).default(_TILT)
    zoom: float = view_number(
        tr("Zoom"), tr("At 1 the whole swing is in view."), LEAST_ZOOM, MOST_ZOOM, unit=""
    ).default(_ZOOM)
    quality: str = Choice(
        tr("Quality"),
        tr("Low leaves out reflections and shadows. The physics is the same."),
        options={"high": trc("quality", "High"), "low": trc("quality", "Low")},
        group=tr("View"),
    ).default("high")
    show_frame: bool = layer(trc("cradle", "Frame"), tr("The rails and the base.")).default(True)
    show_strings: bool = layer(tr("Strings"), tr("Two for each ball.")).default(True)
    show_momentum: bool = layer(
        tr("Momentum"), tr("Each ball's, just before and after the latest clack.")
    ).default(True)
    show_velocity: bool = Toggle(
        tr("Velocity arrows"), tr("An arrow on each moving ball."), featured=True
    ).default(False)
    show_forces: bool = layer(
        tr("Contact forces"), tr("A bar over each contact, when paused or in slow motion.")
    ).default(True)
    show_labels: bool = layer(tr("Labels"), tr("Each ball's number.")).default(False)

    @property
    def camera(self) -> tuple[float, float, float]:
        """In the form of `CAMERAS`."""
        return self.turn_deg, self.tilt_deg, self.zoom

    def orbited(self, move: CameraMove) -> dict[str, float]:
        """The options that a drag, the keys or the wheel change."""
        changes = {"zoom": round(min(max(self.zoom * move.zoom, LEAST_ZOOM), MOST_ZOOM), 3)}
        if self.view != "side":
            turn = math.remainder(self.turn_deg - ORBIT_DEG * math.remainder(move.right, 12), 360)
            tilt = min(max(self.tilt_deg - ORBIT_DEG * move.up, 0.0), HIGHEST_TILT)
            changes |= {"turn_deg": round(turn, 2), "tilt_deg": round(tilt, 2)}
        return changes

"""How the cradle is looked at."""

from dataclasses import dataclass

from physics.language import tr, trc
from physics.parameters.specs import Choice, Number, Toggle
from physics.scenes.dashboard import layer
from physics.scenes.energy import ViewOptions

HIGHEST_TILT = 80.0  # °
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
    turn_deg: float = Number(
        trc("camera", "Turn"),
        tr("How far the camera stands to the right of the front."),
        unit="°",
        low=-180,
        high=180,
        group=tr("View"),
    ).default(_TURN)
    tilt_deg: float = Number(
        tr("Tilt"),
        tr("How steeply the camera looks down."),
        unit="°",
        low=0,
        high=HIGHEST_TILT,
        group=tr("View"),
    ).default(_TILT)
    zoom: float = Number(
        tr("Zoom"),
        tr("At 1 the whole swing is in view."),
        low=LEAST_ZOOM,
        high=MOST_ZOOM,
        log=True,
        group=tr("View"),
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

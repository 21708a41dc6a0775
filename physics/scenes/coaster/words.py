"""The coaster in words and numbers."""

from collections.abc import Iterator
from itertools import islice

from physics.language import joined, tr
from physics.models.base import Event
from physics.models.coaster import Coaster
from physics.models.coaster.state import (
    CoasterState,
    Flying,
    Held,
    Lost,
    Resting,
    Riding,
    Spinning,
    TrackEvent,
)
from physics.models.tracks.builtin import BUILT_IN
from physics.scenes.dashboard import Readout

SEARCHED_EVENTS = 200
QUIET_CHANGE = 0.3  # m/s; a smaller bounce is not announced
# Translators: what the ball is doing; each stands alone, and after "The ball is".
MODE_NAMES: dict[type, str] = {
    Riding: tr("riding"),
    Resting: tr("resting"),
    Spinning: tr("spinning"),
    Flying: tr("flying"),
    Lost: tr("lost"),
    Held: tr("held"),
}


def mode_name(state: CoasterState) -> str:
    if not state.age and isinstance(state.mode, Riding | Flying):
        return tr("ready")
    if isinstance(state.mode, Riding) and state.mode.slip:
        return tr("slipping")
    return MODE_NAMES[type(state.mode)]


def readouts(model: Coaster, state: CoasterState, events: Iterator[Event]) -> Iterator[Readout]:
    """`events` come latest first. The push has its gauge, and the energies have their bars."""
    recent = [event for event in islice(events, SEARCHED_EVENTS) if isinstance(event, TrackEvent)]
    takeoff = next((event for event in recent if event.kind == "takeoff"), None)
    impact = next((event for event in recent if event.is_impact), None)
    speed = "–" if isinstance(state.mode, Lost) else abs(state.velocity)
    yield Readout(tr("State"), mode_name(state), featured=True)
    yield Readout(tr("Speed"), speed, "m/s", 2, featured=True)
    if model.forces.can_slip:
        rubbing = abs(model.slip(state)) if isinstance(state.mode, Riding | Resting) else "–"
        yield Readout(tr("Slip"), rubbing, "m/s", 2, featured=True)
    yield Readout(tr("Take-off y"), takeoff.y if takeoff else "–", "m", featured=True)
    yield Readout("x", state.position.real, "m")
    yield Readout("y", state.position.imag, "m")
    yield Readout(tr("Latest impact: impulse"), impact.impulse if impact else "–", "N s")


def _track_sentence(model: Coaster) -> str:
    value = model.params.track
    if isinstance(value, str):
        if value in BUILT_IN:
            return tr("A ball and the track “{name}”.", name=BUILT_IN[value].label)
        return tr("A ball and the graph of {formula}.", formula=value)
    if model.params.closed:  # any track has at least two points
        return tr("A ball and a closed track of {count} points.", count=len(value))
    return tr("A ball and an open track of {count} points.", count=len(value))


def describe(model: Coaster, state: CoasterState) -> str:
    if isinstance(state.mode, Lost):
        ball = tr("The ball has left the track and is lost. R puts it back.")
    else:
        ball = tr(
            "The ball is {state}, at x {x:.2f} and y {y:.2f} metres, with a speed of {speed:.1f} "
            "metres a second.",
            state=mode_name(state),
            x=state.position.real,
            y=state.position.imag,
            speed=abs(state.velocity),
        )
    return joined(" ", (_track_sentence(model), ball))


def announce(event: TrackEvent, mass: float) -> str:
    if event.kind == "takeoff":
        return tr("Take-off at a height of {y:.2f} metres.", y=event.y)
    if event.kind == "attach":
        return tr("Back on the track at x {x:.2f} metres.", x=event.x)
    if event.kind == "slip":
        return tr("Starts to slip at x {x:.2f} metres.", x=event.x)
    if event.kind == "grip":
        return tr("Grips again at {speed:.2f} metres a second.", speed=event.speed_out)
    if event.impulse < mass * QUIET_CHANGE:
        return ""
    return tr("Bounce at {speed:.1f} metres a second.", speed=event.speed_in)

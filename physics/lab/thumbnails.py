"""Small pictures of set-ups, for the cards that offer them. Each is a run of its own."""

from functools import partial
from time import perf_counter

from physics.lab.playback.lookahead import work_until
from physics.models.base import Work
from physics.scenes import scene_type
from physics.scenes.disclosure import open_scene
from physics.scenes.instant import AnyInstant, Instant
from physics.scenes.teaching import Diagram
from physics.setups.files import read_text
from physics.setups.setup import Setup
from physics.simulation.timeline import AnySimulation, Simulation

WORK = 0.004  # s of a frame
TOO_FINE = ("text", "arrow", "grid", "guide", "axis", "grip", "handle")  # kinds, and roles


def thumbnail(setup: Setup) -> Work[Diagram]:
    kind, model = scene_type(setup.scene), setup.model()
    simulation: AnySimulation = Simulation(model)
    while (now := simulation.now).time < kind.thumbnail_seconds and not model.is_still(now.state):
        yield
        simulation.commit((yield from now.step_in_parts()))
    scene = open_scene(setup.scene, simulation, setup.options, setup.assignment)
    events = partial(simulation.events_until, now.time)
    instant: AnyInstant = Instant(now.time, now.state, events, real_time=True)
    drawn = scene.scenery()
    yield
    drawn = [*drawn, *scene.picture(instant), *scene.foreground(instant)]
    kept = [s for s in drawn if s["kind"] not in TOO_FINE and s.get("role") not in TOO_FINE]
    return Diagram("", scene.thumbnail_view(), kept)


class Thumbnails:
    """The page repeats a command until it gets the picture, so that no frame waits long."""

    def __init__(self) -> None:
        self._under_way: dict[object, Work[Diagram]] = {}

    def work_on(self, scene: str, preset: str, text: str) -> Diagram | None:
        """Of a preset, or of the set-up file `text`."""
        work = self._under_way.pop(command := (scene, preset, text), None)
        work = work or thumbnail(read_text(text) if text else Setup.from_preset(scene, preset))
        picture = work_until(work, perf_counter() + WORK)
        self._under_way = {} if picture else {command: work}
        return picture

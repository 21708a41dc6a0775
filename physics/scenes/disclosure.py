"""The one rule for hidden values: while a lesson hides any, only measurements are shown.

- The tape, the stopwatch and the probe give times, positions and velocities.
- If the lesson allows sweeps, charts, events and exports give the `MEASURED` quantities too, and
  trials the results that are declared as a `Measurement`.
- The picture keeps the motion, its scales, and the layers that are declared `kinematic`.

All else that has a number is left out, so whatever is added to a scene is hidden by default.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, cast

from physics.language import Text, tr
from physics.models.base import AnyModel, Event
from physics.parameters.sets import overlaps
from physics.parameters.specs import Toggle
from physics.scenes import scene_type
from physics.scenes.assignments import Assignment
from physics.scenes.base import AnyScene, Scene
from physics.scenes.dashboard import Figure, Gauge, Readout
from physics.scenes.energy import ViewOptions
from physics.scenes.instant import AnyInstant
from physics.scenes.results import Measurement, ResultSpec
from physics.scenes.shapes import Shape
from physics.simulation.timeline import AnySimulation

# Names of columns, and of events' fields.
MEASURED = {
    *("time", "x", "y", "height", "angle", "vx", "vy", "speed", "spin"),
    *("kind", "ball", "other", "balls", "duration", "speed_in", "speed_out"),
}
# A column could spell out a hidden value that has one of these units, so none is then given.
MOTION_UNITS = {"m", "m/s", "°", "rad/s"}
MOTION_ARROWS = {"velocity", "airborne"}
MATERIALS = {"glass", "aluminium", "brass", "rubber"}  # roles, which are then drawn as steel
LOUDNESS = 0.5  # of every event that is heard


def open_scene(
    name: str, simulation: AnySimulation, options: ViewOptions, assignment: Assignment
) -> AnyScene:
    scene = scene_class(name, assignment)(simulation, options)
    scene.assignment = assignment
    return scene


def scene_class(name: str, assignment: Assignment) -> type[AnyScene]:
    """The scene's own class, or with a value hidden, one that puts `Concealing` in front of it."""
    kind = scene_type(name)
    if not assignment.hidden:
        return kind
    parameters = kind.model_type.parameters
    units = {parameters.spec(each).unit for each in assignment.hidden if parameters.has(each)}
    return _concealing(name, automatic=assignment.sweep and not units & MOTION_UNITS)


def shows_result(spec: ResultSpec[Any, Any], assignment: Assignment) -> bool:
    """Whether the table of trials may have it."""
    if not assignment.hidden:
        return assignment.sweep
    restates = any(overlaps(name, assignment.hidden) for name in spec.restates)
    return assignment.sweep and (isinstance(spec, Measurement) or spec.warning) and not restates


@cache
def _concealing(name: str, automatic: bool) -> type[AnyScene]:
    kind = scene_type(name)
    return type(
        kind.__name__, (Concealing, kind), {"shown_quantities": MEASURED if automatic else {"time"}}
    )


class _Blank:
    def __format__(self, spec: str) -> str:
        return "…"


def without_numbers(text: str) -> str:
    """Words and counts stay. Any other number, and any text that a user typed, becomes "…"."""
    if not isinstance(text, Text):
        return "…" if any(map(str.isdigit, text)) else text
    if not text.slots:
        return text
    return Text(text.source, {name: _concealed(slot) for name, slot in text.slots.items()})


def _concealed(slot: object) -> object:
    if isinstance(slot, Text):
        return without_numbers(slot)
    return slot if isinstance(slot, int) else _Blank()


class Concealing(Scene[Any, Any, Any]):
    """Overrides each method by which a scene states something."""

    exported_plots = ()

    @property
    def _scene(self) -> AnyScene:
        return cast(AnyScene, super())

    @property
    def options(self) -> ViewOptions:
        return self._options

    @options.setter
    def options(self, chosen: ViewOptions) -> None:
        withheld: dict[str, Any] = {name: False for name in chosen.specs() if not self.offers(name)}
        self._options = replace(chosen, **withheld)

    def offers(self, option: str) -> bool:
        options = self.options_type
        return not isinstance(options.specs().get(option), Toggle) or option in options.kinematic

    # The picture

    def backdrop(self) -> list[Shape]:
        return self._motion(super().backdrop())

    def foreground(self, instant: AnyInstant) -> list[Shape]:
        return self._motion(super().foreground(instant))

    def picture(self, instant: AnyInstant) -> list[Shape]:
        return self._motion(super().picture(instant))

    def bodies(self, model: AnyModel, state: object) -> list[Shape]:
        return self._motion(self._scene.bodies(model, state))

    def _motion(self, drawn: Iterable[Shape]) -> list[Shape]:
        kept, is_disguised = [], overlaps("material", self.assignment.hidden)
        for shape in drawn:
            if shape["kind"] == "text" and not shape.get("is_scale"):
                if without_numbers(shape["text"]) != shape["text"]:
                    continue
            elif shape["kind"] == "arrow":
                if shape["role"] not in MOTION_ARROWS:
                    continue
                shape = {**shape, "label": without_numbers(shape["label"])}
            elif shape["kind"] == "sphere" and is_disguised and shape["role"] in MATERIALS:
                shape = {**shape, "role": "steel"}
            kept.append(shape)
        return kept

    # Words and numbers

    def datum(self, model: AnyModel) -> None:
        return None

    def readouts(self, instant: AnyInstant) -> list[Readout]:
        return []

    def gauges(self, state: object) -> list[Gauge]:
        return []

    def figures(self, instant: AnyInstant) -> Sequence[Figure]:
        return ()

    def describe(self, state: object) -> str:
        return tr("This lesson hides a value. Measure with the tape, the stopwatch or the probe.")

    def hint(self) -> str:
        return without_numbers(self._scene.hint())

    def caption(self, instant: AnyInstant) -> str:
        return without_numbers(super().caption(instant))

    def announce(self, event: Event) -> str:
        return self._scene.announce(event) and dict(self.event_names).get(event.kind, event.kind)

    def loudness(self, event: Event) -> float:
        return LOUDNESS if self.announce(event) else 0.0

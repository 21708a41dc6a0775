"""What the page is told about a scene and its set-up."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Literal

from physics.book.setups import OWN_VALUE
from physics.lab.protocol.channels import Control, SceneInfo, Settings
from physics.lab.session import Session
from physics.language import tr, with_unit
from physics.parameters.comparison import differences
from physics.parameters.sets import Parameters, overlaps
from physics.parameters.specs import Each
from physics.scenes import scene_type
from physics.scenes.assignments import Assignment
from physics.scenes.base import AnyScene
from physics.scenes.teaching import Preset, Science
from physics.setups.assignments import ready_lesson
from physics.setups.setup import Setup

NO_SCIENCE = Science((), (), (), ("", "", ""))


def describe_scene(scene: AnyScene) -> SceneInfo:
    is_asked = scene.assignment.question
    return {
        "name": scene.name,
        "title": scene.title,
        "controls": [*_controls(scene.model.params), *_controls(scene.options)],
        "presets": [(preset.id, preset.title) for preset in scene.presets],
        "lessons": [(each.id, each.title, each.summary) for each in scene.lessons],
        "isRecorded": scene.shows("kind"),
        "charts": scene.time_charts(),
        "phase": scene.phase,
        "exportedPlots": scene.exported_plots,
        "eventHeadings": [with_unit(label, unit) for _, label, unit in scene.event_columns()],
        "science": NO_SCIENCE if is_asked else scene.science,
        "checks": () if is_asked else [(check.title, check.method) for check in scene.checks],
    }


def _controls(values: Parameters) -> list[Control]:
    partners = {**values.stands_for, **{stored: name for name, stored in values.stands_for.items()}}
    return [
        {
            "name": name,
            "label": spec.label,
            "help": spec.help,
            "unit": spec.unit,
            "group": spec.group,
            "featured": spec.featured,
            "input": control,
            "partner": partners.get(name),
        }
        for name, spec in values.specs().items()
        if (control := spec.control()) and values.shown_as(name) == name
    ]


def describe_settings(session: Session) -> Settings:
    setup, history, assignment = session.setup, session.history, session.setup.assignment
    controls = assignment.controls and tuple(map(setup.params.shown_as, assignment.controls))
    preset, remark = _matching_preset(setup), _remark(session)
    values = dict((*_shown(setup.params, assignment), *_shown(setup.options, assignment)))
    values = {name: value for name, value in values.items() if session.scene.offers(name)}
    if session.scene.datum(session.simulation.latest.model) is None:
        values.pop("potential_zero", None)
    locks: dict[str, Literal["locked", "hidden"]] = {
        name: "hidden" if overlaps(name, assignment.hidden) else "locked"
        for name in values
        if overlaps(name, assignment.locked)
    }
    return {
        "opening": session.openings,
        "revision": history.revision,
        "canUndo": history.can_undo,
        "canRedo": history.can_redo,
        "values": values | {name: None for name, how in locks.items() if how == "hidden"},
        "locks": locks,
        "limits": {**assignment.nominal(setup.params).limits(), **setup.options.limits()},
        "readings": setup.shown(setup.params.readings()),
        "own": setup.shown(session.book.all(OWN_VALUE, setup.scene)),
        "functions": setup.params.functions(),
        "preset": preset.id if preset else None,
        "takeaway": preset.takeaway if preset and not remark else "",
        "remark": remark,
        "assignment": replace(assignment, controls=controls) if assignment else None,
        "lessonTitle": assignment.lesson and ready_lesson(setup.scene, assignment.lesson).title,
    }


def _shown(values: Parameters, assignment: Assignment) -> Iterator[tuple[str, object]]:
    """What each control shows. A value that is typed as text is given as that text."""
    for name, spec in values.specs().items():
        if not ((control := spec.control()) and values.applies(name)):
            continue
        value = getattr(values, name)
        if not isinstance(spec, Each):
            yield name, spec.write(value) if control["kind"] == "text" else value
            continue
        bodies, items = values.body_names(name), values.per_body(name)
        yield from zip(bodies, items, strict=True)
        # One control for all of them suits values that start alike, and are locked alike.
        starts_alike = not isinstance(getattr(type(values), name), tuple)
        if starts_alike and not set(bodies) & set(assignment.locked):
            yield name, next(iter(items), value) if len(set(items)) <= 1 else None


def _matching_preset(setup: Setup) -> Preset | None:
    """The preset whose physics is the set-up's; view options play no part."""
    if setup.assignment.question or setup.assignment.hidden:
        return None  # its name could be the answer
    values = setup.params.values()
    for preset in scene_type(setup.scene).presets:
        # Building a preset may build its track, so its plain numbers are compared first.
        numbers = (item for item in preset.values.items() if isinstance(item[1], int | float))
        is_near = all(values.get(name, number) == number for name, number in numbers)
        if is_near and _preset_params(setup.scene, preset.id) == setup.params:
            return preset
    return None


@cache
def _preset_params(scene: str, preset: str) -> Parameters:
    return Setup.from_preset(scene, preset).params


def _remark(session: Session) -> str:
    now, (_, params, _, assignment) = session.simulation.now, session.setup
    if earlier := differences(session.as_set(now.model.params), params, assignment.hidden):
        return tr("At this earlier time, the run had {earlier}.", earlier=earlier)
    if now.disturbed and not session.scene.held:
        return tr("Changed in mid-run. Restart runs this set-up from its release.")
    return ""

"""An assignment as keys: the same ones in a link, a file, an element and a call from Python."""

import re
from collections.abc import Collection, Mapping
from zlib import crc32

from physics.errors import InputError, quote
from physics.parameters.sets import Parameters
from physics.parameters.specs import Spec, one_of
from physics.scenes import scene_type
from physics.scenes.assignments import Assignment, ReadyLesson

ASSIGNMENT_KEYS = ("lesson", "question", "lesson_id", "lock", "hide", "controls")
EXTRA_CONTROLS = ("presets", "readouts", "measure")  # what `controls` can name, besides parameters
USUAL_CONTROLS = "usual"  # takes back a choice of controls
LONGEST_QUESTION = 2000  # characters
# Control characters other than tab and line feed, and halves of characters, which no link can hold.
_NOT_TEXT = "[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]"


def ready_lesson(scene: str, name: object) -> ReadyLesson:
    lessons = {each.id: each for each in scene_type(scene).lessons}
    return lessons[one_of(lessons, "lesson", name)]


def names_in(listed: object) -> list[str]:
    """From a list, or from text such as "gravity,mass" or "none"."""
    text = ",".join(map(str, listed)) if isinstance(listed, list | tuple) else str(listed)
    return [name for name in re.split(r"[\s,;]+", text.lower()) if name not in ("", "none")]


def read_names(key: str, listed: object, offered: Collection[str]) -> tuple[str, ...]:
    names = dict.fromkeys(names_in(listed))
    for name in names:
        if name not in offered:
            raise InputError(
                "{parameter} must be from {known}, not {value}",
                key,
                known=", ".join(offered),
                value=quote(name),
            )
    return tuple(names)


def control_names(scene: str) -> list[str]:
    found = scene_type(scene)
    specs: dict[str, Spec] = {**found.model_type.parameters.specs(), **found.options_type.specs()}
    return [name for name, spec in specs.items() if spec.control()]


def read_assignment(
    scene: str,
    keys: Mapping[str, object],
    beneath: Assignment | None = None,
    *,
    mending: bool = False,
) -> Assignment:
    """What `keys` leave out comes from the ready lesson that they name, or else from `beneath`.

    `controls` alone sets nothing: it is then the layout of an embed, and no part of the set-up.
    Another question makes another lesson, unless a teacher is `mending` their own.
    """
    given = {key: keys[key] for key in ASSIGNMENT_KEYS if keys.get(key) is not None}
    start = beneath or Assignment()
    if "lesson" in given:
        ready = ready_lesson(scene, given["lesson"])
        start = Assignment(ready.question, ready.lock, ready.hide, ready.controls, ready.id)
    if not (start or given.keys() - {"controls", "lesson_id"}):
        return Assignment()
    offered, parameters = control_names(scene), scene_type(scene).model_type.parameters
    question = _read_question(given["question"]) if "question" in given else start.question
    hide = read_names("hide", given.get("hide", start.hidden), offered)
    lock = read_names("lock", given.get("lock", start.locked), offered)
    if not (question or hide or lock):
        return Assignment()
    controls = start.controls
    if names_in(given.get("controls", "")) == [USUAL_CONTROLS]:
        controls = None
    elif "controls" in given:
        controls = read_names("controls", given["controls"], [*EXTRA_CONTROLS, *offered])
    lesson_id = start.id
    if question != start.question and not (mending and lesson_id):
        lesson_id = wording_id(scene, question)
    if "lesson_id" in given:
        lesson_id = _read_id(given["lesson_id"])
    return Assignment(
        start.question if question == start.question else question,  # a ready one is translated
        _with_synonyms({*lock, *hide}, parameters, offered),
        _with_synonyms({*hide}, parameters, offered),
        controls,
        start.lesson,
        lesson_id,
    )


def wording_id(scene: str, asked: str) -> str:
    """The checksum with which `Setup.assignment_key` starts, unless a lesson brings its own."""
    return f"{crc32(f'({scene!a}, {asked!a}, '.encode()):08x}"


def _read_id(value: object) -> str:
    if not isinstance(value, str) or not re.fullmatch("[0-9a-f]{8}", text := value.strip().lower()):
        raise InputError("lesson_id must be 8 hexadecimal digits, not {value}", value=quote(value))
    return text


def assignment_keys(scene: str, assignment: Assignment) -> dict[str, str]:
    """The fewest keys that give it again. A ready lesson is named, so that it is translated."""
    named = {"lesson": assignment.lesson} if assignment.lesson else {}
    implied = _all_keys(read_assignment(scene, named))
    return named | {
        key: text for key, text in _all_keys(assignment).items() if text != implied[key]
    }


def _all_keys(assignment: Assignment) -> dict[str, str]:
    hidden, controls = assignment.hidden, assignment.controls
    return {
        "question": str(assignment.question),
        "lesson_id": assignment.id,
        "lock": ",".join(name for name in assignment.locked if name not in hidden) or "none",
        "hide": ",".join(hidden) or "none",
        "controls": USUAL_CONTROLS if controls is None else ",".join(controls) or "none",
    }


def _read_question(value: object) -> str:
    if not isinstance(value, str):
        raise InputError("question must be text, not {value}", value=quote(value))
    text = re.sub(_NOT_TEXT, " ", re.sub("\r\n?", "\n", value)).strip()
    if len(text) > LONGEST_QUESTION:
        raise InputError(
            "question must be at most {most} characters long, not {length}",
            most=LONGEST_QUESTION,
            length=len(text),
        )
    return text


def _with_synonyms(
    names: set[str], parameters: type[Parameters], order: Collection[str]
) -> tuple[str, ...]:
    """A derived parameter and the one that it stands for are locked, or hidden, together."""
    for pair in parameters.stands_for.items():
        if names.intersection(pair):
            names = names.union(pair)
    return tuple(name for name in order if name in names)

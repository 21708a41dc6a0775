"""An assignment as keys: the same ones in a link, a file, an element and a call from Python."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any, cast
from zlib import crc32

from physics.errors import InputError, quote
from physics.parameters.sets import Parameters, find_spec, split_name
from physics.parameters.specs import Number, Spec, Toggle, one_of
from physics.scenes import scene_type
from physics.scenes.assignments import Assignment, ReadyLesson, Variation

_SETTINGS: dict[str, Spec] = {
    "tolerance": Number("", "", low=0, high=1),
    "sweep": Toggle("", ""),
    "scatter": Number("", "", low=0, high=0.2),
}
HOMEWORK_KEYS = ("vary", "answer", *_SETTINGS)
ASSIGNMENT_KEYS = ("lesson", "question", "lesson_id", "lock", "hide", "controls", *HOMEWORK_KEYS)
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


def read_names(
    key: str, listed: object, offered: Collection[str], scene: str = ""
) -> tuple[str, ...]:
    """With a `scene`, one body's value of a list that is offered is accepted too."""
    names = dict.fromkeys(names_in(listed))
    for name in names:
        is_one_body = scene and split_name(name)[0] in offered and find_spec(specs_of(scene), name)
        if name not in offered and not is_one_body:
            raise InputError(
                "{parameter} must be from {known}, not {value}",
                key,
                known=", ".join(offered),
                value=quote(name),
            )
    return tuple(names)


def specs_of(scene: str) -> dict[str, Spec]:
    found = scene_type(scene)
    return {**found.model_type.parameters.specs(), **found.options_type.specs()}


def control_names(scene: str) -> list[str]:
    return [name for name, spec in specs_of(scene).items() if spec.control()]


def read_assignment(
    scene: str, keys: Mapping[str, object], beneath: Assignment | None = None
) -> Assignment:
    """What `keys` leave out comes from the ready lesson that they name, or else from `beneath`.

    `controls` alone sets nothing: it is then the layout of an embed, and no part of the set-up.
    Another question makes another lesson, unless it comes with a `lesson_id`.
    """
    given = {key: keys[key] for key in ASSIGNMENT_KEYS if keys.get(key) is not None}
    start = beneath or Assignment()
    if "lesson" in given:
        start = _ready_assignment(scene, ready_lesson(scene, given["lesson"]), keys)
    if not (start or given.keys() - {"controls", "lesson_id"}):
        return Assignment()
    offered, parameters = control_names(scene), scene_type(scene).model_type.parameters
    question = _read_question(given["question"]) if "question" in given else start.question
    homework = _read_homework(scene, given, start)
    hide = read_names("hide", given.get("hide", start.hidden), offered, scene)
    hide += tuple(each.name for each in homework.varied)
    lock = read_names("lock", given.get("lock", start.locked), offered, scene)
    controls = start.controls
    if names_in(given.get("controls", "")) == [USUAL_CONTROLS]:
        controls = None
    elif "controls" in given:
        controls = read_names("controls", given["controls"], [*EXTRA_CONTROLS, *offered], scene)
    lesson_id = start.id
    if question != start.question:
        lesson_id = wording_id(scene, question)
    if "lesson_id" in given:
        lesson_id = _read_id(given["lesson_id"])
    assignment = replace(
        homework,
        question=start.question if question == start.question else question,  # it is translated
        locked=_with_synonyms({*lock, *hide}, parameters, offered),
        hidden=_with_synonyms({*hide}, parameters, offered),
        controls=controls,
        id=lesson_id,
    )
    return assignment or Assignment()


def _ready_assignment(scene: str, ready: ReadyLesson, keys: Collection[str]) -> Assignment:
    """Given a value for what it would vary, it hides that value and is no homework."""
    plain = Assignment(ready.question, ready.lock, ready.hide, ready.controls, ready.id)
    homework = _read_homework(scene, ready.homework, plain)
    names = tuple(each.name for each in homework.varied)
    is_fixed = "vary" not in keys and any(name in keys for name in names)
    return replace(plain if is_fixed else homework, hidden=(*ready.hide, *names))


def _read_homework(scene: str, given: Mapping[str, object], start: Assignment) -> Assignment:
    read: dict[str, Any] = {
        key: spec.read(key, _as_share(given[key]))
        for key, spec in _SETTINGS.items()
        if key in given
    }
    if "vary" in given:
        read["varied"] = _read_variations(scene, given["vary"])
    if "answer" in given:
        found = scene_type(scene)
        results = [each.name for each in found.results.specs]
        offered = [*_numbers(found.model_type.parameters), *results]
        names = read_names("answer", given["answer"], offered, scene)
        if len(names) > 1:
            raise InputError("answer must name one quantity, not {count}", count=len(names))
        read["answer"] = "".join(names)
    return replace(start, **read)


def _as_share(value: object) -> object:
    is_percentage = isinstance(value, str) and value.rstrip().endswith("%")
    return f"{str(value).rstrip().removesuffix('%')}/100" if is_percentage else value


def _numbers(parameters: type[Parameters]) -> list[str]:
    specs = parameters.specs().items()
    return [name for name, spec in specs if isinstance(getattr(spec, "item", spec), Number)]


def _read_variations(scene: str, value: object) -> tuple[Variation, ...]:
    """From text such as "gravity:3..12,mass:0,5..2". A comma before a digit is a decimal one."""
    text = ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    parameters, variations = scene_type(scene).model_type.parameters, {}
    for part in re.split(r"[,;]\s*(?=[a-z])", text.strip(" ,;").lower()):
        if part in ("", "none"):
            continue
        match = re.fullmatch(r"(\w+)\s*:(.*[^.])\.\.([^.].*)", part)
        if not match:
            raise InputError("vary must be NAME:LOW..HIGH, not {value}", value=quote(part))
        [name] = read_names("vary", [match[1]], _numbers(parameters), scene)
        spec = parameters.spec(name)
        number = replace(cast(Number, getattr(spec, "item", spec)), optional=False)
        low, high = sorted(cast(float, number.read(name, end)) for end in match.groups()[1:])
        variations[name] = Variation(name, low, high)
    return tuple(sorted(variations.values()))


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
    implied = all_keys(ready := read_assignment(scene, named))
    # Without these, a value beside the lesson's name would turn its homework off.
    needed = HOMEWORK_KEYS if ready.varied else ()
    keys = all_keys(assignment).items()
    return named | {key: text for key, text in keys if text != implied[key] or key in needed}


def all_keys(assignment: Assignment) -> dict[str, str]:
    hidden, controls = assignment.hidden, assignment.controls
    return {
        "question": str(assignment.question),
        "lesson_id": assignment.id,
        "lock": ",".join(name for name in assignment.locked if name not in hidden) or "none",
        "hide": ",".join(hidden) or "none",
        "controls": USUAL_CONTROLS if controls is None else ",".join(controls) or "none",
        "vary": ",".join(f"{name}:{low}..{high}" for name, low, high in assignment.varied)
        or "none",
        "answer": assignment.answer or "none",
        **{key: spec.write(getattr(assignment, key)) for key, spec in _SETTINGS.items()},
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
    names: set[str], parameters: type[Parameters], order: list[str]
) -> tuple[str, ...]:
    """A derived parameter and the one that it stands for are locked, or hidden, together."""
    for pair in parameters.stands_for.items():
        if names.intersection(pair):
            names = names.union(pair)
    return tuple(sorted(names, key=lambda n: (order.index(split_name(n)[0]), split_name(n)[1])))

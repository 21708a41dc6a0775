"""A set-up as a JSON file."""

import json

from physics.decoding import decode
from physics.errors import InputError, quote
from physics.json_files import parse, require_version
from physics.scenes import scene_type
from physics.setups.assignments import ASSIGNMENT_KEYS, assignment_keys
from physics.setups.seal import LARGEST_SETUP, SEALED, seal_values
from physics.setups.setup import Setup, split_values

FORMAT = "contact-lab"
VERSION = 4  # 2 added the assignment, 3 its `lesson_id`, and 4 homework and the seal
ENTRIES = {"format", "version", "scene", "params", "view", "assignment", SEALED}


def write_file(setup: Setup) -> str:
    content: dict[str, object] = {"format": FORMAT, "version": VERSION, "scene": setup.scene}
    params, view = setup.unvaried().params.saved(), setup.options.saved()
    keys = assignment_keys(setup.scene, setup.assignment)
    if setup.assignment.hidden:
        content[SEALED] = seal_values(params | view | keys)
    else:
        content |= {"params": params, "view": view} | ({"assignment": keys} if keys else {})
    return json.dumps(content, indent=2, allow_nan=False) + "\n"


def read_file(data: bytes) -> Setup:
    _check_size(len(data))
    return read_text(decode(data))


def read_text(text: str) -> Setup:
    _check_size(len(text))
    content = parse(text, object_pairs_hook=_without_repeats)
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise InputError(
            'this is not a Contact Lab set-up file: it lacks "format": "{name}"', name=FORMAT
        )
    require_version(content.get("version"), VERSION)
    if unknown := content.keys() - ENTRIES:
        raise InputError("the set-up file has an unknown entry, {name}", name=quote(min(unknown)))
    params, view = content.get("params", {}), content.get("view", {})
    if not isinstance(params, dict) or not isinstance(view, dict):
        raise InputError('the set-up file is damaged: "params" and "view" must hold named values')
    assignment = content.get("assignment", {})
    if not isinstance(assignment, dict) or assignment.keys() - ASSIGNMENT_KEYS:
        raise InputError(
            'the set-up file is damaged: "assignment" must hold named values from {known}',
            known=", ".join(ASSIGNMENT_KEYS),
        )
    scene, values = scene_type(content.get("scene")).name, {**params, **view}
    split_values(scene, values)  # a link's other keys have no place among them
    sealed = {SEALED: content[SEALED]} if SEALED in content else {}
    return Setup.from_link(scene, {**values, **assignment, **sealed})


def _check_size(size: int) -> None:
    if size > LARGEST_SETUP:
        raise InputError(
            "the set-up file is too large: the limit is {most:,} bytes", most=LARGEST_SETUP
        )


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    entries: dict[str, object] = {}
    for key, value in pairs:
        name = key.strip().lower()
        if name in entries:
            raise InputError("the set-up file gives {name} twice", name=quote(name))
        entries[name] = value
    return entries

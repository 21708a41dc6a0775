"""`contact-lab mark`: a class's files against a lesson, as CSV."""

import argparse
import os
import sys
from urllib.parse import unquote, unquote_plus

from physics.book.files import LARGEST_FILE
from physics.book.marking import Mark, mark_file, marks_csv, without_namesakes
from physics.errors import InputError
from physics.scenes import DEFAULT_SCENE
from physics.setups.files import read_file
from physics.setups.links import PAGE_KEYS, require_link_keys
from physics.setups.setup import Setup


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "mark",
        help="mark the files that students handed in",
        description="Print a CSV with a row for each file. Each true value is worked out from "
        "the lesson and the student's name. A file that cannot be marked gets a row that says why.",
    )
    add = parser.add_argument
    add("lesson", metavar="LESSON", help="the lesson's link, in quotes, or its set-up file")
    add("books", metavar="BOOK", nargs="+", help="a file that was handed in, or a whole lab book")
    add("--decimal-comma", action="store_true", help="with semicolons between the columns")
    parser.set_defaults(handler=print_marks)


def print_marks(args: argparse.Namespace) -> None:
    is_link = "=" in args.lesson and not os.path.isfile(args.lesson)
    lesson = _read_link(args.lesson) if is_link else read_file(_read(args.lesson))
    if not lesson.assignment:
        raise InputError("LESSON is a set-up without a lesson")
    marks = without_namesakes([_mark(lesson, path) for path in args.books])
    # In UTF-8 whatever the console's encoding, which may lack the letters of a name.
    sys.stdout.buffer.write(marks_csv(lesson, marks, args.decimal_comma).encode(errors="replace"))


def _mark(lesson: Setup, path: str) -> Mark:
    try:
        return mark_file(lesson, path, _read(path))
    except OSError as error:
        return Mark(file=path, problem=f"it cannot be read: {error.strerror}")


def _read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read(LARGEST_FILE + 1)


def _read_link(link: str) -> Setup:
    """As the page reads it: in a question, "+" is a space unless a space is written otherwise."""
    keys = {}
    for pair in filter(None, link.strip().split("#", 1)[-1].replace("&amp;", "&").split("&")):
        key, _, text = pair.partition("=")
        has_plus_spaces = key == "question" and "%20" not in text and " " not in text
        keys[key.strip().lower()] = unquote_plus(text) if has_plus_spaces else unquote(text)
    scene = keys.get("scene", DEFAULT_SCENE)
    values = {key: text for key, text in keys.items() if key not in PAGE_KEYS}
    require_link_keys(scene, values)
    return Setup.from_link(scene, values)

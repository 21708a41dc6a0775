"""What the release before the lab book kept in a browser, as items of a book."""

from collections.abc import Iterator, Mapping

from physics.book.book import Item, digest, to_json
from physics.book.format import parse
from physics.book.kinds import AnyKind
from physics.book.notes import CHOSEN_SCRIPT, CONCLUSION, OWNER, SCRIPT
from physics.book.schema import conforms
from physics.book.setups import BOOKMARK, NAMED_SETUP, stored, subject_of
from physics.book.trials import TABLE_CHOICES, TRIAL
from physics.errors import InputError
from physics.scenes import SCENES, scene_type
from physics.setups.files import read_text
from physics.setups.setup import Setup

# Its trials hold only what differed from its defaults. These defaults have changed since.
OLD_DEFAULTS: Mapping[str, Mapping[str, object]] = {"cradle": {"exact_restitution": False}}


def migrate(entries: Mapping[str, str]) -> dict[str, Item]:
    """An item for each key that can be read. It follows from the entry alone,
    so two tabs that migrate at once write the same."""
    items = {}
    for key, text in entries.items():
        try:
            kind, subject, name, content = _read(key, text)
        except InputError:
            continue  # it stays where it is
        if conforms(content := parse(to_json(content)), kind.content):
            items[key] = Item(kind, subject, name, content, 0, digest(key, text))
    return items


def bookmarks(subjects: set[str]) -> Iterator[Item]:
    """For the ready lessons among these. A teacher's own is known only from its link."""
    for name in SCENES:
        for lesson in scene_type(name).lessons:
            setup = Setup.from_link(name, {"lesson": lesson.id, **lesson.values})
            if (subject := subject_of(setup)) in subjects:
                yield Item(BOOKMARK, subject, "", parse(to_json(stored(setup))), 0, digest(subject))


def _read(key: str, text: str) -> tuple[AnyKind, str, str, object]:
    match key.split(":"):
        case ["sheet", "name"]:
            return OWNER, "", "", " ".join(text.split())
        case ["sheet", "conclusion", scene, lesson]:
            return CONCLUSION, f"{scene}:{lesson}", "", text
        case ["script", *name]:
            return SCRIPT, "", ":".join(name), text
        case ["chosen-script"]:
            return CHOSEN_SCRIPT, "", "", text
        case ["setup", scene, *name]:
            return NAMED_SETUP, scene, ":".join(name), stored(read_text(text))
        case ["trials", scene, lesson, *rest]:
            match rest, parse(text):
                case ["choices"], {"version": 1, **choices}:
                    return TABLE_CHOICES, f"{scene}:{lesson}", "", choices
                case ["trial", stamp], {"version": 1, "values": dict(values), **outcome}:
                    setup = Setup.from_values(scene, {**OLD_DEFAULTS.get(scene, {}), **values})
                    trial = {"values": setup.params.saved(), **outcome}
                    return TRIAL, f"{scene}:{lesson}", stamp, trial
    raise InputError("it is not an item of a lab book")

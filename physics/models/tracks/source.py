"""The `track` parameter: a name, a formula or points, and the track that each stands for."""

import json
from collections.abc import Collection
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias, cast

from physics import json_files
from physics.errors import InputError, quote
from physics.language import in_tex, tr
from physics.models.tracks.builtin import BUILT_IN
from physics.models.tracks.formula import LONGEST_FORMULA, parse
from physics.models.tracks.formula_track import FormulaTrack, formula_track
from physics.models.tracks.graph import FARTHEST
from physics.models.tracks.spline import spline_track
from physics.models.tracks.track import Track
from physics.models.tracks.typesetting import tex
from physics.parameters.inputs import TextInput
from physics.parameters.readings import OtherReading, Reading
from physics.parameters.specs import Spec, read_number

Point: TypeAlias = tuple[float, float]
TrackValue: TypeAlias = str | tuple[Point, ...]

MOST_POINTS = 1000
LONGEST_POINTS_TEXT = 64 * MOST_POINTS  # characters: room for every digit of every point
KEPT_TRACKS = 16
KEPT_FORMULAS = 2  # long enough for a track and its reading to come from one fit
EXAMPLES = ("x^2/4", "2sin(x)", "abs(x)", "x^2/3 + cos(4x)/4")
_AS_LISTS = str.maketrans("()−", "[]-")


class TrackSpec(Spec):
    def accepts(self) -> str:
        return (
            f"one of {', '.join(BUILT_IN)}; a formula in x of up to {LONGEST_FORMULA} characters; "
            f"or a list of 2 to {MOST_POINTS} points [x, y]"
        )

    def read(self, name: str, value: object) -> TrackValue:
        if not isinstance(value, str):
            return self._points(name, value)
        text = value.strip()
        if text.lower() in BUILT_IN:
            return text.lower()
        if len(text) <= LONGEST_POINTS_TEXT and (listed := _listed(text)) is not None:
            return self._points(name, listed)
        if not 0 < len(text) <= LONGEST_FORMULA:
            raise self.refusal(name, value)
        try:
            parse(text)
        except InputError:
            if text.startswith("[[") or text.replace(" ", "").isalpha():  # not meant as a formula
                raise self.refusal(name, value) from None
            raise
        return text

    def refusal(self, name: str, value: object) -> InputError:
        return InputError(
            "{parameter} must be one of {names}; a formula in x of up to {longest} characters; "
            "or a list of 2 to {most} points [x, y], not {value}",
            name,
            names=", ".join(BUILT_IN),
            longest=LONGEST_FORMULA,
            most=MOST_POINTS,
            value=quote(value),
        )

    def _points(self, name: str, value: object) -> tuple[Point, ...]:
        if not isinstance(value, Collection) or not (
            isinstance(value, list | tuple) or getattr(value, "ndim", 0) == 2
        ):
            raise self.refusal(name, value)
        if not 2 <= len(value) <= MOST_POINTS:
            raise InputError(
                "{parameter} must have 2 to {most} points, not {count}",
                name,
                most=MOST_POINTS,
                count=len(value),
            )
        rows = value.to_numpy() if hasattr(value, "to_numpy") else value
        return tuple(_point(name, number, row) for number, row in enumerate(rows, 1))

    def control(self) -> TextInput:
        named = [(name, track.label) for name, track in BUILT_IN.items()]
        formulas = [(text, f"y = {text}") for text in EXAMPLES]
        prompt = tr("or a formula, such as y = x^2/4")
        return {"kind": "text", "suggestions": named + formulas, "prompt": prompt}

    def write(self, value: object) -> str:
        return value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))


def _listed(text: str) -> list[object] | None:
    """The list that the text is, in JSON or with round brackets, if it is one."""
    if not text.startswith(("[", "(")) or ("," not in text and text != "[]"):
        return None
    try:
        found = cast(list[Any], json_files.parse(f"[{text.translate(_AS_LISTS)}]"))
    except InputError:
        return None
    listed: list[object] = found[0] if len(found) == 1 else found
    return listed


def _point(name: str, number: int, row: object) -> Point:
    pair = row.tolist() if hasattr(row, "tolist") else row
    if isinstance(pair, list | tuple) and len(pair) == 2:
        given_x, given_y = pair
        x, y = read_number(given_x), read_number(given_y)
        if x is not None and y is not None and max(abs(x), abs(y)) <= FARTHEST:
            # A point that is clean already is kept, so that the many tracks of a drag share it.
            return pair if type(pair) is tuple and x is given_x and y is given_y else (x, y)
    raise InputError(
        "{parameter} point {number} must be two numbers [x, y], each from {low:g} to {high:g} m, "
        "not {value}",
        name,
        number=number,
        low=-FARTHEST,
        high=FARTHEST,
        value=quote(pair),
    )


class Source(NamedTuple):
    """All that decides a track. What does not apply to its kind is left at the default."""

    value: TrackValue
    closed: bool = False
    span: tuple[float, float] = (0.0, 0.0)


def source_of(value: TrackValue, closed: bool, x_min: float, x_max: float) -> Source:
    if not isinstance(value, str):
        return Source(value, closed)
    return Source(value) if value in BUILT_IN else Source(value, span=(x_min, x_max))


@lru_cache(maxsize=KEPT_TRACKS)
def build(source: Source) -> Track:
    if not isinstance(source.value, str):
        return spline_track([complex(x, y) for x, y in source.value], source.closed)
    if source.value in BUILT_IN:
        return BUILT_IN[source.value].build()
    return _formula_track(source.value, source.span).track


@lru_cache(maxsize=KEPT_FORMULAS)
def _formula_track(text: str, span: tuple[float, float]) -> FormulaTrack:
    return formula_track(text, *span)


@lru_cache(maxsize=KEPT_TRACKS)
def _formula_reading(text: str, span: tuple[float, float]) -> Reading:
    _, (tree, doubts), missed = _formula_track(text, span)
    warnings = [
        f"The track {text!r} is read as {taken!r}. Write that, or {other!r} for the other reading."
        for taken, other, _ in doubts
    ]
    remark = ""
    if missed is not None:
        remark = tr(
            "The track leaves out a spike or a pole near x = {x:g}.", x=round(missed, 6) + 0.0
        )
        warnings.append(str(remark))
    others = [OtherReading(in_tex(f"y={tex(doubt.other_tree)}"), doubt.other) for doubt in doubts]
    return Reading(in_tex(f"y={tex(tree)}"), others, remark, warnings)


def reading_of(source: Source) -> Reading | None:
    """None unless it is a formula."""
    if not isinstance(source.value, str) or source.value in BUILT_IN:
        return None
    return _formula_reading(source.value, source.span)

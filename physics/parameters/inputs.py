"""The kinds of control that the shell can make for a parameter."""

from collections.abc import Sequence
from typing import Literal, TypeAlias, TypedDict

Options: TypeAlias = Sequence[tuple[str, str]]  # value and label


class NumberInput(TypedDict):
    kind: Literal["number"]
    low: float
    high: float
    whole: bool
    log: bool


class ToggleInput(TypedDict):
    kind: Literal["toggle"]


class ChoiceInput(TypedDict):
    kind: Literal["choice"]
    options: Options


class TextInput(TypedDict):
    kind: Literal["text"]
    suggestions: Options
    prompt: str


SingleInput: TypeAlias = NumberInput | ToggleInput | ChoiceInput | TextInput


class EachInput(TypedDict):
    """One `item` for each `thing`."""

    kind: Literal["each"]
    item: SingleInput
    thing: str


Input: TypeAlias = SingleInput | EachInput

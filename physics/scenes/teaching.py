"""What a scene teaches: its presets, its science and its model checks."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from physics.models.base import Work
from physics.scenes.shapes import Box, Shape


class Preset(NamedTuple):
    id: str  # links name it, so it never changes
    title: str
    takeaway: str  # the one thing that it teaches, in a sentence
    values: Mapping[str, object] = {}


@dataclass(frozen=True)
class Equation:
    tex: str
    meaning: str


@dataclass(frozen=True)
class Diagram:
    description: str  # for a screen reader
    view: Box  # about 360 px wide on the page
    shapes: Sequence[Shape]


@dataclass(frozen=True)
class Derivation:
    """A result, reached step by step. Each step's `meaning` is read before its equation."""

    title: str
    diagram: Diagram
    steps: Sequence[Equation]


@dataclass(frozen=True)
class Science:
    simulated: Sequence[str]  # paragraphs
    equations: Sequence[Equation]
    left_out: Sequence[str]
    to_try: tuple[str, str, str]
    derivations: Sequence[Derivation] = ()


class Finding(NamedTuple):
    """One comparison made by a model check."""

    label: str
    measured: float
    expected: float
    unit: str
    tolerance: float = 1e-8
    relative: bool = True

    @property
    def error(self) -> float:
        difference = abs(self.measured - self.expected)
        return difference / abs(self.expected) if self.relative else difference

    @property
    def passed(self) -> bool:
        return self.error <= self.tolerance


class Check(NamedTuple):
    """An experiment, run by the solver that moves the scene, against a known result."""

    title: str
    method: str
    run: Callable[[], Work[Sequence[Finding]]]


Findings: TypeAlias = Iterator[Finding | None]  # with Nones, at which a frame may be drawn


def check(title: str, method: str) -> Callable[[Callable[[], Findings]], Check]:
    """Makes a `Check` of the experiment that it decorates."""

    def collected(findings: Findings) -> Work[Sequence[Finding]]:
        found = []
        for finding in findings:
            found.append(finding)
            yield
        return [*filter(None, found)]

    return lambda experiment: Check(title, method, lambda: collected(experiment()))

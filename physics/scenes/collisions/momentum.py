"""The momenta added tip to tail, and the table of before and after an impact."""

import cmath
import math
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from physics.language import tr, verbatim
from physics.models.collisions import Collisions
from physics.models.collisions.state import ImpactRecord, Motion
from physics.scenes import shapes
from physics.scenes.board import Board
from physics.scenes.collisions.drawing import role_of
from physics.scenes.collisions.frame import FEW, Sight
from physics.scenes.collisions.words import body_name
from physics.scenes.dashboard import TableFigure, signed
from physics.scenes.shapes import Box, Shape, arrow_from, pair

NAMES_WIDTH = 0.31  # of the table
LANE_NAMES = 0.2  # of the card, for the names of the arrows along a track


def tip_to_tail(sight: Sight) -> Iterator[Shape]:
    """The scale stands still during a run, so the total's arrow changes only if the total does."""
    model, (left, bottom, right, top) = sight.model, sight.frame.sum
    title = 0.034 * sight.frame.unit
    yield from Board(sight.frame.sum).card(
        1 - title / 2 / (top - bottom), tr("Momenta, tip to tail")
    )
    top -= title
    left += LANE_NAMES * (right - left) * (model.params.space == "line")
    momenta, count = sight.momenta(), model.params.balls
    tips = [0j, *accumulate(momenta)]
    middle = tips[-1] / 2
    # The chain is never longer than this, and a long one folds up as a random walk does.
    usual = sight.frame.most_momentum(sum(model.masses)) * min(1, 2 / math.sqrt(count))
    side = right - left if model.params.space == "line" else top - bottom
    scale = 0.8 * side / max(usual, *(2 * abs(tip - middle) for tip in tips))
    origin = complex(left + right, bottom + top) / 2 - scale * middle
    # Along a line the arrows would hide each other, so each has a lane.
    across = {"line": -1j * (top - bottom), "plane": 0, "upright": right - left}[model.params.space]
    arrows = [(tips[body], each, role_of(body), str(body + 1)) for body, each in enumerate(momenta)]
    arrows.append((0j, tips[-1], "centre", tr("Total")))
    for lane, (start, momentum, role, name) in enumerate(arrows):
        tail = origin + scale * start + 0.8 * across * (lane - count / 2) / (count + 1)
        length = scale * momentum
        yield arrow_from(role, tail, length)
        if count <= FEW or lane == count:
            yield shapes.marks(role, [pair(tail)], "dot", 3)
            if model.params.space == "line":
                yield shapes.text("label", left, tail.imag, name, "right")
            else:  # on the side that faces away from the other arrows
                at = tail + length / 2
                away = cmath.rect(1, cmath.phase(at - origin - scale * sum(tips) / len(tips)))
                shift = (7 + 3 * len(name)) * away.real, 11 * away.imag
                yield shapes.text("label", *pair(at), name, shift_px=shift)


class Quantity(NamedTuple):
    name: str  # with its unit
    of: Callable[[Motion, int], float]  # one body's
    adds: bool


def _quantities(model: Collisions, frame: complex) -> list[Quantity]:
    """`frame` is the velocity of the observer."""
    masses, moments, params = model.masses, model.bodies.moments, model.params

    def velocity(motion: Motion, body: int) -> complex:
        return motion.velocities[body] - frame

    def energy(motion: Motion, body: int) -> float:
        """E = m v²/2 + I ω²/2     [J]"""
        speed, spin = abs(velocity(motion, body)), motion.spins[body]
        return (masses[body] * speed * speed + moments[body] * spin * spin) / 2

    def along(axis: complex) -> Callable[[Motion, int], float]:
        return lambda motion, body: (velocity(motion, body) / axis).real

    def momentum(name: str, axis: complex) -> Quantity:
        # Translators: a row of a narrow table; keep it as short. {axis} is " x", " y" or empty.
        label = tr("Momentum{axis} (kg m/s)", axis=name)
        return Quantity(label, lambda motion, body: masses[body] * along(axis)(motion, body), True)

    if params.space == "plane":
        rows = [Quantity(tr("Speed (m/s)"), lambda m, i: abs(velocity(m, i)), False)]
        if params.friction or params.stick:
            rows.append(Quantity(tr("Spin (rad/s)"), lambda m, i: m.spins[i], False))
        rows += momentum(" x", 1), momentum(" y", 1j)
    else:
        axis = 1j if model.has_height else 1
        rows = [Quantity(tr("Velocity (m/s)"), along(axis), False), momentum("", axis)]
    return [*rows, Quantity(tr("Kinetic energy (J)"), energy, True)]


def _rows(
    model: Collisions, record: ImpactRecord | None, riding: bool, groups: Sequence[Sequence[int]]
) -> list[tuple[str, ...]]:
    """A row for each quantity, with a cell for each group of bodies."""
    motions = (record.before, record.after) if record else (model.start().motion,)
    rows = []
    for name, of, adds in _quantities(model, model.mean(motions[0].velocities) if riding else 0j):
        cells = [
            [sum(of(motion, body) for body in group) for motion in motions]
            if adds or len(group) == 1
            else []
            for group in groups
        ]
        largest = max((abs(value) for cell in cells for value in cell), default=0)
        # Three digits below a leading 3 and two from there up, but never coarser than that.
        decimals = min(max(2 - math.ceil(math.log10(largest / 3 + 1e-12)), 2 * (largest < 30)), 5)
        rows.append(
            (name, *(_before_and_after(cell, decimals if largest > 1e-9 else 2) for cell in cells))
        )
    return rows


def _before_and_after(values: Sequence[float], decimals: int) -> str:
    if not values:
        return ""
    before, after, *_ = (*(signed(value, f".{decimals}f") for value in values), "?")
    return verbatim("{before} → {after}", before=before, after=after)


def _title(record: ImpactRecord | None) -> str:
    if record is None:
        return tr("At the release → after the first impact")
    if len(record.bodies) == 1:
        return tr("Before → after the bounce at {time:.2f} s", time=record.time)
    return tr("Before → after the collision at {time:.2f} s", time=record.time)


def table(model: Collisions, record: ImpactRecord | None, riding: bool, box: Box) -> list[Shape]:
    """Of more than two bodies, the one that was fastest has a column and the others share one."""
    struck = record.bodies if record else range(model.params.balls)
    columns: dict[str, Sequence[int]] = {body_name(model, body): (body,) for body in struck}
    if len(struck) > 2:
        before = record.before if record else model.start().motion
        first = max(struck, key=lambda body: abs(before.velocities[body]))
        others = tuple(body for body in struck if body != first)
        columns = {body_name(model, first): (first,), tr("The others"): others}
    if len(struck) > 1:
        columns[tr("Total")] = struck
    rows = _rows(model, record, riding, list(columns.values()))
    line = 1 / (len(rows) + 2.3)
    board = Board(box, len(columns), NAMES_WIDTH, line)
    drawn = board.card(1 - 0.7 * line, _title(record))
    for column, (name, group) in enumerate(columns.items()):
        role = role_of(group[0]) if len(group) == 1 else "label"
        drawn.append(board.cell(1 - 1.7 * line, column, name, role))
    for n, (name, *cells) in enumerate(rows):
        drawn += board.row(1 - (2.7 + n) * line, name, cells)
    return drawn


def figure(model: Collisions, record: ImpactRecord | None, riding: bool) -> tuple[TableFigure]:
    """The same table beside the charts, with a row for every body."""
    everyone = range(model.params.balls)
    names = [*(body_name(model, body) for body in everyone), tr("Total")]
    rows = _rows(model, record, riding, [*((body,) for body in everyone), everyone])
    header, *cells = zip(("", *names), *rows, strict=True)
    return (TableFigure(_title(record), header, cells),)

"""The momenta added tip to tail, and the table of before and after an impact."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate

from physics.language import tr, verbatim
from physics.models.collisions import Collisions
from physics.models.collisions.state import ImpactRecord, Motion
from physics.scenes import shapes
from physics.scenes.board import Board
from physics.scenes.collisions.drawing import FEW, Sight, along, role_of
from physics.scenes.collisions.frame import MARGIN, Frame
from physics.scenes.collisions.words import body_name
from physics.scenes.dashboard import TableFigure, signed
from physics.scenes.shapes import Box, Shape, arrow_from, pair

AXES = {"line": {"": 1 + 0j}, "plane": {" x": 1 + 0j, " y": 1j}, "upright": {"": 1j}}
NAMES_WIDTH = 0.31  # of the table
# In widths of the view.
CARD_SIZE = {"line": (0.38, 0.14), "plane": (0.24, 0.24), "upright": (0.24, 0.24)}
TITLE, LANE_NAMES = 0.034, 0.11


def tip_to_tail(sight: Sight) -> Iterator[Shape]:
    """The scale stands still during a run, so the total's arrow changes only if the total does."""
    unit, count, is_track = sight.frame.unit, len(sight.momenta), sight.space == "line"
    left, top = sight.frame.stage.left + MARGIN * unit, sight.frame.stage.top - MARGIN * unit
    wide, high = (unit * each for each in CARD_SIZE[sight.space])
    card = Board(Box(left, top - high, left + wide, top))
    yield from card.card(1 - TITLE * unit / 2 / high, tr("Momenta, tip to tail"))
    names, high = LANE_NAMES * unit * is_track, high - TITLE * unit
    tips = [0j, *accumulate(sight.momenta)]
    # The chain is never longer than this, and a long one folds up as a random walk does.
    usual = sight.frame.most_momentum(sum(sight.model.masses)) * min(1, 2 / math.sqrt(count))
    reach = max(usual, *(abs(2 * tip - tips[-1]) for tip in tips))
    scale = 0.9 * (wide - names if is_track else high) / reach
    origin = complex(left + (names + wide) / 2, card.box.bottom + high / 2) - scale * tips[-1] / 2
    # Along a line the arrows would hide each other, so each has a lane.
    across = {"line": -1j * high, "plane": 0, "upright": 0.8 * wide}[sight.space]
    arrows = [(tips[i], each, role_of(i), str(i + 1)) for i, each in enumerate(sight.momenta)]
    arrows.append((0j, tips[-1], "centre", tr("Total")))
    for lane, (start, momentum, role, name) in enumerate(arrows):
        tail = origin + scale * start + 0.8 * across * (lane - count / 2) / (count + 1)
        yield arrow_from(role, tail, scale * momentum)
        if count <= FEW or lane == count:
            yield shapes.marks(role, [pair(tail)], "dot", 3)
            if is_track:
                yield shapes.text("label", left + names / 2, tail.imag, name, room=names)
            elif abs(momentum) > 1e-9:  # its name stands on the side away from the other arrows
                at, side = tail + scale * momentum / 2, 1j * momentum / abs(momentum)
                outwards = ((at - origin - scale * sum(tips) / len(tips)) / side).real
                x, y = pair(side if outwards > (-1e-9 if lane == count else 1e-9) else -side)
                shift = (7 + 3 * len(name)) * x, 11 * y
                yield shapes.text("label", *pair(at), name, shift_px=shift)


def _rows(
    frame: Frame, record: ImpactRecord | None, groups: Sequence[Sequence[int]]
) -> Iterator[tuple[str, ...]]:
    """One for each quantity: its name, and a cell for each group of bodies."""
    model, params = frame.model, frame.model.params
    motions = (record.before, record.after) if record else (model.start().motion,)
    drift = model.mean(motions[0].velocities) if frame.options.centre_frame else 0j

    def state_of(motion: Motion, body: int) -> tuple[float, float, complex, float]:
        """v, ω, p = m v, and E = m v²/2 + I ω²/2"""
        v, spin, mass = motion.velocities[body] - drift, motion.spins[body], model.masses[body]
        energy = (mass * abs(v) ** 2 + model.bodies.moments[body] * spin**2) / 2
        return along(model, v), spin, mass * v, energy

    def row(name: str, index: int, axis: complex = 1, adds: bool = True) -> tuple[str, ...]:
        cells = [
            [sum(state_of(motion, body)[index] for body in group) for motion in motions]
            if adds or len(group) == 1
            else []
            for group in groups
        ]
        # Two decimals, or as many as give the largest value three digits below a leading 3.
        largest = max((abs(n) for cell in cells for n in cell if abs(n) > 1e-9), default=1)
        spec = f".{min(max(2 - math.ceil(math.log10(largest / 3)), 2 * (largest < 30)), 6)}f"
        shown = ([*(signed((value / axis).real, spec) for value in cell), "?"] for cell in cells)
        return name, *(verbatim("{a} → {b}", a=s[0], b=s[1]) if s[1:] else "" for s in shown)

    is_plane = params.space == "plane"
    yield row(tr("Speed (m/s)") if is_plane else tr("Velocity (m/s)"), 0, adds=False)
    if is_plane and (params.friction or params.stick):
        yield row(tr("Spin (rad/s)"), 1, adds=False)
    for name, axis in AXES[params.space].items():
        # Translators: a row of a narrow table; keep it as short. {axis} is " x", " y" or empty.
        yield row(tr("Momentum{axis} (kg m/s)", axis=name), 2, axis)
    yield row(tr("Kinetic energy (J)"), 3)


def _title(model: Collisions, record: ImpactRecord | None) -> str:
    if record is None:
        return tr("At the release → after the first impact")
    if len(record.bodies) == 1:
        return tr("Before → after the bounce at {time:.2f} s", time=record.time)
    gain = model.mean(record.after.velocities) - model.mean(record.before.velocities)
    if abs(gain) > 1e-9:
        return tr("At {time:.2f} s, a wall or the floor pushes too", time=record.time)
    return tr("Before → after the collision at {time:.2f} s", time=record.time)


def table(frame: Frame, record: ImpactRecord | None) -> list[Shape]:
    """Of more than two bodies, the one that was fastest has a column and the others share one."""
    model = frame.model
    struck = record.bodies if record else range(model.params.balls)
    groups = [[body] for body in struck]
    if len(struck) > 2:
        before = record.before.velocities if record else model.params.velocities()
        first, *others = sorted(struck, key=lambda body: -abs(before[body]))
        groups = [[first], others]
    headings = [(body_name(model.params.space, body), role_of(body)) for body, *_ in groups]
    if len(struck) > 2:
        headings[1] = tr("The others"), "label"
    if len(struck) > 1:
        groups.append([*struck])
        headings.append((tr("Total"), "label"))
    rows = list(_rows(frame, record, groups))
    line = 1 / (len(rows) + 2.3)
    board = Board(frame.table, len(groups), NAMES_WIDTH, line)
    drawn = board.card(1 - 0.7 * line, _title(model, record))
    drawn += (board.cell(1 - 1.7 * line, n, *heading) for n, heading in enumerate(headings))
    for n, (name, *cells) in enumerate(rows):
        drawn += board.row(1 - (2.7 + n) * line, name, cells)
    return drawn


def figure(frame: Frame, record: ImpactRecord | None) -> tuple[TableFigure]:
    """The same table beside the charts, with a row for every body."""
    model, everyone = frame.model, range(frame.model.params.balls)
    names = "", *(body_name(model.params.space, body) for body in everyone), tr("Total")
    rows = _rows(frame, record, [*((body,) for body in everyone), everyone])
    header, *cells = zip(names, *rows, strict=True)
    return (TableFigure(_title(model, record), header, cells),)

"""Which blob of each frame is the ball: the best path through them, by dynamic programming."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from physics.measurements.arrays import Floats
from physics.measurements.video.blobs import Blob
from physics.models.base import Work

LONGEST_GAP = 5  # frames that one link may span
FRESH_START = 2.5  # the cost of taking the ball up anywhere, as after it was hidden
GAP_COST = 0.05
RESTING_SHARE = 0.02  # of its merit, for a blob that stays where it is: it may be part of the room
SIZE_SLACK, COLOUR_SLACK = 0.45, 90.0  # in the radius's logarithm; grey levels
ANCHOR_REWARD = 1e4
POINTED_MERIT = 0.05  # once the ball is pointed out, a finer one must not draw the path away
FRAMES_A_BREAK = 25

Path: TypeAlias = dict[int, Blob]  # by frame, in order


class Anchor(NamedTuple):
    """A blob that the path must go through."""

    frame: int
    blob: Blob


def best_path(
    frames: Sequence[Sequence[Blob]],
    times: Floats,
    look: Blob | None = None,
    anchor: Anchor | None = None,
) -> Work[Path]:
    """A path gains each blob's merit, and pays for jerks and for changes of size and colour.

    It also pays for differing from a blob given as its `look`, and may then break off and resume.
    """
    blobs = [blob for frame in frames for blob in frame]
    if not blobs:
        return {}
    starts = np.cumsum([0, *map(len, frames)]).tolist()
    number = np.repeat(np.arange(len(frames)), np.diff(starts))
    x, y, radius, _, _, merit, *channels = np.array(blobs).T
    place, colour, size = np.column_stack([x, y]), np.column_stack(channels), np.log(radius)
    bonus = np.zeros(len(blobs))
    if look:
        unlike = _unlikeness(size - np.log(look.radius), colour - (look.red, look.green, look.blue))
        bonus += 0.15 - 0.6 * np.minimum(unlike, 4)
    if anchor:
        merit = np.minimum(merit, POINTED_MERIT)
        bonus[starts[anchor.frame] + frames[anchor.frame].index(anchor.blob)] = ANCHOR_REWARD

    score, parent = bonus.copy(), np.full(len(blobs), -1)
    velocity = np.zeros_like(place)  # pixels a second, on the best path to each blob
    best = -1  # the end of the best path so far
    for frame in range(len(frames)):
        if frame % FRAMES_A_BREAK == 0:
            yield
        now = slice(starts[frame], starts[frame + 1])
        past = slice(starts[max(frame - LONGEST_GAP, 0)], starts[frame])
        if now.start == now.stop:
            continue
        if look and best >= 0 and score[best] > FRESH_START:
            score[now], parent[now] = bonus[now] + score[best] - FRESH_START, best
        if past.start < past.stop:
            elapsed = np.maximum(times[frame] - times[number[past]], 1e-4)[:, None]
            step, expected = place[now, None] - place[past], velocity[past] * elapsed
            moved, reach = _lengths(step), _lengths(expected)
            # A bounce reverses the step, and a doubled frame makes it nothing.
            jerk = np.minimum(_lengths(step - expected), moved + reach / 4)
            # After a blob that is new, or has only been seen twice in one place, any way is open.
            slack = (radius[past] + 2) * np.where(reach > radius[past] / 20, 1, 3) + reach / 2
            unlike = _unlikeness(size[now, None] - size[past], colour[now, None] - colour[past])
            lively = np.minimum(np.maximum(moved, reach) / elapsed.T / (4 * radius[past] + 20), 1)
            gains = (
                score[past]
                + merit[now, None] * np.maximum(lively, RESTING_SHARE)
                - 0.5 * np.log1p((jerk / slack) ** 4)
                - 0.3 * unlike
                - GAP_COST * (frame - 1 - number[past])
            )
            for row, column in enumerate(gains.argmax(axis=1).tolist()):
                blob, gain = now.start + row, gains[row, column]
                if gain + bonus[blob] > score[blob]:
                    score[blob], parent[blob] = gain + bonus[blob], past.start + column
                    if moved[row, column] < reach[column] / 10:  # a doubled frame
                        velocity[blob] = velocity[parent[blob]]
                    else:
                        velocity[blob] = step[row, column] / elapsed[column]
        leader = now.start + int(score[now].argmax())
        if best < 0 or score[leader] > score[best]:
            best = leader

    chosen = []
    while best >= 0:
        chosen.append(best)
        best = int(parent[best])
    return {int(number[index]): blobs[index] for index in reversed(chosen)}


def _lengths(vectors: Floats) -> Floats:
    return np.hypot(vectors[..., 0], vectors[..., 1])


def _unlikeness(size: Floats, colour: Floats) -> Floats:
    """From the differences in each. It is about 1 where two blobs stop being alike."""
    unlike: Floats = (size / SIZE_SLACK) ** 2 + (colour**2).mean(axis=-1) / COLOUR_SLACK**2
    return unlike

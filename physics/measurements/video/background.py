"""The scene without the ball, and how a frame differs from it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from physics.measurements.arrays import Bytes, Indices, Singles
from physics.measurements.video.images import (
    SPARSE,
    box_sum,
    connected,
    exposure,
    grown,
    halved,
    middle,
    steepness,
)
from physics.measurements.video.shake import LEAST_GAIN, STILL, Pose, Steadier
from physics.models.base import Work

ALIGNMENTS = 2
CLEAR_SHIFT = 1.5  # pixels; a smaller one is lost in aligning by whole pixels
STRIP = 40  # rows whose median is taken between breaks
END_FRAMES = 3  # at each end of the video, that may show what a resting ball hides
LEAST_DIFFERENCE = 14  # grey levels
MOST_RESTING_PLACES = 8
LEAST_OUTLINE = 0.2  # of the edges that only one image has, the share by which it must lead
EDGE_SHARE = 0.8  # of a pixel, by which the frame and the background may be out of line
LEAST_HUE_STEP = 0.02  # in a colour's share of the light, from one pixel to the next
NOISE_FACTOR, LEAST_NOISE = 2.0, 3.0  # times the median difference; grey levels


class Difference(NamedTuple):
    change: Singles  # at half size: grey levels, beyond what noise and shake explain
    pose: Pose
    frame: Bytes
    exposure: Singles
    planes: Singles  # the background's three colours, and the change that its edges allow

    def patch(self, rows: Indices, columns: Indices) -> tuple[Singles, Singles, Singles]:
        """A part of the frame, the background there, and the change beyond what shake explains."""
        _, height, width = self.frame.shape
        right, down = self.pose.offsets(columns.mean() - width / 2, rows.mean() - height / 2)
        places = rows[:, None] * width + columns
        image = self.frame.reshape(3, -1).take(places, axis=1) * self.exposure
        shift = round(float(down)) * width + round(float(right))
        planes = self.planes.reshape(4, -1).take(places - shift, axis=1, mode="clip")
        return image, planes[:3], np.abs(image - planes[:3]).max(axis=0) - planes[3]


class Background:
    def __init__(self, image: Singles, steadier: Steadier) -> None:
        self._steadier, self._pose = steadier, STILL
        self._planes = _with_allowance(image)
        # The mean of the two by two pixels from each one on, to match a halved frame in any pose.
        wider = np.pad(image, [(0, 0), (0, 1), (0, 1)], mode="edge")
        pairs = wider[:, 1:] + wider[:, :-1]
        soft = _with_allowance(((pairs[..., 1:] + pairs[..., :-1]) / 4).astype(np.float32))
        # One more pixel, at index -1, for what lies outside: no change can show against it.
        outside = np.array([[0], [0], [0], [255]], np.float32)
        self._soft = np.hstack([soft.reshape(4, -1), outside])
        self._unmoved = self._soft.take(STILL.targets(image, step=2), axis=1)

    def compare(self, frame: Bytes) -> Difference:
        """Frames come in order, since each one's pose is the guess for the next."""
        small = halved(frame)
        self._pose = pose = self._steadier.pose(small, self._pose)
        planes = self._unmoved
        if pose != STILL:
            planes = self._soft.take(Pose(*np.negative(pose)).targets(frame, step=2), axis=1)
        gain = exposure(small, planes[:3])
        change = np.abs(small * gain - planes[:3]).max(axis=0)
        change -= planes[3] + max(NOISE_FACTOR * middle(change[SPARSE]), LEAST_NOISE)
        return Difference(np.maximum(change, 0, out=change), pose, frame, gain, self._planes)


def _with_allowance(image: Singles) -> Singles:
    return np.concatenate([image, EDGE_SHARE * steepness(image)[None]])


def make_background(frames: Sequence[Bytes]) -> Work[Background]:
    """The median of frames from all through the video, brought into line."""
    image = unaligned = yield from _median(frames)
    aligned, has_moved = list(frames), False
    for _ in range(ALIGNMENTS):
        steadier, pose = Steadier(image), STILL
        for n, frame in enumerate(frames):
            seen = frame.astype(np.float32)
            pose = steadier.pose(halved(frame), pose)
            has_moved |= max(abs(pose.right), abs(pose.down)) > CLEAR_SHIFT
            targets = pose.targets(seen)
            moved = (seen * exposure(seen, image)).reshape(3, -1).take(targets, axis=1)
            aligned[n] = np.where(targets < 0, image, moved).clip(0, 255).round().astype(np.uint8)
            yield
        image = yield from _median(aligned)
    steadier = Steadier(image)  # before patches with edges of their own are put in
    # A shadow leaves hues alone. So if their edges were in line before, only a shadow has moved.
    before, after = _hue_misfit(frames, unaligned), _hue_misfit(aligned, image)
    if has_moved and after > LEAST_GAIN * before > 0:
        image, aligned, steadier = unaligned, list(frames), Steadier(0 * image)
    for end in (aligned[:END_FRAMES], aligned[-END_FRAMES:], aligned[:1], aligned[-1:]):
        _uncover(image, (yield from _median(end)))
    return Background(image, steadier)


def _hue_misfit(frames: Sequence[Bytes], image: Singles) -> float:
    """How far the frames' hues are from the image's, where it has an edge between two hues."""
    hues = image / (image.sum(axis=0) + 1)
    edges = steepness(hues) > LEAST_HUE_STEP
    seen = np.array([frame[:, edges] for frame in frames], np.float32)
    misfits = seen / (seen.sum(axis=1, keepdims=True) + 1) - hues[:, edges]
    return middle(np.abs(misfits).sum(axis=(0, 1))) if edges.any() else 0


def _median(frames: Sequence[Bytes]) -> Work[Singles]:
    image = np.empty(frames[0].shape, np.float32)
    for top in range(0, frames[0].shape[1], STRIP):
        rows = slice(top, top + STRIP)
        stack = np.stack([frame[:, rows] for frame in frames], axis=-1)
        image[:, rows] = np.sort(stack)[..., len(frames) // 2]
        yield
    return image


def _uncover(image: Singles, other: Singles) -> None:
    """A ball that rests for most of the video is in its median. Where `other` differs, the one
    that has an outline around that place holds a thing, and the other shows what is behind it."""
    edges, other_edges = steepness(image), steepness(other)
    difference = np.abs(image - other).max(axis=0) - np.minimum(edges, other_edges)
    difference = box_sum(difference) / 9
    for _ in range(MOST_RESTING_PLACES):
        greatest = difference.max()
        if greatest < LEAST_DIFFERENCE:
            return
        core = connected(
            difference > max(greatest / 5, LEAST_DIFFERENCE / 2), difference == greatest
        )
        place = grown(grown(core))
        outline = place & grown(grown(~core))
        # An edge that both have, such as the floor's, is no evidence.
        excess = edges[outline] - other_edges[outline]
        if excess.sum() > LEAST_OUTLINE * np.abs(excess).sum():
            image[:, place] = other[:, place]
        difference[place] = 0
